// "Pause when this matches".
import { signal } from '@preact/signals';
import { every } from '../../ui/clock';
import { usePanel, usePanelState, type Panel } from '../../ui/context';
import { EntityLink } from '../../ui/entity-link';
import { IconButton } from '../../ui/icon-button';
import { useEntitiesState } from './state';

const KEY = Symbol('breakpoint');
const POLL_MS = 100;

/** Watches for as long as the panel is open, so that a hit is seen from any tab, and also one that a script armed. */
function watch(panel: Panel, closed: AbortSignal) {
  const { inspect } = panel.game;
  let seen = inspect.breakpoint();
  const armed = signal(seen.armed);
  /** Null if it was not armed from here. */
  const filter = signal<string | null>(null);
  const hit = signal<{ entity: number; tick: number; filter: string | null } | null>(null);

  /** One that was waiting before the panel opened is a script's, and outlives it. */
  let isInherited = seen.armed;

  const check = () => {
    const before = seen;
    seen = inspect.breakpoint();
    const { entity, tick } = seen;
    if (entity !== null && tick !== null && (entity !== before.entity || tick !== before.tick)) {
      hit.value = { entity, tick, filter: filter.value };
      panel.reveal(entity);
    }
    if (!panel.game.paused || panel.game.tick !== hit.value?.tick) hit.value = null;
    armed.value = seen.armed;
    if (!seen.armed) filter.value = null;
    isInherited &&= seen.armed;
  };
  closed.addEventListener('abort', every(POLL_MS, check));
  closed.addEventListener('abort', () => {
    // Nothing would say why the game had stopped. This fails only if the game has ended.
    if (!isInherited) inspect.pauseWhen(null).catch(() => undefined);
  });

  const set = async (text: string | null) => {
    isInherited = false;
    await inspect.pauseWhen(text);
    // It may hit at once, on the same entity and tick as the last time.
    seen = { armed: true, entity: null, tick: null };
    hit.value = null;
    filter.value = text;
    check();
  };
  return { armed, filter, hit, set: (text: string | null) => void panel.attempt(() => set(text)) };
}

export const useBreakpoint = () => usePanelState(KEY, watch);

export function BreakpointToggle() {
  const { armed, set } = useBreakpoint();
  const panel = usePanel();
  const { wanted, problem } = useEntitiesState();
  const usable = problem.value === null && wanted.value.filter !== undefined;
  return (
    <IconButton
      icon="breakpoint"
      label="Pause when this matches"
      pressed={armed.value}
      disabled={!armed.value && !usable}
      // The text may be a few keys ahead of the rows.
      onClick={() => set(armed.value ? null : panel.filter.value.trim())}
    />
  );
}

export function BreakpointNotice() {
  const { armed, filter, hit } = useBreakpoint();
  const named = (text: string | null) => (text === null ? 'a filter' : <code class="mono">{text}</code>);
  if (armed.value) return <p class="entities-notice">Will pause when {named(filter.value)} matches.</p>;
  if (!hit.value) return null;
  return (
    <p class="entities-notice entities-hit">
      <span>
        Paused at tick {hit.value.tick}: <EntityLink id={hit.value.entity} /> matched {named(hit.value.filter)}.
      </span>
      <IconButton icon="close" label="Dismiss" onClick={() => (hit.value = null)} />
    </p>
  );
}
