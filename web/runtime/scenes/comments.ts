// Carries the comments of a file's previous text over to whatever survives of it.
import { visit } from 'jsonc-parser';
import { Fault } from './fault';
import { literal, type Comments, type Item } from './layout';
import { MAX_BRACKETS } from './limits';
import { LENIENT } from './text';

/** Reads what it can of a text that is not sound. Returns null if there are no comments. */
function readItems(text: string): Item | null {
  const top: Item = { text: '[', items: [] };
  const open = [top];
  let pending: { text: string; trails: boolean }[] = [];
  /** What a comment at the end of this line belongs to. */
  let last: [Item, keyof Comments] | null = null;
  let key: string | undefined;
  let [end, noted] = [0, 0];
  const sameLine = (offset: number) => !text.slice(end, offset).includes('\n');
  const note = (item: Item, where: keyof Comments, comment: string) => {
    ((item.comments ??= {})[where] ??= []).push(comment);
    noted++;
  };
  const settleTrailing = () => {
    for (const { text, trails } of pending) if (trails && last) note(...last, text);
    pending = pending.filter(({ trails }) => !trails || !last);
    last = null;
  };
  const settleRest = (item: Item, where: keyof Comments) => {
    for (const { text } of pending.splice(0)) note(item, where, text);
  };
  // A comment with something after it on its line is about that.
  const begin = (offset: number, length: number) => {
    if (pending.length > 0 && !sameLine(offset)) settleTrailing();
    [last, end] = [null, offset + length];
  };
  const add = (item: Item, offset: number, length: number) => {
    begin(offset, length);
    settleRest(item, 'before');
    [item.key, key] = [key, undefined];
    open.at(-1)?.items?.push(item);
    last = [item, item.items ? 'opening' : 'after'];
    if (item.items && open.push(item) > MAX_BRACKETS + 1) throw new Fault(offset, 'it is too deep', 'LIMIT');
  };
  const close = (offset: number) => {
    const item = open.pop() ?? top;
    settleTrailing();
    settleRest(item, 'closing');
    [last, end] = [[item, 'after'], offset + 1];
  };
  visit(
    text,
    {
      onObjectBegin(offset) {
        add({ text: '{', items: [] }, offset, 1);
      },
      onArrayBegin(offset) {
        add({ text: '[', items: [] }, offset, 1);
      },
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue(value, offset, length) {
        add({ text: literal(value) }, offset, length);
      },
      onObjectProperty(name, offset, length) {
        begin(offset, length);
        key = name;
      },
      onComment(offset, length) {
        const comment = text.slice(offset, offset + length).trimEnd();
        const unclosed = comment.startsWith('/*') && !comment.slice(2).endsWith('*/');
        const trails = sameLine(offset) && pending.at(-1)?.trails !== false;
        pending.push({ text: unclosed ? `${comment} */` : comment, trails });
        end = offset + length;
      },
    },
    LENIENT,
  );
  close(text.length);
  return noted > 0 ? top : null;
}

const NODE_LISTS = ['entities', 'children'];
const holdsNodes = ({ key = '', text }: Item) => text === '[' && NODE_LISTS.includes(key);
const member = (item: Item, key: string) => item.items?.find((each) => each.key === key);

/** The same for any order of keys. */
function contentOf({ text, items }: Item): string {
  if (!items) return text;
  const parts = items.filter((item) => !holdsNodes(item)).map((item) => `${item.key ?? ''}:${contentOf(item)}`);
  return `${text}${(text === '{' ? parts.sort() : parts).join()})`;
}

interface Entity {
  readonly item: Item;
  /** What it may be known by, from the surest to the least. */
  readonly keys: readonly (string | undefined)[];
}

const KEYS = 6;

function entitiesIn(owner: Item, parent: string, entities: Entity[]): Entity[] {
  for (const item of owner.items?.filter(holdsNodes).flatMap((list) => list.items ?? []) ?? []) {
    const word = (key: string) => member(item, key)?.text;
    const [name, content] = [word('name') ?? word('existing'), contentOf(item)];
    const origin = word('prefab') ?? word('template') ?? '';
    const keys = [word('id'), parent + content, name && parent + name, content, name, parent + origin];
    entities.push({ item, keys });
    entitiesIn(item, `${name ?? origin}/`, entities);
  }
  return entities;
}

/** Entities as they were, by the name of the template that they have come to use. */
type Templated = [template: string, old: Item][];

/** Pairs the entities of one scene or template, wherever in it they have moved. */
function carryEntities(from: Item, to: Item, templated: Templated): void {
  const [old, fresh] = [new Set(entitiesIn(from, '', [])), new Set(entitiesIn(to, '', []))];
  const pair = (match: Entity | undefined, entity: Entity) => {
    if (!match || !old.delete(match)) return;
    carry(match.item, entity.item, Infinity, templated);
    const template = member(entity.item, 'template')?.text;
    if (template && template !== member(match.item, 'template')?.text) templated.push([template, match.item]);
    fresh.delete(entity);
  };
  const inOrder = [...old];
  for (const entity of fresh) pair(inOrder[entity.item.origin ?? -1], entity);
  for (let rank = 0; rank < KEYS; rank++) {
    const waiting = new Map<string | undefined, Entity[]>();
    for (const entity of [...old].reverse()) {
      const same = waiting.get(entity.keys[rank]) ?? [];
      waiting.set(entity.keys[rank], same);
      same.push(entity);
    }
    waiting.delete(undefined);
    for (const entity of fresh) pair(waiting.get(entity.keys[rank])?.pop(), entity);
  }
}

/** The top, the document, its scenes or templates, and then one of them. */
const SCOPE_DEPTH = 3;

/** Takes the comments from `from`, so that none is written twice. */
function carry(from: Item, to: Item, depth: number, templated: Templated): void {
  if (from.comments) {
    const { before = [], opening = [], closing = [] } = from.comments;
    // A value that has lost its brackets keeps what was written in them.
    to.comments = to.items ? from.comments : { ...from.comments, before: [...before, ...opening, ...closing] };
    delete from.comments;
  }
  if (depth === SCOPE_DEPTH) carryEntities(from, to, templated);
  if (to.tall && holdsNodes(to)) return;
  const old = new Map(from.items?.map((item, index) => [item.key ?? index, item]));
  for (const [index, item] of to.items?.entries() ?? []) {
    // A scene that has been renamed keeps its place.
    const there = depth === SCOPE_DEPTH - 1 ? from.items?.[index] : undefined;
    const match = old.get(item.key ?? index) ?? (there && !member(to, there.key ?? '') ? there : undefined);
    if (match) carry(match, item, depth + 1, templated);
  }
}

export function carryComments(previousText: string, top: Item): void {
  if (!/\/[/*]/.test(previousText)) return;
  try {
    const previous = readItems(previousText.replace(/\r\n?/g, '\n'));
    if (!previous) return;
    const templated: Templated = [];
    carry(previous, top, 0, templated);
    // What an entity has not kept, it has given to the template that was made of it.
    const templates = top.items?.[0] && member(top.items[0], 'templates')?.items;
    for (const [name, old] of templated) {
      const template = templates?.find(({ key }) => literal(key) === name);
      if (template) carry(old, template, SCOPE_DEPTH, []);
    }
  } catch (thrown) {
    // A text that deep was never a scene file.
    if (!(thrown instanceof Fault)) throw thrown;
  }
}
