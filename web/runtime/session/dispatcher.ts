// Reads the simulation's outbox, and takes each message to the part of the page that it is for.
import { StoaError } from '../../protocol/errors';
import type { Order } from '../audio/mixer';
import { decode } from '../../protocol/codec/decode';
import { at } from '../../protocol/codec/schema';
import type { CommandQueue } from './commands';
import type { Link } from '../../protocol/link/link';
import type { Message } from '../../protocol/link/ring';
import type { Journal } from '../replay/host';
import type { SessionHandle } from './handle';
import type { Media } from './media';
import type { Saves, StoreEvent } from './saves';
import type { UnhandledErrors } from './unhandled';
import type { LogLine } from '../types';

/** A stoa_report. */
interface Report {
  readonly code: string;
  readonly text: string;
  readonly system: string;
  readonly tick: number;
  readonly fatal: boolean;
}

interface DispatcherHost extends SessionHandle {
  readonly journal: Journal | undefined;
  readonly media: Media;
  readonly saves: Saves;
  readonly unhandled: UnhandledErrors;
  ringDoorbell(): void;
}

export class Dispatcher {
  readonly #session: DispatcherHost;
  readonly #link: Link;
  readonly #queue: CommandQueue;
  /** Answers and events whose snapshot has not been published. */
  #early: Message[] = [];

  constructor(session: DispatcherHost, link: Link, queue: CommandQueue) {
    this.#session = session;
    this.#link = link;
    this.#queue = queue;
  }

  /** Drains the outbox, and delivers all that does not wait for a snapshot later than `sequence`. */
  deliver(sequence: number): void {
    const [session, link] = [this.#session, this.#link];
    link.refresh();
    if (link.outbox.used === 0 && this.#early.length === 0) return;
    const crowded = link.outbox.used > link.outbox.capacity / 4;
    const messages = this.#early.concat(link.outbox.drain());
    if (crowded) session.ringDoorbell();
    this.#early = [];
    for (const message of messages) {
      // The first snapshot waits for its assets, so their requests can't wait for it. A replay has its own answers, and
      // says so if they are not enough.
      const isRequest = message.type === 'load' || message.type === 'unload';
      const urgent = session.journal?.replay ? message.type === 'journal' : isRequest;
      if (message.type === 'log') this.#log(this.#report(message));
      else if (message.type === 'error') this.#raise(this.#error(message));
      else if (message.sequence > sequence && (session.published || !urgent)) this.#early.push(message);
      else if (message.type === 'journal') session.journal?.hear(message.topic, message.serial);
      else if (isRequest && message.topic === 0) void session.saves.introduce();
      else if (isRequest) session.media.request(message, link.schema.description);
      else if (message.type === 'reply') this.#queue.resolve(message);
      else if (message.type === 'failure') this.#reject(message);
      else this.#event(message);
    }
  }

  #report({ payload }: Message): Report {
    return decode(this.#link.schema.kind('stoa_report'), payload, 0) as Report;
  }

  #error(message: Message): StoaError {
    const { code, text, system, tick, fatal } = this.#report(message);
    return new StoaError(code, text, { system: system || null, tick, fatal });
  }

  #log({ text, system, tick }: Report): void {
    const line: LogLine = { text, system: system || null, tick };
    console.log('%s', `[${this.#session.name} ${String(tick)}${system && ` ${system}`}] ${text}`);
    this.#session.emitter.emit('log', line);
  }

  #reject(message: Message): void {
    const error = this.#error(message);
    this.#session.unhandled.remove(error);
    this.#queue.reject(message, error);
  }

  #raise(error: StoaError): void {
    if (error.fatal) this.#session.fail(error);
    else this.#session.report(error);
  }

  #event({ topic, payload }: Message): void {
    const { schema } = this.#link;
    const event = at(schema.description.events, topic);
    const value = event.payload === null ? undefined : decode(schema.kind(event.payload), payload, 0);
    if (event.name === 'stoaSound') this.#session.media.sound(value as Order);
    else if (event.name === 'stoaStore') this.#session.saves.obey(value as StoreEvent);
    else this.#session.emitter.emit(event.name, value);
  }
}
