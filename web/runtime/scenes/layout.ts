// JSON with comments, as a tree, and its printing.

export interface Item {
  /** Of a node: its place in the previous text's scene. */
  origin?: number | undefined;
  /** In an object. */
  key?: string;
  /** A literal's text, or an opening bracket. */
  readonly text: string;
  readonly items?: Item[];
  /** Has an item on each line, however short they are. */
  readonly tall?: boolean;
  comments?: Comments;
}

/** `opening` and `after` end the line of the bracket and of the value. The others have lines of their own. */
export type Comments = Partial<Record<'before' | 'opening' | 'closing' | 'after', string[]>>;

const WIDTH = 120;

export function literal(value: unknown): string {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return `"${String(value)}"`;
  return Object.is(value, -0) ? '-0' : JSON.stringify(value ?? null);
}

const label = ({ key }: Item) => (key === undefined ? '' : `${JSON.stringify(key)}: `);

/** The item on one line, or null if that takes more than `room` or would lose a comment. */
function flat({ text, items, tall, comments }: Item, room: number): string | null {
  if (!items) return text;
  if (comments?.opening || comments?.closing) return null;
  if (items.length === 0) return text === '{' ? '{}' : '[]';
  if (tall) return null;
  let line = '';
  for (const item of items) {
    const part = item.comments ? null : flat(item, room - line.length);
    if (part === null) return null;
    line += `${line && ', '}${label(item)}${part}`;
    if (line.length + 4 > room) return null;
  }
  return text === '{' ? `{ ${line} }` : `[${line}]`;
}

function printItem(lines: string[], item: Item, indent: string, comma: string): void {
  const { before = [], opening = [], closing = [], after = [] } = item.comments ?? {};
  for (const comment of before) lines.push(indent + comment);
  const head = indent + label(item);
  const short = flat(item, WIDTH - head.length - 1);
  if (short === null) {
    const { items = [] } = item;
    lines.push([head + item.text, ...opening].join(' '));
    for (const [at, each] of items.entries()) printItem(lines, each, `${indent}  `, at < items.length - 1 ? ',' : '');
    for (const comment of closing) lines.push(`${indent}  ${comment}`);
  }
  const last = short === null ? indent + (item.text === '{' ? '}' : ']') : head + short;
  lines.push([last + comma, ...after].join(' '));
}

/** `top` holds the document as its one item, and the comments that follow it. */
export function print(top: Item): string {
  const lines: string[] = [];
  for (const item of top.items ?? []) printItem(lines, item, '', '');
  return `${lines.concat(top.comments?.closing ?? []).join('\n')}\n`;
}
