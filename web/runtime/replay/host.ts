// What the facade and replay.js know of each other.
import type { coded, StoaError } from '../../protocol/errors';
import type { Link } from '../../protocol/link/link';
import type { readBytes } from '../load';
import type { InputHub } from '../input/hub';
import type { SessionHandle } from '../session/handle';
import type { Recording, Replay } from './types';

/** Lent by the facade, since a second copy of StoaError would fail `instanceof`. */
export interface Tools {
  readonly coded: typeof coded;
  readonly readBytes: typeof readBytes;
}

export interface JournalHost extends SessionHandle {
  readonly input: InputHub;
}

/** The page's side of one session's stoa_journal. */
export interface Journal {
  readonly recording?: Recording;
  readonly replay?: Replay;
  /** The world exists, and waits to start. */
  connect(session: JournalHost, link: Link): void;
  /** `event` is a stoa_journal_event. */
  hear(event: number, tick: number): void;
  /** Whether it has taken a command that the page is about to send. */
  intercept?(name: string, args: unknown, input: boolean): boolean;
  /** The game has failed, or is being destroyed. */
  close(error: StoaError): void;
}

/** How to boot a run that is recorded or replayed. A start may try more than one mode. */
export interface JournalPlan {
  readonly seed: bigint;
  /** For stoa_sim_create(). */
  readonly bytes: number;
  readonly interval: number;
  open(): Journal;
}
