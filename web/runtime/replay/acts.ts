// The acts of a journal, as stoa_act in stoa/protocol/link.h lays them out.
import { STOA_ACT_CHECK, STOA_ACT_COMMAND, STOA_ACT_COMMAND_LATE, STOA_ACT_STEP } from '../../protocol/constants';

/** Of a hash, or of a message's topic and size. */
const HEAD_BYTES = 8;

/** An input or a command. */
export interface MessageAct {
  /** Which of the two. */
  readonly act: number;
  readonly topic: number;
  readonly payload: Uint8Array;
  /** Where the whole act lies. */
  readonly start: number;
  readonly end: number;
}

/** Visits each message, and returns the count of steps. Throws a RangeError if the bytes are not whole acts. */
export function readActs(acts: Uint8Array, visit: (message: MessageAct) => void): number {
  const data = new DataView(acts.buffer, acts.byteOffset, acts.length);
  let steps = 0;
  for (let end = 0; end < acts.length;) {
    const start = end;
    const act = data.getUint8(end++);
    if (act === STOA_ACT_STEP) steps++;
    if (act <= STOA_ACT_CHECK) end += HEAD_BYTES;
    if (act <= STOA_ACT_COMMAND) end += data.getUint32(start + 5, true);
    if (act > STOA_ACT_COMMAND_LATE || end > acts.length) throw new RangeError('The acts are not whole.');
    if (act > STOA_ACT_COMMAND) continue;
    const payload = acts.subarray(start + 1 + HEAD_BYTES, end);
    visit({ act, topic: data.getUint32(start + 1, true), payload, start, end });
  }
  return steps;
}

/** Writes acts into room that may prove too small. `length` then says how much was needed. */
export class ActWriter {
  length = 0;
  readonly #room: Uint8Array;
  readonly #head = new DataView(new ArrayBuffer(1 + HEAD_BYTES));
  readonly #headBytes = new Uint8Array(this.#head.buffer);

  constructor(room: Uint8Array) {
    this.#room = room;
  }

  copy(bytes: Uint8Array): void {
    if (this.length + bytes.length <= this.#room.length) this.#room.set(bytes, this.length);
    this.length += bytes.length;
  }

  message(act: number, topic: number, payload: Uint8Array): void {
    this.#head.setUint8(0, act);
    this.#head.setUint32(1, topic, true);
    this.#head.setUint32(5, payload.length, true);
    this.copy(this.#headBytes);
    this.copy(payload);
  }
}
