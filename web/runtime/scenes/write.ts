// Writing a scene file, in an order and a layout that depend only on what it says.
import type { Description } from '../../protocol/description';
import { catalogueOf, type Catalogue, type Members } from './catalogue';
import { ASSET_KEYS } from './check-assets';
import { FILE_KEYS, SCENE_KEYS } from './check-file';
import { NODE_KEYS } from './check-nodes';
import { carryComments } from './comments';
import type { SceneFile, SceneNode } from './document';
import { Fault } from './fault';
import { literal, print, type Item } from './layout';
import { readValue, toStored } from './stored';
import { withoutMark } from './text';

type Arrange = (value: unknown, key: string) => Item;

function plain(value: unknown): Item {
  if (typeof value !== 'object' || value === null) return { text: literal(value) };
  return Array.isArray(value) ? { text: '[', items: value.map(plain) } : object(value, [], plain);
}

/** Keys that `order` lacks come last, as they are. */
function object(value: unknown, order: Iterable<string> | 'sorted', arrange: Arrange, tall = false): Item {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return plain(value);
  const values = new Map<string, unknown>(Object.entries(value));
  const keys = order === 'sorted' ? [...values.keys()].sort() : new Set([...order, ...values.keys()]);
  const items = [];
  for (const key of keys) {
    if (values.get(key) !== undefined) items.push(Object.assign(arrange(values.get(key), key), { key }));
  }
  return { text: '{', items, tall };
}

function storedValue(catalogue: Catalogue, kind: string | undefined, value: unknown): Item {
  if (kind === undefined) return plain(value);
  const { form, element } = catalogue.kind(kind);
  if (form === 'struct') return fields(catalogue, catalogue.fields(kind), value);
  if (form === 'nullable') return storedValue(catalogue, element, value);
  if (form === 'array' && Array.isArray(value)) {
    return { text: '[', items: value.map((item) => storedValue(catalogue, element, item)) };
  }
  if (value === null || (form !== 'float' && form !== 'color' && form !== 'int' && form !== 'uint'))
    return plain(value);
  try {
    const read = readValue({ catalogue, count: 0, resolve: () => null }, kind, value, null);
    return plain(toStored(catalogue.description, kind, read));
  } catch (thrown) {
    if (thrown instanceof Fault) return plain(value);
    throw thrown;
  }
}

function fields(catalogue: Catalogue, members: Members | undefined, values: unknown): Item {
  return object(values, members?.keys() ?? [], (value, key) => storedValue(catalogue, members?.get(key)?.kind, value));
}

/** A node's place among those of its scene in the previous text, parents first, if that is known. */
type OriginOf = (node: SceneNode) => number | undefined;

function arrangeFile(catalogue: Catalogue, file: SceneFile, originOf?: OriginOf): Item {
  const parts = (table: Record<string, (value: unknown) => Item>): Arrange => {
    const arrangers = new Map(Object.entries(table));
    return (value, key) => (arrangers.get(key) ?? plain)(value);
  };
  // Behaviours and systems run in the order that they are listed in, so that is kept.
  const options = (declared: ReadonlyMap<string, Members>) => (all: unknown) =>
    object(all, [], (values, name) => fields(catalogue, declared.get(name), values));
  const nodes = (list: unknown): Item =>
    Array.isArray(list)
      ? {
          text: '[',
          items: list.map((each: SceneNode) => Object.assign(node(each), { origin: originOf?.(each) })),
          tall: true,
        }
      : plain(list);
  const nodeParts = parts({
    components: (all) =>
      object(all, 'sorted', (values, name) => fields(catalogue, catalogue.components.get(name)?.columns, values)),
    relations: (all) =>
      object(all, [], (pairs, name) =>
        Array.isArray(pairs)
          ? { text: '[', items: pairs.map((pair) => fields(catalogue, catalogue.relations.get(name), pair)) }
          : plain(pairs),
      ),
    behaviours: options(catalogue.behaviours),
    children: nodes,
  });
  const node = (value: unknown) => object(value, NODE_KEYS, nodeParts);
  const sceneParts = parts({ systems: options(catalogue.systems), entities: nodes });
  const fileParts = parts({
    assets: (all) => object(all, 'sorted', (asset) => object(asset, ASSET_KEYS, plain), true),
    templates: (all) => object(all, 'sorted', node, true),
    scenes: (all) => object(all, [], (scene) => object(scene, SCENE_KEYS, sceneParts, true), true),
  });
  return object(file, FILE_KEYS, fileParts, true);
}

/**
 * The file's text. Given the text that it replaces, that one's line ends are kept, and its comments on whatever is
 * still there. Nothing is checked: what the game does not know is written as it is, so that no work is lost.
 */
export function writeSceneFile(
  file: SceneFile,
  description: Description,
  previousText = '',
  originOf?: OriginOf,
): string {
  const top: Item = { text: '[', items: [arrangeFile(catalogueOf(description), file, originOf)] };
  carryComments(withoutMark(previousText), top);
  const text = print(top);
  return /^[^\n]*\r\n/.test(previousText) ? text.replaceAll('\n', '\r\n') : text;
}
