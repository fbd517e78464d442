// What references point at, and keeping them pointing there while the tree changes.
import type { ByName, Scene, SceneFile, SceneNode, Stored, StoredFields } from '../../../runtime/scenes/document';
import { catalogueOf } from '../../../runtime/scenes/catalogue';
import { kindOf, type Description } from '../../ui/values/kinds';
import type { NodeKey } from '../types';
import { holdsEntities, kindOfField, type Group } from './fields';
import {
  childrenOf,
  editNodes,
  insert,
  keyed,
  keyOfNode,
  layersOf,
  lineage,
  nameOf,
  namer,
  placeIn,
  placesOf,
} from './nodes';

/** A node, or an entity that a prefab, template or hook made below it: each step is a name, or a child's index. */
export interface Target {
  readonly key: NodeKey;
  readonly below: readonly (string | number)[];
}

type Respell = (reference: string) => string | null;

/** Finds targets in one state of a scene. */
function directory(file: SceneFile, scene: Scene) {
  const places = placesOf(scene);
  const ids = new Map<string, NodeKey>();
  const named = new Map<string, NodeKey[]>();
  for (const { key, node, parent } of places.values()) {
    if (node.id !== undefined) ids.set(node.id, key);
    const name = nameOf(file, node);
    if (name === undefined) continue;
    const entry = `${parent}/${name}`;
    if (!named.get(entry)?.push(key)) named.set(entry, [key]);
  }

  /** Whether the parent's template also makes a child of this name. */
  const hasDouble = (key: NodeKey, name: string) => {
    const { node, parent } = placeIn(scene, key);
    const templates =
      parent === null || node.existing !== undefined ? [] : layersOf(file, placeIn(scene, parent).node).slice(1);
    return templates.some(({ children }) => children?.some((child) => nameOf(file, child) === name));
  };

  /** `sure` is false if a name on the way is that of several siblings. */
  const resolve = (from: NodeKey | null, reference: string): (Target & { sure: boolean }) | null => {
    if (reference.startsWith('#')) {
      const key = ids.get(reference.slice(1));
      return key === undefined ? null : { key, below: [], sure: true };
    }
    const steps = reference.split('/');
    const below: string[] = [];
    let key = steps[0] === '.' || steps[0] === '..' ? from : null;
    let sure = true;
    for (const step of steps) {
      if (step === '.') continue;
      const [child, twin] = below.length > 0 ? [] : (named.get(`${key}/${step}`) ?? []);
      if (step === '..') key = below.pop() === undefined ? (places.get(key ?? 0)?.parent ?? null) : key;
      else if (child === undefined) below.push(step);
      else key = child;
      sure &&= twin === undefined && (child === undefined || !hasDouble(child, step));
    }
    return key === null ? null : { key, below, sure };
  };
  const leadsTo = (from: NodeKey | null, reference: string, { key, below }: Target) => {
    const found = resolve(from, reference);
    return found?.sure === true && found.key === key && JSON.stringify(found.below) === JSON.stringify(below);
  };
  return { ids, resolve, leadsTo };
}

/**
 * Spells references to a scene's nodes: by the id that a node has, or else by its path, or else by a new id.
 * `finish()` adds those ids to a scene that has the same nodes.
 */
export function speller(file: SceneFile, scene: Scene) {
  const { ids, leadsTo } = directory(file, scene);
  const freshId = namer(ids.keys(), '-');
  const given = new Map<string, { readonly target: Target; readonly id: string }>();
  return {
    leadsTo,
    spell: (target: Target): string => {
      const { node } = placeIn(scene, target.key);
      if (node.id !== undefined && target.below.length === 0) return `#${node.id}`;
      const names = lineage(placesOf(scene), target.key).map((place) => nameOf(file, place.node));
      const path = [...names.reverse(), ...target.below].join('/');
      if (!/^[.#]/.test(path) && leadsTo(null, path, target)) return path;
      const entry = JSON.stringify([target.key, target.below]);
      const word = (node.template ?? node.prefab ?? 'entity').toLowerCase().replace(/\W/g, '') || 'entity';
      const id = given.get(entry)?.id ?? freshId(word);
      given.set(entry, { target, id });
      return `#${id}`;
    },
    finish: (edited: Scene): Scene => {
      const idOf = new Map<NodeKey, string>();
      for (const { target, id } of given.values()) {
        let { key } = target;
        for (const existing of target.below) {
          const known = childrenOf(edited, key).find((child) => child.existing === existing);
          const child = known ?? keyed({ existing });
          if (!known) edited = insert(edited, [child], key);
          key = keyOfNode(child);
        }
        idOf.set(key, id);
      }
      return editNodes(edited, idOf.keys(), (node, key) => ({ ...node, id: idOf.get(key) ?? '' }));
    },
  };
}

/** Gives the same record if nothing in it changed. */
function mapRecord<Item>(record: ByName<Item>, change: (item: Item, name: string) => Item): ByName<Item> {
  const entries = Object.entries(record).map(([name, item]) => [name, change(item, name)] as const);
  return entries.every(([name, item]) => item === record[name]) ? record : Object.fromEntries(entries);
}

function respellValue(description: Description, kindName: string | undefined, value: Stored, respell: Respell): Stored {
  if (value === null || kindName === undefined || !holdsEntities(description, kindName)) return value;
  const { form, element, fields = [] } = kindOf(description, kindName);
  if (form === 'entity') return respell(value as string);
  if (form === 'nullable') return respellValue(description, element, value, respell);
  const kindOfPart = (name: string) => element ?? fields.find((field) => field.name === name)?.kind;
  const parts = mapRecord(value as StoredFields, (part, name) =>
    respellValue(description, kindOfPart(name), part, respell),
  );
  return parts !== value && form === 'array' ? Object.values(parts) : parts;
}

function respellGroup<Holder extends Scene & SceneNode>(
  description: Description,
  holder: Holder,
  group: Group,
  respell: Respell,
): Holder {
  const before = holder[group];
  if (!before) return holder;
  const after = mapRecord(before, (values, owner) =>
    mapRecord(values, (value, name) =>
      respellValue(description, kindOfField(description, group, owner, name), value, respell),
    ),
  );
  return after === before ? holder : { ...holder, [group]: after };
}

/** A pair whose target has gone goes too. */
function respellPairs(description: Description, node: SceneNode, respell: Respell): SceneNode {
  if (!node.relations) return node;
  const relations = mapRecord(node.relations, (pairs, relation) => {
    const members = catalogueOf(description).relations.get(relation);
    const after = pairs.map((pair) =>
      mapRecord(pair, (value, name) => respellValue(description, members?.get(name)?.kind, value, respell)),
    );
    return after.every((pair, at) => pair === pairs[at]) ? pairs : after.filter(({ target }) => target !== null);
  });
  return relations === node.relations ? node : { ...node, relations };
}

/**
 * Makes each reference of `after` point where it did in `before`, and clears those whose target has gone. `originals`
 * gives the node that each copy was made from: a reference from one copy to the original of another follows the copy.
 */
export function relink(
  description: Description,
  file: SceneFile,
  before: Scene,
  after: Scene,
  originals: ReadonlyMap<NodeKey, NodeKey> = new Map(),
): Scene {
  const { resolve } = directory(file, before);
  const { leadsTo, spell, finish } = speller(file, after);
  const places = placesOf(after);
  const copies = new Map([...originals].map(([copy, original]) => [original, copy]));

  const respellFrom = (from: NodeKey | null) => (reference: string) => {
    const original = originals.get(from ?? 0);
    const found = resolve(original ?? from, reference);
    if (!found) return reference;
    let target: Target = { ...found, key: (original && copies.get(found.key)) ?? found.key };
    // The entity of an `existing` node outlives that node.
    while (!places.has(target.key)) {
      const { node, parent } = placeIn(before, target.key);
      if (node.existing === undefined || parent === null) return null;
      target = { key: parent, below: [node.existing, ...target.below] };
    }
    return leadsTo(from, reference, target) ? reference : spell(target);
  };
  const respellNode = (node: SceneNode, key: NodeKey) => {
    const respell = respellFrom(key);
    const related = respellPairs(description, node, respell);
    return respellGroup(description, respellGroup(description, related, 'components', respell), 'behaviours', respell);
  };

  const changed = [...places.values()].filter(({ node, key }) => respellNode(node, key) !== node).map(({ key }) => key);
  return finish(respellGroup(description, editNodes(after, changed, respellNode), 'systems', respellFrom(null)));
}
