// From a file's bytes to its text, and from that to plain JSON.
import { printParseErrorCode, visit } from 'jsonc-parser';
import { show } from '../../protocol/errors';
import { encodingOf } from '../encoding';
import { Fault, stepsOf, type Place } from './fault';
import { MAX_BRACKETS, MAX_SIZE, MAX_VALUES } from './limits';

export const LENIENT = { allowTrailingComma: true };

export function checkSize(size: number): void {
  if (size > MAX_SIZE) throw new Fault(null, `it is larger than ${String(MAX_SIZE / 2 ** 20)} MiB`, 'LIMIT');
}

const BLOCK_BYTES = 1 << 16;

/** The text before the first byte that is wrong. */
function soundPart(bytes: Uint8Array, encoding: string): string {
  const feed = (stepAt: (offset: number) => number) => {
    const decoder = new TextDecoder(encoding, { fatal: true });
    const read = { text: '', end: 0 };
    try {
      for (; read.end < bytes.length; read.end += stepAt(read.end)) {
        read.text += decoder.decode(bytes.subarray(read.end, read.end + stepAt(read.end)), { stream: true });
      }
    } catch {
      // This is the place.
    }
    return read;
  };
  const { end } = feed(() => BLOCK_BYTES);
  return feed((offset) => (offset < end ? BLOCK_BYTES : 1)).text;
}

/** With a fault, `text` is what came before it. */
export function decodeText(bytes: Uint8Array): { text: string; fault?: Fault } {
  checkSize(bytes.length);
  const encoding = encodingOf(bytes);
  if (!encoding) throw new Fault(null, 'it is not text in UTF-8 or UTF-16');
  // A browser's decoder refuses shared memory.
  const own = bytes.buffer instanceof ArrayBuffer ? bytes : new Uint8Array(bytes);
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(own) };
  } catch {
    const text = soundPart(own, encoding);
    return { text, fault: new Fault(text.length, `the bytes here are not valid ${encoding}; save the file as UTF-8`) };
  }
}

export const withoutMark = (text: string) => text.replace(/^\uFEFF+/, '');

const SYNTAX: Readonly<Record<string, string>> = {
  InvalidNumberFormat: 'this number is malformed',
  UnexpectedEndOfNumber: 'this number is cut short',
  PropertyNameExpected: 'a key in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is expected',
  CommaExpected: 'a comma is expected before this',
  CloseBraceExpected: 'a closing } is expected',
  CloseBracketExpected: 'a closing ] is expected',
  EndOfFileExpected: 'the file should have ended before this',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this string is not closed on its line',
  InvalidUnicode: 'this string has a \\u without four hexadecimal digits',
  InvalidEscapeCharacter: 'this string has an unknown escape; write a backslash as \\\\',
  InvalidCharacter: 'this string has a control character, which must be escaped',
};

function strayText(found: string): string {
  if (/^[\s\p{C}]/u.test(found)) {
    const code = (found.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return `the invisible character U+${code} is not JSON`;
  }
  // Python writes these bare.
  if (/^(NaN|Infinity)$/.test(found)) return `${found} is not JSON; write "Infinity", "-Infinity" or "NaN" in quotes`;
  return `${show(found)} is not JSON, whose keys and strings take straight double quotes`;
}

/** As JSON.parse(), with comments and trailing commas, and refusing a key that comes twice. */
export function parseText(text: string): unknown {
  const top: unknown[] = [];
  const outer: (unknown[] | Record<string, unknown>)[] = [];
  let [current, key, count] = [top as (typeof outer)[number], '', 0];
  const put = (value: unknown, offset: number) => {
    if (++count > MAX_VALUES) throw new Fault(offset, `it has more than ${String(MAX_VALUES)} values`, 'LIMIT');
    if (Array.isArray(current)) current.push(value);
    else if (key !== '__proto__') current[key] = value;
    else Object.defineProperty(current, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const open = (value: typeof current, offset: number) => {
    put(value, offset);
    if (outer.push(current) > MAX_BRACKETS) {
      throw new Fault(offset, `brackets are nested more than ${String(MAX_BRACKETS)} deep`, 'LIMIT');
    }
    current = value;
  };
  const close = () => {
    current = outer.pop() ?? top;
  };
  visit(
    text,
    {
      onObjectBegin(offset) {
        open({}, offset);
      },
      onArrayBegin(offset) {
        open([], offset);
      },
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: put,
      onObjectProperty(name, offset) {
        if (Object.hasOwn(current, name)) throw new Fault(offset, `the key ${show(name)} comes twice in one object`);
        key = name;
      },
      onError(code, offset, length) {
        const cause = SYNTAX[printParseErrorCode(code)] ?? strayText(text.slice(offset, offset + length));
        if (offset < text.length) throw new Fault(offset, cause);
        throw new Fault(offset, top.length > 0 ? `the file ends where ${cause}` : 'the file is empty');
      },
    },
    LENIENT,
  );
  return top[0];
}

/** Where a value's key is, or an item of an array. If the text lacks it, where the nearest that holds it is. */
export function offsetOf(text: string, place: Place | null): number {
  const steps = stepsOf(place);
  // The number of items so far in each open bracket, or -1 in an object.
  const counts: number[] = [];
  let [matched, found] = [0, 0];
  const meet = (key: string | number, offset: number) => {
    if (matched < counts.length - 1) return;
    if (matched >= counts.length) steps.length = 0;
    else if (steps[matched] === key) [matched, found] = [matched + 1, offset];
  };
  const item = (offset: number) => {
    const index = counts.at(-1) ?? -1;
    if (index < 0) return;
    counts[counts.length - 1] = index + 1;
    meet(index, offset);
  };
  const open = (count: number) => (offset: number) => {
    item(offset);
    counts.push(count);
  };
  const close = () => counts.pop();
  const onLiteralValue = (_: unknown, offset: number) => {
    item(offset);
  };
  const ends = { onObjectEnd: close, onArrayEnd: close };
  visit(
    text,
    { ...ends, onObjectBegin: open(-1), onArrayBegin: open(0), onObjectProperty: meet, onLiteralValue },
    LENIENT,
  );
  return found;
}

/** Both count from one. */
export function positionOf(text: string, offset: number): { line: number; column: number } {
  let [line, start] = [1, 0];
  for (let at = 0; at < offset; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) [line, start] = [line + 1, at + 1];
  }
  return { line, column: offset - start + 1 };
}
