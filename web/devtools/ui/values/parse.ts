// From what a person types to values. Whatever does not fit its kind is refused, with the reason.
import { formatFloat } from './format';
import { parseEntity } from '../../../protocol/entity-text';
import { declaredRange, kindOf, type Description, type Kind } from './kinds';

const TOKEN = /"(?:[^"\\]|\\.)*"|[[\]{}:,]|[^\s[\]{}:,]+/g;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const NAMES_SHOWN = 8;

function expected(what: string): never {
  throw new Error(`Expected ${what}`);
}

function oneOf(names: readonly string[]): string {
  return `one of ${names.slice(0, NAMES_SHOWN).join(', ')}${names.length > NAMES_SHOWN ? ', …' : ''}`;
}

function parseInteger(kind: Kind, text: string): number | bigint {
  const span = 1n << BigInt(kind.bits ?? kind.size * 8);
  const [low, high] = declaredRange(kind) ?? (kind.form === 'int' ? [-span / 2n, span / 2n - 1n] : [0n, span - 1n]);
  const [, sign, digits] = /^([+-]?)(\d+|0x[\da-f]+|0b[01]+)n?$/i.exec(text) ?? [];
  const value = digits === undefined ? null : BigInt(digits) * (sign === '-' ? -1n : 1n);
  if (value === null || value < low || value > high) expected(`a whole number from ${String(low)} to ${String(high)}`);
  return kind.size === 8 ? value : Number(value);
}

function parseFloatOf(kind: Kind, text: string): number {
  const round = kind.size === 4 ? Math.fround : Number;
  const range = declaredRange(kind);
  const value = DECIMAL.test(text) ? round(Number(text)) : NaN;
  if (range && !(value >= round(range[0]) && value <= round(range[1]))) {
    expected(`a number from ${range.map((end) => formatFloat(end, kind.size)).join(' to ')}`);
  }
  if (Number.isNaN(value)) expected('a number');
  return Number.isFinite(value) ? value : expected(`a number that fits an f${String(kind.size * 8)}`);
}

function parseColor(text: string): number {
  const digits = /^(?:#|0x)?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  if (!digits) expected('a colour, such as #ff8000 or #ff800080');
  return parseInt((digits.length > 4 ? digits : digits.replace(/./g, '$&$&')).padEnd(8, 'f'), 16);
}

function parseReference(text: string): number | null {
  if (text === '' || text === 'null') return null;
  const id = parseEntity(text);
  return !Number.isNaN(id) ? id || null : expected("an entity's number, or null");
}

function parseBytes(text: string): Uint8Array {
  const digits = text.replace(/^0x|\s/gi, '');
  if (digits.length % 2 || /[^\da-f]/i.test(digits)) expected('pairs of hexadecimal digits');
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

function parseScalar(kind: Kind, text: string): unknown {
  const { form, names = [] } = kind;
  const word = text.trim();
  switch (form) {
    case 'bool':
      return word === 'true' || (word === 'false' ? false : expected('true or false'));
    case 'int':
    case 'uint':
      return parseInteger(kind, word);
    case 'float':
      return parseFloatOf(kind, word);
    case 'color':
      return parseColor(word);
    case 'entity':
      return parseReference(word);
    case 'bytes':
      return parseBytes(word);
    case 'string':
      return text;
    case 'enum':
    case 'table':
      return [text, word].find((name) => names.includes(name)) ?? expected(oneOf(names));
    default:
      throw new Error('Only the simulation can write this');
  }
}

function unquote(token: string): string {
  try {
    return JSON.parse(token) as string;
  } catch {
    return expected('a string in double quotes, with escapes as in JSON');
  }
}

/** Takes one value from the front of `tokens`. */
function parsePart(description: Description, kindName: string | undefined, tokens: string[]): unknown {
  const kind = kindOf(description, kindName);
  const { form, element, length = 0, fields = [] } = kind;
  const take = (token: string) => tokens[0] === token && Boolean(tokens.shift());
  const list = <Item>(open: string, close: string, item: () => Item) => {
    if (!take(open)) expected(`"${open}"`);
    const items: Item[] = [];
    while (!take(close)) {
      if (items.length > 0 && !take(',')) expected(`"," or "${close}"`);
      items.push(item());
    }
    return items;
  };

  if (form === 'nullable') return take('null') ? null : parsePart(description, element, tokens);
  if (form === 'array') {
    const items = list('[', ']', () => parsePart(description, element, tokens));
    return items.length === length ? items : expected(`${String(length)} items, not ${String(items.length)}`);
  }
  if (form === 'struct') {
    const member = () => {
      const field = fields.find(({ name }) => take(name)) ?? expected(oneOf(fields.map(({ name }) => name)));
      if (!take(':')) expected(`":" after ${field.name}`);
      return [field.name, parsePart(description, field.kind, tokens)] as const;
    };
    const members = Object.fromEntries(list('{', '}', member));
    const missing = fields.find(({ name }) => !Object.hasOwn(members, name));
    return missing ? expected(`a value for ${missing.name}`) : members;
  }
  const token = tokens.shift() ?? expected('a value');
  if (form === 'string' && !token.startsWith('"')) expected('a string in double quotes');
  return parseScalar(kind, token.startsWith('"') ? unquote(token) : token);
}

/** Reads what formatValue() writes, and throws the reason if it can't. */
export function parseValue(description: Description, kindName: string, text: string): unknown {
  const kind = kindOf(description, kindName);
  if (!['nullable', 'array', 'struct'].includes(kind.form)) return parseScalar(kind, text);
  const tokens = [...(text.match(TOKEN) ?? [])];
  if (tokens.length === 0 && kind.form === 'nullable') return null;
  const value = parsePart(description, kindName, tokens);
  return tokens.length === 0 ? value : expected('nothing after the value');
}
