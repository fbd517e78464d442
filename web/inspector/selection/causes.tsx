// Why an entity does what it does: the systems that take it, and its behaviours and coroutines.
import { Fragment } from 'preact';
import type { SystemInfo } from '../../facade/inspect-types';
import { useLive, usePanel } from '../context';
import { Section } from '../ui/section';
import { kindOf, ValueView } from '../values';

/** An update both reads and writes. */
const ACCESSES = { reads: ['read', 'pending', 'update'], writes: ['update', 'rewrite'] };

export function columnsOf({ terms }: SystemInfo, use: keyof typeof ACCESSES): string[] {
  return [...new Set(terms.filter(({ access }) => ACCESSES[use].includes(access)).map(({ column }) => column))];
}

function Heading({ text, count }: { text: string; count: number }) {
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
        {(['writes', 'reads'] as const).map((use) => {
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

/** A row for each field of a struct, or one for any other value. */
function Fields({ name, kind, value }: { name: string; kind: string | null | undefined; value: unknown }) {
  const { description } = usePanel().reader();
  if (!kind || value === null) return null;
  const rows = kindOf(description, kind).fields?.map((field) => ({
    ...field,
    value: (value as Record<string, unknown>)[field.name],
  })) ?? [{ name, kind, value }];
  return (
    <>
      {rows.map((row) => (
        <Fragment key={row.name}>
          <dt title={name}>{row.name}</dt>
          <dd>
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
              return (
                <li key={index}>
                  <b>{name}</b>
                  <dl class="selection-facts">
                    <Fields name="options" kind={declared?.options} value={options} />
                    <Fields name="state" kind={declared?.state} value={state} />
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
                    <Fields name="fields" kind={declared?.fields} value={fields} />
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
