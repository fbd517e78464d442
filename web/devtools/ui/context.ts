// What every part of the panel shares: the game, the selection, and live reads.
import { signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../protocol/errors';
import type { SnapshotReader } from '../../protocol/inspect-types';
import type { Manifest } from '../../protocol/manifest';
import type { PanelSubject } from '../../api/facade/panel';
import { every } from './clock';
import { followPast, type Past } from './past';

export interface Panel extends PanelSubject {
  /** Tells the game from the others on its host, in what the browser stores. */
  readonly id: string;
  /** Where the dev server that served this game saves its scene files, or else null. */
  readonly saveUrl: string | null;
  /** The files of its assets/ folder, as of its last build. */
  readonly assets: NonNullable<Manifest['assets']>;
  readonly load3d: (controls: boolean) => Promise<unknown> | undefined;
  /** The snapshot that the panel shows. Read through this, and edit through `game.inspect`. */
  readonly reader: () => SnapshotReader;
  /** Not null while the timeline shows an earlier tick, when nothing may be edited. */
  readonly past: ReadonlySignal<Past | null>;
  readonly selection: Signal<number | null>;
  /** The id of the visible tab. */
  readonly tab: Signal<string>;
  readonly filter: Signal<string>;
  readonly pins: Signal<readonly { entity: number; path: string }[]>;
  /** Why the last attempt failed, for the status line. */
  readonly failure: Signal<string | null>;
  /** Selects an entity, and shows the Entities tab. */
  readonly reveal: (id: number) => void;
  /** Gives the work's result, or shows its failure in the status line and gives undefined. */
  readonly attempt: <T>(work: () => T | Promise<T>) => Promise<T | undefined>;
  /** Makes a value the first time that its key is asked for. The signal aborts when the panel closes. */
  readonly state: <T>(key: symbol, create: (panel: Panel, signal: AbortSignal) => T) => T;
}

/** A bundler renames a game's files with each build, and leaves their folder. */
function idOf({ name, project, files, saveUrl }: Manifest): string {
  const url = new URL(files.simInline, document.baseURI);
  const folder = url.protocol.startsWith('http') ? new URL('.', url).href : location.pathname;
  return saveUrl?.href ?? JSON.stringify([folder, project, name]);
}

const subjects = new WeakMap<object, Pick<Panel, 'selection' | 'filter' | 'pins'>>();

/** What a game's panel is looking at outlasts the panel, which a hot reload closes and opens again. */
function subjectOf(game: object) {
  const subject = subjects.get(game) ?? { selection: signal(null), filter: signal(''), pins: signal([]) };
  subjects.set(game, subject);
  return subject;
}

export function createPanel(subject: PanelSubject, manifest: Manifest, tab: string, closed: AbortSignal): Panel {
  const { game } = subject;
  const states = new Map<symbol, unknown>();
  const panel: Panel = {
    ...subject,
    id: idOf(manifest),
    saveUrl: manifest.saveUrl?.href ?? null,
    assets: manifest.assets ?? {},
    load3d: (controls) => manifest.load3d?.(controls),
    reader: () => game.inspect.history.shown ?? game.inspect,
    past: followPast(game, closed),
    ...subjectOf(game),
    tab: signal(tab),
    failure: signal(null),
    reveal(id) {
      panel.selection.value = id;
      panel.tab.value = 'entities';
    },
    async attempt(work) {
      panel.failure.value = null;
      try {
        return await work();
      } catch (thrown) {
        panel.failure.value = messageOf(thrown);
        return undefined;
      }
    },
    state<T>(key: symbol, create: (panel: Panel, signal: AbortSignal) => T) {
      if (!states.has(key)) states.set(key, create(panel, closed));
      return states.get(key) as T;
    },
  };
  return panel;
}

export const PanelContext = createContext<Panel | null>(null);

export function usePanel(): Panel {
  const panel = useContext(PanelContext);
  if (!panel) throw new RangeError('This component is outside a panel.');
  return panel;
}

/** State that outlives a tab. It is made once for each panel, and the signal aborts when the panel closes. */
export function usePanelState<T>(key: symbol, create: (panel: Panel, signal: AbortSignal) => T): T {
  return usePanel().state(key, create);
}

/** Reads now, when `deps` change, and when the snapshot has changed, but then at most once in `everyMs`. */
export function useLive<T>(read: (reader: SnapshotReader) => T, deps: unknown[], everyMs = 100): T {
  const panel = usePanel();
  const [round, setRound] = useState(0);
  const seen = useRef(-1);
  // A plain effect is cleaned up late, when the game may already be destroyed.
  useLayoutEffect(
    () =>
      every(everyMs, () => {
        if (panel.reader().sequence !== seen.current) setRound((before) => before + 1);
      }),
    [panel, everyMs],
  );
  return useMemo(() => {
    const reader = panel.reader();
    seen.current = reader.sequence;
    return read(reader);
  }, [panel, round, panel.past.value, ...deps]);
}
