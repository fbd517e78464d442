// The default export of a built game's game.js, as tools/cli/game-folder.ts writes it. To users it is a GameModule.
import type { MemoryLimits } from './memory';
import type { GameModule } from './game-types';

/** Raised when a built game and the facade come to need more of each other. */
export const GAME_FORMAT = 3;

/** The part of a simulation module that is fetched when it is first wanted. */
export interface DeferredFile {
  readonly url: URL | string;
  readonly size: number;
  readonly integrity: string;
}

/** The oldest three.js that a 3D game can be given. */
export const LEAST_THREE_REVISION = 180;

/** The folder of assets/ that has three.js's decoders, in a game whose models need them. */
export const DECODERS = 'three/';

/** What the build found in a glTF file. */
export interface ModelListing {
  /** Why it can't be used, as a clause. It then has nothing else. */
  readonly problem?: string;
  /** The path of each file that its loader asks for. */
  readonly needs?: Readonly<Record<string, string>>;
  /** The input commands that tell the simulation of it. */
  readonly commands?: readonly (readonly [name: string, args: object])[];
}

export interface AssetListing extends ModelListing {
  readonly url: URL | string;
  readonly size: number;
}

export interface Manifest extends GameModule {
  /** The name in the package.json of a project of one's own, whose games all have the same `name`. */
  readonly project?: string;
  readonly memory: MemoryLimits;
  readonly files: Readonly<Record<'worker' | 'simWorker' | 'simInline' | 'displayWasm', URL | string>>;
  /** A debug build has none. */
  readonly deferred?: Readonly<Record<'worker' | 'inline', DeferredFile>>;
  /** The script.js of a game that has TypeScript. */
  readonly script?: URL;
  /** The files of its assets/ folder, by path, with their sizes in bytes. */
  readonly assets?: Readonly<Record<string, AssetListing>>;
  readonly loadDisplay: () => Promise<{ default: (settings: object) => Promise<unknown> }>;
  /** Present if the game uses stoa/render.h or stoa/tiles.h. */
  readonly loadRender?: () => Promise<{ default: unknown }>;
  /** Present in a 3D game. It gives the exports of web/runtime/3d/index.ts, or of controls.ts. */
  readonly load3d?: (controls?: boolean) => Promise<unknown>;
  /** Present if the game has an overlay/ folder. */
  readonly loadOverlay?: () => Promise<{ default: unknown }>;
  /** Added by the dev server, which saves the game's scene files there. */
  readonly saveUrl?: URL;
  /** Added by the dev server. Wraps the listener of a simulation, so that a crash comes with the C's frames. */
  readonly trace?: <Signal extends { type: string; cause?: string; stack?: string }>(
    mode: string,
    listener: (signal: Signal) => void,
  ) => (signal: Signal) => void;
  /** Added by the dev server, and told of each game that starts. It brings this object up to date after a build. */
  readonly hot?: (handle: HotHandle) => void;
}

/** What web/tools/vite/client.js may do to a running game. */
export interface HotHandle<Game = unknown> {
  readonly game: Game;
  /** Aborts as the game is destroyed. */
  readonly signal: AbortSignal;
  /** Puts the newest build behind the same `game`, paused. If it rejects, the old one is still there. */
  readonly replace: (save?: Uint8Array) => Promise<void>;
  /** Reads the assets again that come from these files. False if the simulation would have to know of the change. */
  readonly reload: (files: readonly string[]) => Promise<boolean>;
}
