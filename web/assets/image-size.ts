// An image's size, from its header. A headless game needs no more, and a browser refuses a huge one before decoding it.

export interface Size {
  readonly width: number;
  readonly height: number;
}

function jpegSize(view: DataView): [number, number] {
  for (let at = 2; ; at += 2 + view.getUint16(at + 2)) {
    while (view.getUint8(at + 1) === 0xff) at++;
    const marker = view.getUint8(at + 1);
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
}

function webpSize(view: DataView, chunk: string): [number, number] {
  const low = (at: number, bits: number, shift = 0) => (view.getUint32(at, true) >>> shift) % 2 ** bits;
  if (chunk === 'VP8X') return [low(24, 24) + 1, low(26, 24, 8) + 1];
  if (chunk === 'VP8L') return [low(21, 14) + 1, low(21, 14, 14) + 1];
  return [low(26, 14), low(26, 14, 16)];
}

function readHeader(bytes: Uint8Array): [number, number] | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  if (head.startsWith('\x89PNG')) return [view.getUint32(16), view.getUint32(20)];
  if (head.startsWith('GIF8')) return [view.getUint16(6, true), view.getUint16(8, true)];
  if (head.startsWith('\xff\xd8')) return jpegSize(view);
  return head.startsWith('WEBP', 8) ? webpSize(view, head.slice(12)) : null;
}

const MAX_SIDE = 16_384;

/** Throws the reason if the bytes are no image that a game can use. */
export function imageSize(bytes: Uint8Array): Size {
  let size;
  try {
    size = readHeader(bytes);
  } catch {
    throw new Error('the image is cut short');
  }
  if (!size) throw new Error('it is not a PNG, JPEG, WebP or GIF image');
  const [width, height] = size;
  if (size.every((side) => side > 0 && side <= MAX_SIDE)) return { width, height };
  throw new Error(`it is ${size.join(' by ')} pixels, and each side must be from 1 to ${String(MAX_SIDE)}`);
}
