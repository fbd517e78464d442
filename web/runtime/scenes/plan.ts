// From a checked file to the plans that the simulation instantiates. native/runtime/scenes/plans.h has their grammar.
import { at } from '../../protocol/codec/schema';
import {
  stoa_asset_type,
  STOA_EXISTING_BY_NAME,
  STOA_EXISTING_BY_PLACE,
  STOA_FROM_NOTHING,
  STOA_FROM_PREFAB,
  STOA_MAX_ENTITIES,
  STOA_SPAWNED_FROM_NOTHING,
  STOA_SPAWNED_FROM_PREFAB,
} from '../../protocol/constants';
import type { Description } from '../../protocol/description';
import { catalogueOf, type Catalogue, type Members } from './catalogue';
import { ASSET_NUMBERS } from './check-assets';
import type { Scene, SceneAsset, SceneFile, Stored, StoredFields } from './document';
import { PlanTree, type Ids, type PlanNode } from './plan-tree';
import { PlanWriter } from './plan-writer';
import { readValue, type Reading } from './stored';

/** No entity has this many children, so a larger place is as wrong as this one. */
const LAST_PLACE = STOA_MAX_ENTITIES - 1;

/** What one layer says of a value. */
interface Given {
  readonly value: Stored;
  readonly ids: Ids;
}

/** Gathers, for each name, what the layers say of it. */
function byKey(layers: readonly { readonly value: Stored | undefined; readonly ids: Ids }[]): Map<string, Given[]> {
  const gathered = new Map<string, Given[]>();
  for (const { value: values, ids } of layers) {
    for (const [key, value] of Object.entries((values ?? {}) as StoredFields)) {
      if (!gathered.get(key)?.push({ value, ids })) gathered.set(key, [{ value, ids }]);
    }
  }
  return gathered;
}

const indexByName = (names: Iterable<string>) => new Map(Array.from(names, (name, index) => [name, index]));

function found<Item>(items: ReadonlyMap<string, Item>, name: string): Item {
  const item = items.get(name);
  if (item === undefined) throw new RangeError(`A scene file with ${name} in it was not checked.`);
  return item;
}

class Compiler {
  readonly #catalogue: Catalogue;
  readonly #tree: PlanTree;
  readonly #reading: Reading;
  readonly #indices = new Map<object, Map<string, number>>();
  readonly #pairs = new PlanWriter();
  #pairCount = 0;
  #out = new PlanWriter();
  /** Where relative paths begin. */
  #from: PlanNode;

  constructor(catalogue: Catalogue, tree: PlanTree) {
    this.#catalogue = catalogue;
    this.#tree = tree;
    this.#from = tree.root;
    this.#reading = { catalogue, count: 0, resolve: () => null };
  }

  // Paths can add nodes, so the count and the nodes are written after all that may hold one.
  compile(listedCount: number, { systems, time }: Scene = {}): Uint8Array {
    const { nodes, ids } = this.#tree;
    this.#options(this.#catalogue.systems, byKey([{ value: systems, ids }]));
    const [tail, body, plan] = [this.#out, new PlanWriter(), new PlanWriter()];
    for (const node of nodes) {
      this.#out = body;
      this.#node(node);
      this.#out = this.#pairs;
      this.#relations(node);
    }
    plan.number(listedCount);
    plan.number(nodes.length);
    plan.append(body.bytes);
    plan.append(tail.bytes);
    if (time !== undefined) {
      plan.number(1);
      plan.number(Math.round(time * this.#catalogue.description.stepsPerSecond));
    }
    if (this.#pairCount > 0) {
      plan.number(2);
      plan.number(this.#pairCount);
      plan.append(this.#pairs.bytes);
    }
    return plan.bytes;
  }

  #indexIn(names: ReadonlyMap<string, unknown> | readonly string[], name: string): number {
    let indices = this.#indices.get(names);
    if (!indices) this.#indices.set(names, (indices = indexByName('size' in names ? names.keys() : names)));
    return found(indices, name);
  }

  #node(node: PlanNode): void {
    const { components, behaviours } = this.#catalogue;
    const { parent, existing, prefab, layers } = node;
    const out = this.#out;
    this.#from = node;
    out.number((parent?.index ?? -1) + 1);
    if (typeof existing === 'string') {
      out.number(STOA_EXISTING_BY_NAME);
      out.text(existing);
    } else if (existing !== undefined) {
      out.number(STOA_EXISTING_BY_PLACE);
      out.number(Math.min(existing, LAST_PLACE));
    } else {
      const spawned = layers.some(({ source }) => source.spawned);
      if (prefab === undefined) out.number(spawned ? STOA_SPAWNED_FROM_NOTHING : STOA_FROM_NOTHING);
      else out.number(spawned ? STOA_SPAWNED_FROM_PREFAB : STOA_FROM_PREFAB);
      if (prefab !== undefined) out.number(this.#indexIn(components, prefab));
    }
    out.text(node.name ?? '');
    out.number(node.listed + 1);
    const given = byKey(layers.map(({ source, ids }) => ({ value: source.components, ids })));
    out.number(given.size);
    for (const [name, columns] of given) {
      out.number(this.#indexIn(components, name));
      this.#members(found(components, name).columns, columns);
    }
    this.#options(behaviours, byKey(layers.map(({ source, ids }) => ({ value: source.behaviours, ids }))));
  }

  #relations(node: PlanNode): void {
    const { components } = this.#catalogue;
    for (const [name, lists] of byKey(node.layers.map(({ source, ids }) => ({ value: source.relations, ids })))) {
      const { value: pairs, ids } = at(lists, lists.length - 1);
      for (const { target: reference, ...value } of pairs as StoredFields[]) {
        const target = this.#tree.resolve(reference as string, node, ids);
        if (!target) continue;
        this.#pairCount++;
        for (const number of [node.index, this.#indexIn(components, name), target.index]) this.#out.number(number);
        this.#members(found(components, name).columns, [{ value, ids }]);
      }
    }
  }

  #options(declared: ReadonlyMap<string, Members>, given: ReadonlyMap<string, Given[]>): void {
    this.#out.number(given.size);
    for (const [name, options] of given) {
      const members = found(declared, name);
      this.#out.number(this.#indexIn(declared, name));
      this.#out.number(Number(members.size > 0));
      if (members.size > 0) this.#members(members, options);
    }
  }

  #members(members: Members, layers: readonly Given[]): void {
    const given = byKey(layers);
    this.#out.number(given.size);
    for (const [name, values] of given) {
      this.#out.number(this.#indexIn(members, name));
      this.#value(found(members, name).kind, values);
    }
  }

  #value(kind: string, layers: readonly Given[]): void {
    const { form, size, element = '', length = 0, names = [] } = this.#catalogue.kind(kind);
    const { value, ids } = at(layers, layers.length - 1);
    const out = this.#out;
    if (form === 'struct') {
      this.#members(this.#catalogue.fields(kind), layers);
    } else if (form === 'array') {
      out.number(length);
      for (let index = 0; index < length; index++) {
        const items = layers.map((layer) => ({ value: at(layer.value as Stored[], index), ids: layer.ids }));
        this.#value(element, items);
      }
    } else if (form === 'nullable') {
      out.number(Number(value !== null));
      if (value !== null) this.#value(element, layers.slice(layers.map((each) => each.value).lastIndexOf(null) + 1));
    } else if (form === 'entity') {
      const target = value === null ? undefined : this.#tree.resolve(value as string, this.#from, ids);
      out.number((target?.index ?? -1) + 1);
    } else if (form === 'string') {
      out.text(value as string);
    } else if (form === 'enum' || form === 'table') {
      out.integer(size, this.#indexIn(names, value as string));
    } else if (form === 'float') {
      out.float(size, Number(value));
    } else {
      const plain = readValue(this.#reading, kind, value, null) as boolean | number | bigint;
      out.integer(size, typeof plain === 'boolean' ? Number(plain) : plain);
    }
  }
}

/** The description must have the file's assets in it. */
export function planScene(description: Description, file: SceneFile, scene: Scene): Uint8Array {
  const catalogue = catalogueOf(description);
  const tree = new PlanTree(catalogue, file, scene.entities ?? [], true);
  return new Compiler(catalogue, tree).compile(tree.listedCount, scene);
}

export function planTemplate(description: Description, file: SceneFile, template: string): Uint8Array {
  const catalogue = catalogueOf(description);
  return new Compiler(catalogue, new PlanTree(catalogue, file, [{ template }], false)).compile(1);
}

/** What define_asset() in native/runtime/scenes/scene_files.c reads. */
export function planAsset(asset: SceneAsset): Uint8Array {
  const out = new PlanWriter();
  out.number(stoa_asset_type[asset.type]);
  for (const key of ASSET_NUMBERS) out.number(asset[key] ?? 0);
  out.text(asset.file);
  out.number(asset.frames?.length ?? 0);
  for (const frame of asset.frames ?? []) out.text(frame);
  return out.bytes;
}
