// Why an entity does what it does: the systems that take it, and its behaviours and coroutines.
import { Fragment } from 'preact';
import type { SnapshotReader, SystemInfo } from '../../../protocol/inspect-types';
import { useLive, usePanel } from '../../ui/context';
import { markChange, memberOf } from '../rewind/changes';
import { Section } from '../../ui/section';
import { formatValue, kindOf, ValueView } from '../../ui/values';

/** An update both reads and writes. */
const ACCESSES = { reads: ['read', 'pending', 'update'], writes: ['update', 'rewrite'], follows: ['target'] };

export function columnsOf({ terms }: SystemInfo, use: keyof typeof ACCESSES): string[] {
  return [...new Set(terms.filter(({ access }) => ACCESSES[use].includes(access)).map(({ column }) => column))];
}

export function Heading({ text, count }: { text: string; count: number }) {
  return (
    <>
      {text} <span class="badge">{count}</span>
    </>
  );
}

function System({ system }: { system: SystemInfo }) {
  return (
    <li>
      <b>{system.name}</b> <span class="dim">{system.phases.join(', ')}</span>{' '}
      {!system.enabled && <span class="badge">off</span>}
      <dl class="selection-facts">
        {(['writes', 'reads', 'follows'] as const).map((use) => {
          const columns = columnsOf(system, use).join(', ');
          return (
            columns && (
              <Fragment key={use}>
                <dt class={`selection-${use}`}>{use}</dt>
                <dd>{columns}</dd>
              </Fragment>
            )
          );
        })}
      </dl>
    </li>
  );
}

interface FieldsProps {
  readonly name: string;
  readonly kind: string | null | undefined;
  readonly value: unknown;
  /** Finds the value in another snapshot. */
  readonly read: (reader: SnapshotReader) => unknown;
}

/** A row for each field of a struct, or one for any other value. */
function Fields({ name, kind, value, read }: FieldsProps) {
  const panel = usePanel();
  const { description } = panel.reader();
  if (!kind || value === null) return null;
  const rows = kindOf(description, kind).fields?.map((field) => ({
    ...field,
    value: memberOf(value, field.name),
    read: (reader: SnapshotReader) => memberOf(read(reader), field.name),
  })) ?? [{ name, kind, value, read }];
  return (
    <>
      {rows.map((row) => (
        <Fragment key={row.name}>
          <dt title={name}>{row.name}</dt>
          <dd {...markChange(panel, row.value, row.read, (was) => formatValue(description, row.kind, was))}>
            <ValueView kind={row.kind} value={row.value} />
          </dd>
        </Fragment>
      ))}
    </>
  );
}

export function Causes({ id, systems }: { id: number; systems: readonly SystemInfo[] }) {
  const { description, behaviours, coroutines } = useLive(
    (reader) => ({
      description: reader.description,
      behaviours: reader.behaviours(id),
      coroutines: reader.coroutines(id),
    }),
    [id],
  );
  return (
    <>
      <Section title={<Heading text="Matching systems" count={systems.length} />}>
        <ol class="selection-causes" aria-label="Matching systems">
          {systems.map((system) => (
            <System key={`${system.name} ${system.scene}`} system={system} />
          ))}
        </ol>
        <p class="selection-note dim">
          {systems.length === 0 && "No system's query matches this entity. "}Access by handle, as with stoa_set(), is
          not listed.
        </p>
      </Section>
      {behaviours.length > 0 && (
        <Section title={<Heading text="Behaviours" count={behaviours.length} />}>
          <ol class="selection-causes" aria-label="Behaviours">
            {behaviours.map(({ name, options, state }, index) => {
              const declared = description.behaviours.find((each) => each.name === name);
              const same = (reader: SnapshotReader) => reader.behaviours(id)[index];
              return (
                <li key={index}>
                  <b>{name}</b>
                  <dl class="selection-facts">
                    <Fields
                      name="options"
                      kind={declared?.options}
                      value={options}
                      read={(reader) => same(reader)?.options}
                    />
                    <Fields name="state" kind={declared?.state} value={state} read={(reader) => same(reader)?.state} />
                  </dl>
                </li>
              );
            })}
          </ol>
        </Section>
      )}
      {coroutines.length > 0 && (
        <Section title={<Heading text="Coroutines" count={coroutines.length} />}>
          <ol class="selection-causes" aria-label="Coroutines">
            {coroutines.map(({ name, fields }, index) => {
              const declared = description.coroutines.find((each) => each.name === name);
              return (
                <li key={index}>
                  <b>{name}</b>
                  <dl class="selection-facts">
                    <Fields
                      name="fields"
                      kind={declared?.fields}
                      value={fields}
                      read={(reader) => reader.coroutines(id)[index]?.fields}
                    />
                  </dl>
                </li>
              );
            })}
          </ol>
        </Section>
      )}
    </>
  );
}
