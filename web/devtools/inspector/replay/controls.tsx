// The status line's part for recording and replay.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StoaGameElement } from '../../../api/element/types';
import { coded } from '../../../protocol/errors';
import type { Game } from '../../../api/facade/types';
import type { Recording, Replay } from '../../../runtime/replay/types';
import { checkSize, readRecording } from '../../../runtime/replay/file';
import { counted, formatCount } from '../../ui/numbers';
import { useLive, usePanel, type Panel } from '../../ui/context';
import { download } from '../../ui/download';
import { IconButton } from '../../ui/icon-button';

const EXTENSION = '.replay';

/** Only an element can start its game again. */
function elementOf({ canvas, game }: Panel): StoaGameElement | null {
  const { host } = (canvas?.getRootNode() ?? {}) as { host?: StoaGameElement };
  return host?.localName === 'stoa-game' && host.game === game ? host : null;
}

/** The tick at which each was last saved. It outlasts the panel, as the recording does. */
const savedTicks = new WeakMap<Recording, number>();

const lastTickOf = (game: Game, recording: Recording) => recording.stoppedAt ?? game.tick;

async function save(game: Game, recording: Recording): Promise<void> {
  const file = await recording.save();
  download(`${game.name}-${game.tick}${EXTENSION}`, file);
  savedTicks.set(recording, lastTickOf(game, recording));
}

/** A restart ends the game's recording with it. */
function mayRestart(game: Game): boolean {
  const { recording } = game;
  const unsaved = recording ? lastTickOf(game, recording) - (savedTicks.get(recording) ?? 0) : 0;
  return unsaved === 0 || confirm(`Discard ${counted(unsaved, 'tick')} of recording without saving?`);
}

function restart(game: Game, element: StoaGameElement, options: Parameters<StoaGameElement['restart']>[0]): void {
  if (mayRestart(game)) void element.restart(options);
}

/** Comes before the element's own button, which it shows after a crash. It stays when the panel closes. */
function guardRetry(this: StoaGameElement, event: Event): void {
  const isRetry = event.composedPath()[0] === this.shadowRoot?.querySelector('[part=retry]');
  if (isRetry && this.game && !mayRestart(this.game)) event.stopPropagation();
}

/** Reads the file first, so that a wrong one does not cost the running game. */
async function open(game: Game, element: StoaGameElement, file: File): Promise<void> {
  checkSize(file.size, coded);
  const replay = new Uint8Array(await file.arrayBuffer());
  await readRecording(replay, game.name, coded);
  restart(game, element, { replay });
}

/** Renders again at each event of the journal, which can come after the snapshot that goes with it. */
function useJournalEvents(game: Game): void {
  const [, setRound] = useState(0);
  useLayoutEffect(() => {
    const refresh = () => setRound((round) => round + 1);
    const stops = [game.on('replay', refresh), game.on('error', refresh)];
    return () => stops.forEach((stop) => stop());
  }, [game]);
}

function ReplayProgress({ replay }: { replay: Replay }) {
  const { game } = usePanel();
  const tick = useLive(() => game.tick, []);
  useJournalEvents(game);
  const { state, divergedAt, lastTick } = replay;
  if (state === 'live') return null;
  const ended = divergedAt === null ? 'Replay matched' : 'Replay ended';
  return (
    <>
      {divergedAt !== null && <span class="error" role="alert">{`Diverged at tick ${formatCount(divergedAt)}`}</span>}
      {state === 'playing' && <progress aria-label="Replay" max={lastTick || 1} value={tick} />}
      <span title={state === 'ended' ? 'Resume to play on from here' : undefined}>
        {state === 'ended' ? ended : `Replay ${formatCount(tick)} / ${formatCount(lastTick)}`}
      </span>
    </>
  );
}

function RecordingState({ recording }: { recording: Recording }) {
  const { game, attempt } = usePanel();
  useJournalEvents(game);
  const { stoppedAt } = recording;
  return (
    <>
      <span class={stoppedAt === null ? 'replay-recording' : 'error'}>
        {stoppedAt === null ? 'Recording' : `Recording full at tick ${formatCount(stoppedAt)}`}
      </span>
      <IconButton
        icon="download"
        label="Save the recording"
        onClick={() => void attempt(() => save(game, recording))}
      />
    </>
  );
}

export function ReplayControls() {
  const panel = usePanel();
  const { game, attempt } = panel;
  const element = elementOf(panel);
  const chooser = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => element?.addEventListener('click', guardRetry, true), [element]);
  if (!element && !game.recording && !game.replay) return null;
  return (
    <div class="replay" role="group" aria-label="Recording and replay">
      {game.replay && <ReplayProgress replay={game.replay} />}
      {game.recording && <RecordingState recording={game.recording} />}
      {element && (
        <>
          <IconButton
            icon="record"
            label="Restart and record"
            onClick={() => restart(game, element, { record: true })}
          />
          <IconButton icon="folder" label="Open a recording" onClick={() => chooser.current?.click()} />
          <input
            ref={chooser}
            type="file"
            accept={EXTENSION}
            hidden
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0];
              currentTarget.value = '';
              if (file) void attempt(() => open(game, element, file));
            }}
          />
        </>
      )}
    </div>
  );
}
