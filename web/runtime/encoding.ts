/**
 * The encoding of a JSON file, for a TextDecoder, which does not detect one. Null if it is neither UTF-8 nor UTF-16.
 * JSON begins with an ASCII character, so with no mark a zero tells the order of the bytes.
 */
export function encodingOf([first, second, third, fourth]: Uint8Array): string | null {
  const little = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  if ((little && third === 0 && fourth === 0) || (first === 0 && second === 0)) return null;
  if (little) return 'UTF-16LE';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'UTF-16BE' : 'UTF-8';
}
