// Saves on their way to and from the simulation's memory. native/runtime/saves/transfer.c is the other side.
import { STOA_MAX_SAVE_BYTES } from '../../protocol/constants';
import { badArgument, classOf, coded, messageOf, StoaError } from '../../protocol/errors';
import { readBytes } from '../load';
import type { SessionHandle } from '../session/handle';
import type { ByteSource } from '../types';

/** A stoa_memory_span. */
export interface Span {
  readonly address: bigint;
  readonly size: number;
}

const SOURCE_CLASSES = ['String', 'URL', 'ArrayBuffer', 'Uint8Array', 'Blob', 'File'];

export function checkSource(what: string, value: unknown, of = 'save'): void {
  if (!SOURCE_CLASSES.includes(classOf(value))) throw badArgument(what, `a ${of}'s bytes, a Blob or a URL`, value);
}

function checkSize(size: number): void {
  if (size > STOA_MAX_SAVE_BYTES)
    throw coded('LIMIT', `A save can't have more than ${String(STOA_MAX_SAVE_BYTES)} bytes`);
}

export async function readSave(source: ByteSource, signal?: AbortSignal): Promise<Uint8Array> {
  checkSource('source', source);
  const bytes = await readBytes(source, checkSize, signal).catch((cause: unknown) => {
    if (cause instanceof StoaError) throw cause;
    throw coded('BAD_SAVE', `The save ${source as string} did not load (${messageOf(cause)})`, { cause });
  });
  checkSize(bytes.length);
  return bytes;
}

export class Transfer {
  readonly #session: SessionHandle;
  #loading: Promise<unknown> = Promise.resolve();

  constructor(session: SessionHandle) {
    this.#session = session;
  }

  /** Takes a save that the simulation has written. */
  copy({ address, size }: Span): Uint8Array {
    const bytes = this.#session.snapshot.heap.bytes.slice(Number(address), Number(address) + size);
    this.#session.tell('stoaSaveCopied', { address });
    return bytes;
  }

  async save(): Promise<Uint8Array> {
    return this.copy((await this.#session.send('stoaSave')) as Span);
  }

  /** The simulation has room for one at a time. */
  load(bytes: Uint8Array): Promise<void> {
    const done = this.#loading.then(async () => {
      const address = await this.#session.send('stoaLoadRoom', { size: bytes.length });
      this.#session.snapshot.heap.bytes.set(bytes, Number(address));
      await this.#session.send('stoaLoad');
    });
    this.#loading = done.catch(() => undefined);
    return done;
  }
}
