import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phase, SystemInfo } from '../../../protocol/inspect-types';
import { counted, formatCount, formatMs } from '../../ui/numbers';
import { Meter } from '../charts/meter';
import { Plot } from '../charts/plot';
import { useSampler } from '../charts/sampling';
import { usePanel, usePanelState } from '../../ui/context';
import { filterOfPairs } from '../../ui/pairs';
import { markChange } from '../rewind/changes';
import { filterOfQuery } from './query-filter';
import { STEP_PARTS, Timings } from './timings';

const TIMINGS = Symbol('timings');
const PHASES: Record<Phase, string> = { fixed: 'Fixed', late: 'Late', presentation: 'Presentation' };

/** Profiles the game while mounted, since that reads the clock twice for each system. */
function useTimings(): Timings {
  const panel = usePanel();
  const { game } = panel;
  const timings = usePanelState(TIMINGS, () => new Timings());
  const profiling = useRef(false);
  useLayoutEffect(() => {
    // These fail only if the game has ended, which the panel says elsewhere.
    const profile = (enabled: boolean) =>
      game.inspect.profile(enabled).then(
        () => (profiling.current = enabled),
        () => false,
      );
    void profile(true);
    return () => {
      timings.interrupt();
      void profile(false);
    };
  }, [game, timings]);
  useSampler(() => {
    if (panel.past.peek()) return;
    timings.take(game.tick, game.stats, profiling.current ? game.inspect.systems() : null);
  }, []);
  return timings;
}

function Count({ system: { name, rows, enabled, scene } }: { system: SystemInfo }) {
  const panel = usePanel();
  const reader = panel.reader();
  const declared = reader.description.systems.find((each) => each.name === name);
  const query = declared?.query;
  if (!query) return <span class="dim">task</span>;
  const relation = reader.description.components[declared.pairs ?? -1];
  const filter = relation ? filterOfPairs(relation.name) : filterOfQuery(reader.description, query);
  const changes = (['added', 'changed', 'removed'] as const).filter((change) => declared[change]).join(' or ');
  const limits = [
    query.roots && 'roots',
    query.children && 'children',
    query.where && 'those that pass its where()',
    changes && `those that were ${changes}`,
    scene !== reader.scenes()[0]?.id && 'those in its scene',
  ].filter(Boolean);
  return (
    <button
      class="figures-link"
      title={`Show ${filter || 'all entities'}${limits.length ? `. It visits only ${limits.join(', and ')}.` : ''}`}
      onClick={() => {
        panel.filter.value = filter;
        panel.tab.value = 'entities';
      }}
    >
      {enabled ? formatCount(rows) : 'off'}
    </button>
  );
}

/** Such as `Transform.x, y  Motion.speed`. */
function listColumns(terms: SystemInfo['terms']): string {
  const byComponent = new Map<string, string[]>();
  for (const { column } of terms) {
    const [component = '', field = ''] = column.split('.');
    byComponent.set(component, [...(byComponent.get(component) ?? []), field]);
  }
  return [...byComponent].map(([component, fields]) => `${component}.${fields.join(',')}`).join(' ');
}

function Access({ terms }: Pick<SystemInfo, 'terms'>) {
  const isWrite = ({ access }: (typeof terms)[number]) => access === 'update' || access === 'rewrite';
  const lists = { writes: terms.filter(isWrite), reads: terms.filter((term) => !isWrite(term)) };
  return (
    <>
      {Object.entries(lists).map(
        ([verb, list]) =>
          list.length > 0 && (
            <span
              key={verb}
              class={`systems-${verb}`}
              title={list.map(({ access, column }) => `${access} ${column}`).join('\n')}
            >
              <span class="dim">{verb}</span> <span class="mono">{listColumns(list)}</span>{' '}
            </span>
          ),
      )}
    </>
  );
}

function SystemRow({ system, ms, slowest }: { system: SystemInfo; ms: number | null; slowest: number }) {
  const panel = usePanel();
  const { name, enabled, phases } = system;
  const scene = panel
    .reader()
    .scenes()
    .find(({ id }) => id === system.scene);
  const parallel = panel.reader().description.systems.some((each) => each.name === name && each.parallel);
  const visits = (each?: SystemInfo) => each && (each.enabled ? formatCount(each.rows) : 'off');
  const mark = markChange(panel, visits(system), (before) =>
    visits(before.systems().find((each) => each.name === name && each.scene === system.scene)),
  );
  return (
    <tr class={enabled ? undefined : 'systems-off'}>
      <th scope="row">
        <label title={name}>
          <input
            type="checkbox"
            role="switch"
            checked={enabled}
            disabled={panel.past.value !== null}
            onClick={(event) => {
              // The switch shows the game's state, so it moves once the game has answered.
              event.preventDefault();
              void panel.attempt(() => panel.game.inspect.enableSystem(name, !enabled));
            }}
          />
          {name}
        </label>{' '}
        {parallel && (
          <span class="badge" title="In a worker, its chunks are spread over threads. Its time is from start to end.">
            parallel
          </span>
        )}
        {scene?.name && (
          <span class="badge" title={`In load ${String(scene.id)} of this scene`}>
            {scene.name}
          </span>
        )}
      </th>
      <td title={phases.length > 1 ? `In ${phases.join(' and ')} together` : undefined}>
        <span class="figures-gauge">
          <Meter fraction={enabled ? (ms ?? 0) / slowest : 0} />
          <span>{enabled && ms !== null ? formatMs(ms) : '–'}</span>
        </span>
      </td>
      <td {...mark}>
        <Count system={system} />
      </td>
      <td class="systems-access">
        <Access terms={system.terms} />
      </td>
    </tr>
  );
}

export function SystemsTab() {
  const panel = usePanel();
  const timings = useTimings();
  const systems = panel.reader().systems();
  const msOf = (system: SystemInfo) => (panel.past.value ? system.ms || null : timings.msOf(system));
  const plot = (name: keyof Timings['plots']) => timings.plots[name].filter(({ tick }) => tick <= panel.reader().tick);
  const slowest = Math.max(...systems.map((system) => msOf(system) ?? 0));
  return (
    <div class="systems">
      <div class="systems-graphs">
        <Plot label="Step time" history={plot('step')} series={STEP_PARTS} format={formatMs} amounts />
        <Plot label="Frame time" history={plot('frame')} format={formatMs} amounts />
        <Plot
          label="Dropped steps"
          history={plot('dropped')}
          actions={<span class="dim">of {formatCount(panel.game.stats.totalDroppedSteps)}</span>}
          amounts
          stepped
        />
        <Plot label="Draw calls" history={plot('drawCalls')} amounts stepped />
      </div>
      <table class="figures systems-table" aria-label="Systems">
        <thead>
          <tr>
            <th>System</th>
            <th>Time</th>
            <th>Entities</th>
            <th class="systems-access">Columns</th>
          </tr>
        </thead>
        {(Object.keys(PHASES) as Phase[]).map((phase) => {
          const running = systems.filter(({ phases }) => phases.includes(phase));
          return (
            running.length > 0 && (
              <tbody key={phase} class={`series-${String(STEP_PARTS.indexOf(phase))}`}>
                <tr class="systems-phase">
                  <th scope="rowgroup" colSpan={4}>
                    {PHASES[phase]} <span class="dim">{counted(running.length, 'system')}</span>
                  </th>
                </tr>
                {running.map((system) => (
                  <SystemRow
                    key={`${system.name} ${String(system.scene)}`}
                    system={system}
                    ms={msOf(system)}
                    slowest={slowest}
                  />
                ))}
              </tbody>
            )
          );
        })}
      </table>
    </div>
  );
}
