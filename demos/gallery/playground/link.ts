// Code in a URL's fragment, which no server sees. The zlib format has a checksum, so damage is found.
const PREFIX = '#code=';
/** A short link could otherwise unpack to gigabytes. */
const MOST_BYTES = 1 << 20;

export const carriesCode = (hash: string) => hash.startsWith(PREFIX);

/** The fragment that carries this code. */
export async function pack(code: string): Promise<string> {
  const stream = new Blob([code]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The code in a fragment. It rejects if that is damaged. */
export async function unpack(hash: string): Promise<string> {
  const binary = atob(hash.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, controller) {
      if ((size += part.length) > MOST_BYTES) throw new RangeError('The code is too long.');
      controller.enqueue(part);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit)).text();
}
