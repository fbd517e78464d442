// A sheet's JSON, with its members in the file's order.
import { encodingOf } from '../encoding';

/** Each key has a `$` before it, or an object would put frames named "10" and "2" in another order than the file's. */
export type Json = Partial<Record<string, unknown>>;

export const members = (value: unknown): Json => (typeof value === 'object' && value !== null ? value : {});

/** The members of each item of a list. */
export const items = (value: unknown): Json[] => Object.values(members(value)).map(members);

function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    if (encoding) return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // It only began like one of them.
  }
  throw new Error('its text is neither UTF-8 nor UTF-16');
}

/** Throws the reason if the bytes are not JSON. */
export function parseSheet(bytes: Uint8Array): Json {
  const text = decodeText(bytes);
  try {
    JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not JSON: ${(cause as Error).message}`, { cause });
  }
  const prefix = (token: string, colon?: string) => (colon ? `"$${token.slice(1)}` : token);
  return members(JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"(\s*:)?/g, prefix)));
}

const MAX_NAME_LENGTH = 1024;

/** Throws unless it can be the name of a frame or of a clip. */
export function nameOf(what: string, name: unknown): string {
  if (typeof name === 'string' && name.length <= MAX_NAME_LENGTH && !name.includes('\0')) return name.normalize();
  throw new Error(`${what}'s name is missing, or is not a text of up to ${String(MAX_NAME_LENGTH)} characters`);
}
