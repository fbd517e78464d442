// What the browser makes of each sort of file.
import type { Bytes, Decoded } from './files';
import { isVariable } from './font-tables';
import { imageSize, type Size } from './image-size';

/** Sounds are decoded at one rate, so that none has to wait for the AudioContext, which waits for a gesture. */
const SAMPLE_RATE = 48_000;

export function measureImage(bytes: Bytes): Promise<Decoded<Size>> {
  return Promise.resolve({ value: imageSize(bytes) });
}

export async function decodeImage(bytes: Bytes): Promise<Decoded<ImageBitmap>> {
  imageSize(bytes);
  const value = await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'premultiply' });
  const free = () => {
    value.close();
  };
  return { value, free };
}

/** Gives the font's family, which no page or other game has. */
export async function decodeFont(bytes: Bytes): Promise<Decoded<string>> {
  const family = `stoa-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  // A font that claimed every weight without having them would no longer be emboldened.
  const face = await new FontFace(family, bytes, { weight: isVariable(bytes) ? '1 1000' : 'normal' }).load();
  document.fonts.add(face);
  return { value: family, free: () => document.fonts.delete(face) };
}

export async function decodeSound(bytes: Bytes): Promise<Decoded<AudioBuffer>> {
  return { value: await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.buffer) };
}

export function decodeText(bytes: Bytes): Promise<Decoded<string>> {
  return Promise.resolve({ value: new TextDecoder().decode(bytes) });
}
