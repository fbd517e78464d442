import { useLive, usePanel } from '../ui/context';
import { ReplayControls } from '../inspector/replay/controls';
import { IconButton } from '../ui/icon-button';
import { countedEntities } from '../ui/numbers';
import { useHealth } from './health';

export function StatusLine() {
  const { game, failure, past } = usePanel();
  const { crash, stall } = useHealth();
  const { count, paused, sequence } = useLive(
    (reader) => ({ count: reader.count(), paused: game.paused, sequence: game.inspect.sequence }),
    [stall.value],
    250,
  );
  const stuck = stall.value?.sequence === sequence ? stall.value.error : null;
  const state = past.value ? 'Past' : crash.value ? 'Crashed' : stuck ? 'Stuck' : paused ? 'Paused' : 'Running';
  const problem = failure.value ?? (crash.value ?? stuck)?.message;
  return (
    <div class="frame-status">
      <span class="frame-state" data-state={state}>
        {past.value ? 'The past, read-only' : state}
      </span>
      <span class="frame-problem error" role="status">
        {problem}
      </span>
      {failure.value !== null && <IconButton icon="close" label="Dismiss" onClick={() => (failure.value = null)} />}
      {!problem && <span class="frame-facts">{`${game.name} · ${game.mode} · ${countedEntities(count)}`}</span>}
      <ReplayControls />
    </div>
  );
}
