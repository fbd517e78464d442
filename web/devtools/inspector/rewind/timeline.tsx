// The strip that shows how far back the history reaches, and moves through it.
import { signal, type Signal } from '@preact/signals';
import { counted, formatBytes, formatCount } from '../../ui/numbers';
import { useLive, usePanel, usePanelState, type Panel } from '../../ui/context';
import { useHealth } from '../../frame/health';
import { recall, remember } from '../../ui/memory';

const MIB = 2 ** 20;
const BUDGETS = [0, 8, 32, 128, 512].map((mebibytes) => mebibytes * MIB);
const DEFAULT_BUDGET = 32 * MIB;
const LONG_MOVE = 10;
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -60,
  PageUp: 60,
  Home: -Infinity,
  End: Infinity,
};
const BUDGET = Symbol('history budget');

/** Keeps a history from the panel's opening to its closing. A budget that a script has set is left as it is. */
function keepHistory({ game }: Panel, closed: AbortSignal): Signal<number> {
  const { history } = game.inspect;
  const budget = signal(history.budget || (BUDGETS.find((each) => each === recall('budget')) ?? DEFAULT_BUDGET));
  // These fail only if the game has ended, which the panel says elsewhere.
  const ignore = () => undefined;
  if (budget.value !== history.budget) history.keep(budget.value).catch(ignore);
  closed.addEventListener('abort', () => {
    history.show(null).catch(ignore);
    history.keep(0).catch(ignore);
  });
  return budget;
}

/** Shows the tick that is this many kept ticks away. The present is the last of them. */
export async function travel({ game }: Panel, moves: number): Promise<void> {
  const { history } = game.inspect;
  const ticks = [...history.ticks().filter((tick) => tick < game.tick), game.tick];
  const from = ticks.findLastIndex((tick) => tick <= (history.shown?.tick ?? game.tick));
  const to = Math.max(0, from + moves);
  await history.show(to < ticks.length - 1 ? (ticks[to] ?? null) : null);
}

function Budget({ bytes, allowed }: { bytes: number; allowed: number }) {
  const { game, attempt } = usePanel();
  const budget = usePanelState(BUDGET, keepHistory);
  const choices = [...new Set([...BUDGETS, budget.value])].sort((a, b) => a - b);
  const isCut = allowed > 0 && allowed < budget.value;
  return (
    <label class="rewind-budget dim" title="The memory that the history may use. The oldest ticks go first.">
      {budget.value > 0 && `${formatBytes(bytes)} of`}
      <select
        aria-label="History budget"
        disabled={useHealth().crash.value !== null}
        onChange={({ currentTarget }) => {
          const chosen = Number(currentTarget.value);
          remember('budget', chosen);
          void attempt(() => game.inspect.history.keep(chosen).then(() => (budget.value = chosen)));
        }}
      >
        {choices.map((each) => (
          <option key={each} value={each} selected={each === budget.value}>
            {each === 0 ? 'No history' : formatBytes(each)}
          </option>
        ))}
      </select>
      {isCut && <span title="The rest of the memory is left to the game">{`(${formatBytes(allowed)} allowed)`}</span>}
    </label>
  );
}

export function Timeline() {
  const panel = usePanel();
  const { game, attempt } = panel;
  const { history } = game.inspect;
  const past = panel.past.value;
  const crashed = useHealth().crash.value !== null;
  const { ticks, present, bytes, allowed } = useLive(
    () => ({
      ticks: history.ticks(),
      present: game.tick,
      bytes: history.bytes,
      allowed: history.budget,
    }),
    [],
  );
  const span = present - (ticks[0] ?? present);
  const outOf = ticks.length > span || ticks.length === 0 ? '' : ` of ${formatCount(span + 1)}`;
  const ago = past && `${counted(present - past.tick, 'tick')} ago`;
  const place = past ? `tick ${formatCount(past.tick)}, ${ago}` : 'the present';
  return (
    <div class="rewind" role="group" aria-label="Rewind" data-past={past ? '' : undefined}>
      <span class="rewind-place">{ago ?? `${counted(ticks.length, 'tick')} kept${outOf}`}</span>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={place}
        title="Drag to see the past. The arrow keys move by a tick."
        // Counted back from the present, so that the thumb stays put while the game runs.
        min={-Math.max(1, span)}
        max={0}
        value={past ? past.tick - present : 0}
        disabled={span === 0}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          void attempt(() => history.show(valueAsNumber < 0 ? present + valueAsNumber : null))
        }
        onKeyDown={(event) => {
          const moves = MOVES[event.key];
          if (moves === undefined) return;
          event.preventDefault();
          void attempt(() => travel(panel, event.shiftKey ? moves * LONG_MOVE : moves));
        }}
      />
      <button type="button" disabled={!past} onClick={() => void attempt(() => history.show(null))}>
        Present
      </button>
      <button
        type="button"
        disabled={!past || crashed}
        title="Makes this tick the present, and forgets the later ones. Change what you like, and then press Resume."
        onClick={() => void attempt(() => history.resume({ paused: true }))}
      >
        Go on from here
      </button>
      <Budget bytes={bytes} allowed={allowed} />
    </div>
  );
}
