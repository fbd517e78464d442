// The default export of a built game's game.js, as tools/cli/game-folder.ts writes it. To users it is a GameModule.
import type { MemoryLimits } from './memory';
import type { GameModule } from './game-types';

/** Raised when a built game and the facade come to need more of each other. */
export const GAME_FORMAT = 2;

export interface Manifest extends GameModule {
  /** The name in the package.json of a project of one's own, whose games all have the same `name`. */
  readonly project?: string;
  readonly memory: MemoryLimits;
  readonly files: Readonly<Record<'worker' | 'simWorker' | 'simInline' | 'displayWasm', URL | string>>;
  /** The files of its assets/ folder, by path, with their sizes in bytes. */
  readonly assets?: Readonly<Record<string, { readonly url: URL | string; readonly size: number }>>;
  readonly loadDisplay: () => Promise<{ default: (settings: object) => Promise<unknown> }>;
  /** Present if the game has an overlay/ folder. */
  readonly loadOverlay?: () => Promise<{ default: unknown }>;
  /** Added by the dev server, which saves the game's scene files there. */
  readonly saveUrl?: URL;
}
