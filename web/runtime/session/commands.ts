// Commands on their way in, and the promises that wait for their answers.
import { decode } from '../../protocol/codec/decode';
import { encode } from '../../protocol/codec/encode';
import type { Command } from '../../protocol/codec/schema';
import { checkKeys } from '../../protocol/checks';
import { coded, type StoaError } from '../../protocol/errors';
import type { Link } from '../../protocol/link/link';
import type { Message, Ring } from '../../protocol/link/ring';
import { adoptError } from './lazy';

/** Bounds on the commands that have been sent and not answered, and on the bytes that wait for room in the ring. */
const MAX_UNANSWERED = 262_144;
const MAX_WAITING_BYTES = 32 * 2 ** 20;

interface OutgoingMessage {
  readonly topic: number;
  readonly serial: number;
  readonly payload: Uint8Array;
  /** One that is held keeps those after it waiting too. */
  state?: 'held' | 'dropped' | undefined;
}

/** A ring, and in front of it what did not fit yet. */
class RingWriter {
  readonly ring: Ring;
  waitingBytes = 0;
  #waiting: OutgoingMessage[] = [];

  constructor(ring: Ring) {
    this.ring = ring;
  }

  /** Returns whether it went straight into the ring. */
  post(message: OutgoingMessage): boolean {
    if (this.#waiting.length === 0 && this.#write(message)) return true;
    this.#waiting.push(message);
    this.waitingBytes += message.payload.length;
    return false;
  }

  /** Returns whether anything moved into the ring. */
  flush(): boolean {
    let sent = 0;
    for (const message of this.#waiting) {
      if (!this.#write(message)) break;
      this.waitingBytes -= message.payload.length;
      sent++;
    }
    if (sent > 0) this.#waiting = this.#waiting.slice(sent);
    return sent > 0;
  }

  clear(): void {
    this.#waiting = [];
    this.waitingBytes = 0;
  }

  #write({ topic, serial, payload, state }: OutgoingMessage): boolean {
    return state ? state === 'dropped' : this.ring.write(topic, serial, payload);
  }
}

interface Unanswered {
  readonly result: string | null;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: StoaError) => void;
}

export class CommandQueue {
  readonly #link: Link;
  readonly #ringDoorbell: () => void;
  readonly #commands: RingWriter;
  readonly #input: RingWriter;
  readonly #unanswered = new Map<number, Unanswered>();
  #serial = 0;

  constructor(link: Link, ringDoorbell: () => void) {
    this.#link = link;
    this.#ringDoorbell = ringDoorbell;
    this.#commands = new RingWriter(link.commands);
    this.#input = new RingWriter(link.input);
  }

  /**
   * Throws, having sent nothing, if the arguments are wrong. Input gets no answer, and so no promise. The command waits
   * for `ready`, and fails if that does.
   */
  send(command: Command, args: unknown = {}, ready?: Promise<void>): Promise<unknown> | undefined {
    const { name, topic, result, input } = command;
    const writer = input ? this.#input : this.#commands;
    const payload = this.#encode(command, args);
    if (payload.length > writer.ring.maxPayload) {
      throw coded(
        'LIMIT',
        `The arguments of ${name} take ${String(payload.length)} bytes, and at most ${String(writer.ring.maxPayload)} fit`,
      );
    }
    if (
      writer.waitingBytes + payload.length > MAX_WAITING_BYTES ||
      (!input && this.#unanswered.size >= MAX_UNANSWERED)
    ) {
      throw coded('QUEUE_FULL', `${name} was not sent, because ${String(this.#unanswered.size)} commands are waiting`);
    }
    const serial = (this.#serial = (this.#serial + 1) >>> 0);
    const message: OutgoingMessage = { topic, serial, payload, state: ready && 'held' };
    if (writer.post(message)) this.#ringDoorbell();
    const release = (error?: StoaError) => {
      message.state = error ? 'dropped' : undefined;
      if (error) this.#take(serial)?.reject(error);
      this.flush();
    };
    ready?.then(
      () => release(),
      (error: unknown) => release(adoptError(error)),
    );
    if (input) return undefined;
    return new Promise((resolve, reject) => this.#unanswered.set(serial, { result, resolve, reject }));
  }

  /** Moves what is waiting into the rings, as far as it fits. */
  flush(): void {
    const sentInput = this.#input.flush();
    if (this.#commands.flush() || sentInput) this.#ringDoorbell();
  }

  resolve({ serial, payload }: Message): void {
    const command = this.#take(serial);
    command?.resolve(command.result === null ? undefined : decode(this.#link.schema.kind(command.result), payload, 0));
  }

  reject({ serial }: Message, error: StoaError): void {
    this.#take(serial)?.reject(error);
  }

  rejectAll(error: StoaError): void {
    for (const { reject } of this.#unanswered.values()) reject(error);
    this.#unanswered.clear();
    this.#commands.clear();
    this.#input.clear();
  }

  #take(serial: number): Unanswered | undefined {
    const command = this.#unanswered.get(serial);
    this.#unanswered.delete(serial);
    return command;
  }

  #encode({ name, args: kind, internal }: Command, args: unknown): Uint8Array {
    // The fields of the engine's own commands are named as the facade's parameters are.
    if (kind !== null) return encode(this.#link.schema.kind(kind), args, internal ? '' : name, this.#link.heap);
    checkKeys(name, args, []);
    return new Uint8Array(0);
  }
}
