// What the page and its sandboxed frame say to each other.
import type { DeferredFile, Manifest } from '../../../web/protocol/manifest';

/** The files of the built game.ts, which a frame with no origin could not fetch. */
export interface Kit {
  /** Its manifest, without the URLs. */
  readonly facts: Pick<Manifest, 'name' | 'format' | 'memory'>;
  readonly files: Readonly<
    Record<
      'frame' | 'script' | 'display' | 'displayWasm' | 'render' | 'space' | 'spaceControls' | 'three' | 'sim',
      Blob
    >
  >;
  readonly deferred?: Omit<DeferredFile, 'url'> & { readonly blob: Blob };
  readonly assets: Readonly<Record<string, Blob>>;
}

export interface Run {
  /** The reports about this code have the same number. */
  readonly run: number;
  readonly code: string;
  readonly keepWorld: boolean;
}

export type Order = ({ type: 'run' } & Run) | { type: 'inspect'; open: boolean } | { type: 'focus' } | { type: 'ping' };

/** `stale`: the world was kept, but the new code would have started another. `lost`: it could not be kept. */
export type Outcome = 'started' | 'kept' | 'stale' | 'lost' | 'refused' | 'hung';

export interface Problem {
  readonly message: string;
  /** From 1. */
  readonly line?: number;
  /** The offsets of a type error. */
  readonly span?: { readonly from: number; readonly to: number };
}

export type Report =
  | { type: 'outcome'; run: number; outcome: Outcome }
  | ({ type: 'problem'; run: number } & Problem)
  | { type: 'inspector'; open: boolean }
  | { type: 'pong' };
