import type { DisplayFiles } from '../../runtime/display/index';
import type { JournalPlan } from '../../runtime/replay/host';
import { Deferred } from '../../runtime/sim/deferred';
import { startInline } from '../../runtime/sim/inline-driver';
import { nodeProcess } from '../../runtime/sim/node';
import { Threads } from '../../runtime/sim/threads';
import { startWorker } from '../../runtime/sim/worker-driver';
import { callSafely } from '../../runtime/session/emitter';
import { coded, StoaError } from '../../protocol/errors';
import { createGame, type Restart } from './game';
import { loadJournal } from './journal';
import {
  checkWasmSupport,
  copyForeignScript,
  loadDisplay,
  loadManifest,
  loadWasm,
  reserveMemory,
  resolveUrl,
} from '../../runtime/load';
import { warmUp } from '../../runtime/display/warm-up';
import { checkOptions } from './options';
import { loadOverlay } from './overlay';
import { readSave } from '../../runtime/saves/transfer';
import { SILENCE, withTimeout } from '../../runtime/timeout';
import { Screen } from '../../runtime/session/screen';
import { Session } from '../../runtime/session/session';
import type { Manifest } from '../../protocol/manifest';
import type { Game, StartOptions } from './types';
import type { Mode, Progress } from '../../runtime/types';
import type { GameSource, GameTypes, UntypedGame } from '../../protocol/game-types';

const DEFAULT_STALL_MS = 2000;
/** Failures that an inline start may be spared. */
const WORKER_TROUBLE = ['LOAD_FAILED', 'MEMORY_REFUSED'];

interface Settings extends StartOptions {
  readonly journal: JournalPlan | undefined;
  readonly save: Uint8Array | undefined;
}

function canShareMemory(): boolean {
  // WebKitGTK isolates a page, and still gives it no SharedArrayBuffer.
  return nodeProcess() !== undefined || (typeof SharedArrayBuffer !== 'undefined' && crossOriginIsolated);
}

const hasAssets = (game: Manifest) => Object.keys(game.assets ?? {}).length > 0;

function aborted(signal: AbortSignal): StoaError {
  return coded('ABORTED', 'The start was aborted', { cause: signal.reason });
}

/** Settles as `work` does, or rejects as soon as the signal aborts. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => {
      reject(aborted(signal));
    };
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => {
      signal.removeEventListener('abort', abort);
    });
  });
}

async function startSession(game: Manifest, mode: Mode, options: Settings): Promise<Session> {
  if (mode === 'inline') return startOn(undefined, game, options);
  const url = resolveUrl(game.files.worker);
  const opening = copyForeignScript(url, options.signal).then((script) => new Threads(url, script));
  return startOn(opening, game, options).catch((error: unknown) => {
    opening.then((threads) => threads.terminate()).catch(() => undefined);
    throw error;
  });
}

/** Starts a game on threads of its own, or else inline. */
async function startOn(opening: Promise<Threads> | undefined, game: Manifest, options: Settings): Promise<Session> {
  const { seed = 0, paused = false, stallMs = DEFAULT_STALL_MS, signal, onProgress, journal, save } = options;
  const inWorker = opening !== undefined;
  const mode = inWorker ? 'worker' : 'inline';
  let wasmBytes = 0;
  const tell = (progress: Progress) => {
    if (onProgress && !signal?.aborted) callSafely(onProgress, progress);
  };
  const tellOfAssets = ({ loaded, total }: Progress) => {
    tell({ loaded: wasmBytes + loaded, total: total === null ? null : wasmBytes + total });
  };
  const deferred = game.deferred && new Deferred(game.deferred[mode], inWorker);
  const downloads = Promise.all([
    loadWasm(resolveUrl(inWorker ? game.files.simWorker : game.files.simInline), signal, (progress) => {
      wasmBytes = progress.loaded;
      // Only the simulation knows which assets it needs.
      tell(hasAssets(game) ? { loaded: wasmBytes, total: null } : progress);
    }),
    opening,
    (options.checkRestore ?? journal ?? save) === undefined ? null : deferred?.load(),
  ]);
  const [module, threads] = await unlessAborted(downloads, signal);
  const boot = {
    module,
    ...reserveMemory(game.memory, inWorker),
    seed: journal?.seed ?? BigInt(seed),
    // A replay or a save waits until there is something to see it on.
    paused: paused || options.replay !== undefined || save !== undefined,
    checkRestore: options.checkRestore,
    deferred: deferred?.bytes,
    script: game.script && resolveUrl(game.script).href,
    journal: journal && ([journal.bytes, journal.interval] as const),
  };
  const session = new Session({
    name: game.name,
    mode,
    memory: boot.memory,
    stallMs,
    canvas: options.canvas,
    pauseWhenHidden: options.pauseWhenHidden ?? true,
    media: { game, headless: !options.canvas, onProgress: tellOfAssets },
    storageFolder: options.storage ?? '.stoa-storage',
    journal: journal?.open(),
    deferred,
    startDriver: (listener, shouldStop) =>
      threads
        ? startWorker(threads, boot, options.threads, game.trace?.(mode, listener) ?? listener)
        : startInline(boot, game.trace?.(mode, listener) ?? listener, shouldStop),
  });
  try {
    await unlessAborted(session.started, signal);
    if (save) await unlessAborted(session.saves.transfer.load(save), signal);
    // The world has had the recording's answers, or has only just asked for what the save needs.
    if (save ?? session.journal?.replay) await unlessAborted(session.media.arrivals, signal);
    return session;
  } catch (error) {
    await session.destroy();
    throw error;
  }
}

async function startInBestMode(game: Manifest, options: Settings): Promise<Session> {
  if (options.mode) return startSession(game, options.mode, options);
  if (!canShareMemory()) {
    const why = crossOriginIsolated
      ? 'This browser has no SharedArrayBuffer.'
      : 'For a worker, serve the page, and any page that frames it, with Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp.';
    console.info(`Stoa is running ${game.name} on the page's thread. ${why}`);
    return startSession(game, 'inline', options);
  }
  try {
    return await startSession(game, 'worker', options);
  } catch (error) {
    if (!(error instanceof StoaError && WORKER_TROUBLE.includes(error.code))) throw error;
    const session = await startSession(game, 'inline', options);
    console.warn(`Stoa is running ${game.name} on the page's thread. ${error.message}`);
    return session;
  }
}

async function openScreen(
  session: Session,
  files: DisplayFiles,
  canvas: HTMLCanvasElement,
  signal: AbortSignal | undefined,
): Promise<Screen> {
  const abandon = new AbortController();
  const opening = Screen.open(session, files, canvas, abandon.signal);
  const silent = () => coded('DISPLAY_FAILED', `The canvas got no WebGL2 context in ${SILENCE}. Reload the page`);
  try {
    return await unlessAborted(withTimeout(opening, silent), signal);
  } catch (error) {
    abandon.abort();
    opening.then((screen) => screen.close()).catch(() => undefined);
    throw error;
  }
}

function restarter(game: Manifest, options: StartOptions, mode: Mode, journal: JournalPlan | undefined): Restart {
  const { canvas } = options;
  const settings = { ...options, signal: undefined, onProgress: undefined, load: undefined, paused: true, journal };
  return {
    session: (save) => startSession(game, mode, { ...settings, save }),
    screen: async (session) =>
      canvas ? openScreen(session, await loadDisplay(game, undefined), canvas, undefined) : null,
  };
}

/** Loads and starts a game. It resolves once the first snapshot is published. */
export async function start<Types extends GameTypes = UntypedGame>(
  source: GameSource<Types>,
  options: StartOptions = {},
): Promise<Game<Types>> {
  checkOptions(options);
  const { canvas, signal } = options;
  if (signal?.aborted) throw aborted(signal);
  checkWasmSupport();
  if (options.mode === 'worker' && !canShareMemory()) {
    throw coded('NOT_ISOLATED', 'Worker mode needs SharedArrayBuffer on a cross-origin isolated page');
  }
  const manifest = await unlessAborted(loadManifest(source), signal);
  const [journal, save] = await unlessAborted(
    Promise.all([
      loadJournal(manifest, options),
      options.load === undefined ? undefined : readSave(options.load, signal),
    ]),
    signal,
  );
  const starting = startInBestMode(manifest, { ...options, journal, save });
  // These are asked for before the warm-up, which may keep this thread busy.
  const displayFiles = canvas && loadDisplay(manifest, signal);
  const overlayFile = canvas && options.overlay !== false ? loadOverlay(manifest) : undefined;
  // The simulation's failure is told first.
  for (const file of [displayFiles, overlayFile]) file?.catch(() => undefined);
  const warming = canvas && warmUp(canvas, hasAssets(manifest));

  let session: Session | undefined;
  let screen: Screen | null = null;
  try {
    session = await starting;
    if (displayFiles) screen = await openScreen(session, await unlessAborted(displayFiles, signal), canvas, signal);
    const overlay = overlayFile && (await unlessAborted(overlayFile, signal));
    const replay = session.journal?.replay;
    if ((save || replay?.divergedAt === null) && !options.paused) await session.send('stoaResume');
    if (signal?.aborted) throw aborted(signal);
    session.announce();
    return createGame(
      manifest,
      session,
      screen,
      options,
      overlay,
      restarter(manifest, options, session.mode, journal),
    ) as unknown as Game<Types>;
  } catch (error) {
    await Promise.all([screen?.close(), session?.destroy()]);
    throw error;
  } finally {
    void warming?.then((lease) => lease?.release());
  }
}
