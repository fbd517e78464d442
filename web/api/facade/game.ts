// The object that start() gives.
import type { Description } from '../../protocol/description';
import { ChannelStore } from './channels';
import { BUILT_IN_EVENTS } from '../../runtime/session/emitter';
import { checkFunction, checkNumber, checkText } from '../../protocol/checks';
import { destroyed, unknownName } from '../../protocol/errors';
import { createInput } from './input';
import { createInspect } from './inspect';
import { mountOverlay } from './overlay';
import { addPanel } from './panel';
import { createSaves } from './saves';
import { createScenes } from '../../runtime/session/scenes';
import type { Screen } from '../../runtime/session/screen';
import type { Session } from '../../runtime/session/session';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import { readStats } from '../../protocol/snapshot/world';
import type { Manifest } from '../../protocol/manifest';
import type { Channel, Game, Overlay, StartOptions } from './types';
import type { Stats } from '../../protocol/game-types';

type Summary = Pick<Game, 'tick' | 'paused' | 'timeScale'>;

/** Starts the game's newest build, paused, in place of the one that runs. */
export interface Restart {
  readonly session: (save: Uint8Array | undefined) => Promise<Session>;
  readonly screen: (session: Session) => Promise<Screen | null>;
}

export function createGame(
  manifest: Manifest,
  startedSession: Session,
  openedScreen: Screen | null,
  options: StartOptions,
  overlay: Overlay | undefined,
  restart: Restart,
): Game {
  // Destroying drops this, so a game object that is kept does not keep its memory.
  let live: { readonly session: Session; screen: Screen | null } | null = {
    session: startedSession,
    screen: openedScreen,
  };
  let last: Summary & { stats: Stats };
  let freed: Promise<void> | undefined;
  let declared: Description;
  let recording = startedSession.journal?.recording ?? null;
  const life = new AbortController();
  const stores = new Map<string, ChannelStore>();
  const commands = Object.create(null) as Record<string, (args?: unknown) => Promise<unknown>>;
  const channels = Object.create(null) as Record<string, Channel<unknown>>;

  const session = () => {
    if (!live) throw destroyed();
    return live.session;
  };
  const summary = (): Summary => live?.session.snapshot ?? last;
  const stats = () => (live ? readStats(live.session.shown, live.screen) : last.stats);
  const send = async (command: string, args?: unknown) => session().send(command, args);
  const order = async (command: string, args?: object) => {
    await send(command, args);
  };

  const follow = ({ schema: { description } }: Snapshot) => {
    if (description !== declared) {
      declared = description;
      for (const command of description.commands) {
        if (!command.internal) commands[command.name] ??= (args) => send(command.name, args);
      }
      const names = description.channels.map(({ name }) => name);
      for (const name of names.filter((each) => !stores.has(each))) {
        const store = new ChannelStore(() => live?.session.shown ?? null);
        stores.set(name, store);
        channels[name] = store.channel;
      }
      for (const [name, store] of stores) store.place(names.indexOf(name));
    }
    for (const store of stores.values()) store.notify();
  };
  follow(startedSession.snapshot);
  startedSession.onSnapshot = follow;

  const game: Game = {
    name: manifest.name,
    mode: startedSession.mode,
    commands,
    channels,
    inspect: addPanel(createInspect(session), () => game, startedSession.emitter, manifest, options, life.signal),
    sound: {
      getVolume: (group) => session().media.mixer.controls.getVolume(group),
      setVolume(group, volume) {
        session().media.mixer.controls.setVolume(group, volume);
      },
    },
    input: createInput(session),
    scenes: createScenes(async (work) => session().useScenes(work)),
    ...createSaves(session),
    get recording() {
      return recording;
    },
    replay: startedSession.journal?.replay ?? null,
    get tick() {
      return summary().tick;
    },
    get paused() {
      return summary().paused;
    },
    get suspended() {
      return live?.session.suspended ?? false;
    },
    get timeScale() {
      return summary().timeScale;
    },
    get three() {
      return live?.screen?.layer?.three ?? null;
    },
    get stats() {
      return stats();
    },
    pause: () => order('stoaPause'),
    resume: () => order('stoaResume'),
    async step(count = 1) {
      await send('stoaStep', { count });
      live?.session.unhandled.throwFirst();
    },
    setTimeScale: (scale) => order('stoaTimeScale', { scale }),
    setResolution(share) {
      if (!live) throw destroyed();
      checkNumber('share', share, 0.25, 1);
      live.screen?.display.setResolution(share);
    },
    on(event: string, listener: (value: never) => void) {
      const known = [...BUILT_IN_EVENTS, ...declared.events.filter((each) => each.toPage).map((each) => each.name)];
      if (!known.includes(checkText('event', event))) throw unknownName('The page can hear no event', event, known);
      checkFunction('listener', listener);
      if (!live) return () => undefined;
      if (event === 'error') live.session.unhandled.clear();
      return live.session.emitter.on(event, (value) => {
        if (event === 'error') live?.session.unhandled.clear();
        listener(value as never);
      });
    },
    destroy() {
      // A reason of its own spares an exception, whose stack would hold on to the game.
      life.abort(null);
      if (live) {
        const ending = live;
        ending.session.showPast(null);
        const { tick, paused, timeScale } = summary();
        last = { tick, paused, timeScale, stats: stats() };
        for (const store of stores.values()) store.close();
        live = null;
        freed = Promise.all([ending.screen?.close(), ending.session.destroy()]).then(() => undefined);
      }
      return freed ?? Promise.resolve();
    },
  };
  try {
    if (overlay && options.canvas) mountOverlay(overlay, game, options.canvas, life.signal);
  } catch (error) {
    life.abort(null);
    throw error;
  }

  async function replace(save?: Uint8Array): Promise<void> {
    const next = await restart.session(save);
    const { three } = game;
    await live?.screen?.close();
    if (!live) return next.destroy();
    const old = live.session;
    [next.emitter, old.emitter] = [old.emitter, next.emitter];
    const now: typeof live = (live = { session: next, screen: null });
    recording = next.journal?.recording ?? null;
    (next.onSnapshot = follow)(next.snapshot);
    next.announce();
    [now.screen] = await Promise.all([restart.screen(next), old.destroy()]);
    if (three) now.screen?.layer?.inherit(three);
    if (life.signal.aborted) await now.screen?.close();
  }
  manifest.hot?.({ game, signal: life.signal, replace, reload: (files) => session().media.assets.reload(files) });
  return game;
}
