import { signal } from '@preact/signals';
import { Fragment } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ArchetypeInfo } from '../../../protocol/inspect-types';
import type { Stats } from '../../../protocol/game-types';
import { formatBytes, formatCount } from '../../ui/numbers';
import { Meter } from '../charts/meter';
import { useLive, usePanel, usePanelState } from '../../ui/context';
import { filterOfPairs } from '../../ui/pairs';
import { Section } from '../../ui/section';
import { familiesOf, filterOf, titleOf, type Family, type Member } from './archetypes';
import { ArchetypeGraph } from './archetype-graph';

const EXPANDED = Symbol('expanded archetypes');
const REFRESH_MS = 250;

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function bytesOf({ columns }: ArchetypeInfo): number {
  return sum(columns.map(({ bytes }) => bytes));
}

function Totals({ archetypes, stats }: { archetypes: readonly ArchetypeInfo[]; stats: Stats }) {
  const totals = {
    Entities: formatCount(sum(archetypes.map(({ rows }) => rows))),
    Archetypes: formatCount(archetypes.length),
    Chunks: formatCount(sum(archetypes.map(({ chunks }) => chunks))),
    'In columns': formatBytes(sum(archetypes.map(bytesOf))),
    Pages: formatCount(stats.pages),
    'In pages': formatBytes(stats.pageBytes),
    'Pages copied': formatCount(sum(archetypes.map(({ pagesCopied }) => pagesCopied))),
    Memory: formatBytes(stats.memoryBytes),
  };
  return (
    <dl class="storage-totals">
      {Object.entries(totals).map(([name, figure]) => (
        <div key={name}>
          <dt class="dim">{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function ColumnRows({ archetype }: { archetype: ArchetypeInfo }) {
  const total = bytesOf(archetype);
  return (
    <>
      {archetype.columns.map(({ path, bytes }) => (
        <tr key={path} class="storage-column series-2">
          <th scope="row" class="mono" colSpan={3}>
            {path}
          </th>
          <td class="storage-wide">
            <Meter fraction={bytes / total} />
          </td>
          <td>{formatBytes(bytes)}</td>
          <td />
        </tr>
      ))}
    </>
  );
}

interface TableProps {
  readonly archetypes: readonly ArchetypeInfo[];
  readonly families: readonly Family[];
  readonly onShow: (family: Family, member: Member) => void;
}

function ArchetypeTable({ archetypes, families, onShow }: TableProps) {
  const expanded = usePanelState(EXPANDED, () => signal<readonly number[]>([]));
  const row = (family: Family, member: Member) => {
    const { index } = member;
    const archetype = archetypes[index];
    if (!archetype) return null;
    const { rows, chunks, capacity, pagesCopied } = archetype;
    const title = titleOf(family, member);
    const open = expanded.value.includes(index);
    return (
      <Fragment key={index}>
        <tr class={rows ? undefined : 'dim'}>
          <th scope="row">
            <button
              class="figures-link storage-name"
              aria-expanded={open}
              title={member.components.join(', ')}
              onClick={() =>
                (expanded.value = open ? expanded.value.filter((each) => each !== index) : [...expanded.value, index])
              }
            >
              {title}
            </button>
          </th>
          <td>
            <button
              class="figures-link"
              title={`Show the entities of ${title}`}
              onClick={() => {
                onShow(family, member);
              }}
            >
              {formatCount(rows)}
            </button>
          </td>
          <td>{formatCount(chunks)}</td>
          <td class="storage-wide">
            {capacity > 0 && (
              <span class="figures-gauge" title={`Room for ${formatCount(capacity)}`}>
                <Meter fraction={rows / capacity} />
                <span>{Math.round((rows / capacity) * 100)}%</span>
              </span>
            )}
          </td>
          <td>{formatBytes(bytesOf(archetype))}</td>
          <td class={pagesCopied ? undefined : 'dim'}>{formatCount(pagesCopied)}</td>
        </tr>
        {open && <ColumnRows archetype={archetype} />}
      </Fragment>
    );
  };
  return (
    <table class="figures storage-table" aria-label="Archetypes">
      <thead>
        <tr>
          <th>Archetype</th>
          <th>Rows</th>
          <th>Chunks</th>
          <th class="storage-wide">Fill</th>
          <th>Bytes</th>
          <th title="Pages copied on write in the last step">Copied</th>
        </tr>
      </thead>
      <tbody>{families.flatMap((family) => family.members.map((member) => row(family, member)))}</tbody>
    </table>
  );
}

export function StorageTab() {
  const panel = usePanel();
  const { archetypes, stats } = useLive(
    (reader) => ({ archetypes: reader.archetypes(), stats: panel.game.stats }),
    [],
    REFRESH_MS,
  );
  // The list only grows, so its length stands for its shape.
  const families = useMemo(() => familiesOf(archetypes), [archetypes.length]);
  const onShow = (family: Family, member: Member) => {
    const relation = panel.reader().description.components.find((each) => each.relation && each.name === family.prefab);
    panel.filter.value = relation ? filterOfPairs(relation.name) : filterOf(archetypes, family, member);
    panel.tab.value = 'entities';
  };
  return (
    <div class="storage">
      <Totals archetypes={archetypes} stats={stats} />
      {archetypes.length === 0 ? (
        <p class="empty">No entity has been spawned yet.</p>
      ) : (
        <div class="storage-parts">
          <Section title="Archetypes">
            <ArchetypeTable archetypes={archetypes} families={families} onShow={onShow} />
          </Section>
          <Section title="Graph">
            <ArchetypeGraph archetypes={archetypes} families={families} onShow={onShow} />
          </Section>
        </div>
      )}
    </div>
  );
}
