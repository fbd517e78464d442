import type { StoaError } from '../../protocol/errors';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import type { Emitter } from './emitter';

/** A Session, as the parts that it owns see it. */
export interface SessionHandle {
  readonly name: string;
  readonly emitter: Emitter;
  readonly snapshot: Snapshot;
  readonly failure: StoaError | null;
  readonly published: boolean;
  readonly stalled: boolean;
  readonly destroyed: boolean;
  send(name: string, args?: unknown): Promise<unknown> | undefined;
  /** Sends a command if the game has it and can take it, also before the start and during a rewind. */
  tell(name: string, args: object): void;
  catchUp(): void;
  report(error: StoaError): void;
  fail(error: StoaError): void;
}
