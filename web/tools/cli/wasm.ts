// The outermost structure of a WebAssembly module.

export const HEADER_BYTES = 8;

export class Reader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at >= this.#bytes.length;
  }

  /** An unsigned LEB128. */
  number(): number {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.#bytes.readUInt8(this.#at++);
      number |= (byte & 0x7f) << shift;
    }
    return number;
  }

  /** Bytes that follow their length. */
  sized(): Buffer {
    const size = this.number();
    return this.#bytes.subarray(this.#at, (this.#at += size));
  }
}

/** An unsigned LEB128. */
export function leb(number: number): Buffer {
  const bytes: number[] = [];
  for (; number > 0x7f; number >>>= 7) bytes.push((number & 0x7f) | 0x80);
  return Buffer.from([...bytes, number]);
}

/** Prefixes bytes with their length. */
export const sized = (bytes: Buffer) => Buffer.concat([leb(bytes.length), bytes]);

export function* sectionsOf(wasm: Buffer): Generator<{ id: number; body: Buffer }> {
  const reader = new Reader(wasm.subarray(HEADER_BYTES));
  while (!reader.done) yield { id: reader.number(), body: reader.sized() };
}
