// From the value of an editor's property to that of a column.
import type { Catalogue } from '../../../runtime/scenes/catalogue';
import type { Stored } from '../../../runtime/scenes/document';
import { readValue } from '../../../runtime/scenes/stored';
import { LevelFault } from './fault';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What a value may refer to. */
export interface References {
  readonly catalogue: Catalogue;
  /** The ids of the level's objects. */
  readonly ids: ReadonlySet<string>;
  /** The asset that a name or a path stands for, if any. */
  assetFor(text: string): string | undefined;
}

/** Editors spell `lockedBy`, `Locked by` or `LOCKED_BY` for a game's `locked_by`. */
export const fold = (name: string) =>
  name
    .normalize()
    .replace(/[\s_-]/g, '')
    .toLowerCase();

/** The one among `names` that is meant, if any. */
export function match(name: string, names: Iterable<string>): string | undefined {
  const all = [...names];
  return all.find((each) => each === name) ?? all.find((each) => fold(each) === fold(name));
}

/** Less the noise of rounding. */
export const tidy = (number: number) => Math.round(number * 1e4) / 1e4 + 0;

export const pointsText = (points: readonly Point[]) => points.map(({ x, y }) => `${tidy(x)},${tidy(y)}`).join(' ');

/** Tiled puts the alpha first, and may leave out the hash. */
export function colourOf(text: string): string {
  const [, alpha = '', rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text.trim()) ?? [];
  return rgb ? `#${rgb}${alpha}` : text;
}

/** White, at an opacity from 0 to 1. */
export const faded = (opacity: number) =>
  `#ffffff${Math.round(255 * Math.min(Math.max(opacity, 0), 1))
    .toString(16)
    .padStart(2, '0')}`;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isPoint = (value: unknown): value is Point => isRecord(value) && Object.keys(value).join() === 'x,y';

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return Array.isArray(value) && value.every(isPoint) ? pointsText(value) : JSON.stringify(value);
}

/** What fills the rest of an array. */
const BLANKS: Record<string, unknown> = {
  bool: false,
  string: '',
  color: '#00000000',
  struct: {},
  array: [],
  table: 0,
};

function convert(references: References, name: string, value: unknown): unknown {
  const { catalogue, ids } = references;
  const { form, element = '', length = 0, names = [] } = catalogue.kind(name);
  const text = typeof value === 'string' ? value.trim() : undefined;
  if (form === 'entity') {
    if (!value) return null;
    if (ids.has(textOf(value))) return `#${textOf(value)}`;
    throw new LevelFault(`the level has no object with the id ${JSON.stringify(value)}`);
  }
  if (form === 'nullable') return value === null ? null : convert(references, element, value);
  if (form === 'string') return textOf(value);
  if (form === 'array' && Array.isArray(value) && value.length <= length) {
    const blank = BLANKS[catalogue.kind(element).form] ?? 0;
    return Array.from({ length }, (_, index) => convert(references, element, value[index] ?? blank));
  }
  if (form === 'struct' && isRecord(value)) {
    const fields = catalogue.fields(name);
    const members = Object.entries(value).map(([key, member]) => {
      const field = fields.get(match(key, fields.keys()) ?? '');
      return field ? [field.name, convert(references, field.kind, member)] : [key, member];
    });
    return Object.fromEntries(members) as unknown;
  }
  if (name === 'asset' && text !== undefined) {
    const asset = text ? references.assetFor(text) : 'none';
    if (asset) return asset;
    throw new LevelFault(`the game has no asset ${JSON.stringify(text)}, and assets/ has no such image`);
  }
  if (form === 'enum' || form === 'table') return (text ? match(text, names) : names[value as number]) ?? value;
  if (text === undefined) return value;
  // An editor's properties are text unless another type is chosen.
  if (form === 'bool') return { true: true, false: false }[text.toLowerCase()] ?? value;
  if (form === 'color') return colourOf(text);
  return text && Number.isFinite(Number(text)) ? Number(text) : value;
}

/** A value as a scene file spells it for a kind. Throws the reason if it does not fit. */
export function storedAs(references: References, kind: string, value: unknown): Stored {
  const stored = convert(references, kind, value);
  readValue({ catalogue: references.catalogue, count: 0, resolve: () => null }, kind, stored, null);
  return stored as Stored;
}
