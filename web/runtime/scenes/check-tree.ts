// The checks that need a scene with its templates expanded: shapes, existing children, and paths.
import { show } from '../../protocol/errors';
import type { Description } from '../../protocol/description';
import type { Component } from './catalogue';
import type { Outline, Reference } from './check-nodes';
import { Fault, inside, stepsOf, unknown, type Place } from './fault';

/** An entity as the file would make it, or the scene that holds the roots. */
export class Instance {
  readonly parent: Instance | null;
  readonly children: Instance[] = [];
  /** Its templates' nodes, and then its own. */
  readonly layers: Outline[] = [];
  name: string | undefined;
  prefab: Component | undefined;
  /** The game makes it, so only the world knows its shape. */
  foreign = false;
  /** The game may give it children that the file does not show. */
  fertile = false;
  #named: Map<string, Instance | null> | undefined;

  constructor(parent: Instance | null) {
    this.parent = parent;
  }

  /** Null for a name that several have. */
  get named(): ReadonlyMap<string, Instance | null> {
    if (!this.#named) {
      this.#named = new Map();
      for (const child of this.children) {
        if (child.name !== undefined) this.#named.set(child.name, this.#named.has(child.name) ? null : child);
      }
    }
    return this.#named;
  }

  childrenChanged(): void {
    this.#named = undefined;
  }
}

function checkShape({ prefab, foreign }: Instance, { place, components }: Outline): void {
  for (const { name, prefab: isPrefab } of foreign ? [] : components) {
    if (prefab?.brings.has(name) || (!isPrefab && prefab?.open !== false)) continue;
    const here = inside(inside(place, 'components'), name);
    if (isPrefab || !prefab) throw new Fault(here, `${name} is a prefab, and not this entity's`);
    throw unknown(here, `the prefab ${prefab.name} is sealed, and has no component`, name, prefab.brings);
  }
}

function findExisting(parent: Instance, which: string | number, place: Place): Instance {
  // The game's children come first, and nothing says how many they are.
  const byIndex = (index: number) => (parent.fertile ? undefined : parent.children[index]);
  const found = typeof which === 'string' ? parent.named.get(which) : byIndex(which);
  if (found) return found;
  if (found === null) throw new Fault(place, `several children are named ${show(which)}, so give an index`);
  if (parent.fertile) return Object.assign(new Instance(parent), { foreign: true, fertile: true });
  if (typeof which === 'string') throw unknown(place, 'its parent comes with no child', which, parent.named.keys());
  throw new Fault(place, `its parent comes with only ${String(parent.children.length)} children`);
}

export class Expansion {
  readonly #templates: ReadonlyMap<string, Outline>;
  readonly #referring = new Set<Instance>();
  readonly #allFertile: boolean;

  /** The templates must be free of cycles, and within the limits. */
  constructor({ systems }: Description, templates: ReadonlyMap<string, Outline>) {
    this.#allFertile = systems.some(({ onSpawn }) => onSpawn);
    this.#templates = templates;
  }

  /** Gives `parent` these children. */
  grow(parent: Instance, nodes: readonly Outline[]): void {
    const taken = new Set<Instance | string | number>();
    const children = nodes.map((node) => {
      if (node.existing === undefined) return [new Instance(parent), node] as const;
      const place = inside(node.place, 'existing');
      const child = findExisting(parent, node.existing, place);
      if (taken.has(child) || taken.has(node.existing)) throw new Fault(place, 'this child is listed twice');
      taken.add(child).add(node.existing);
      return [child, node] as const;
    });
    for (const [child, node] of children) {
      if (node.existing === undefined) parent.children.push(child);
      this.#apply(child, node);
    }
    parent.childrenChanged();
  }

  #apply(instance: Instance, node: Outline): void {
    const template = node.template === undefined ? undefined : this.#templates.get(node.template);
    if (template) this.#apply(instance, template);
    instance.name = node.name ?? instance.name;
    instance.prefab ??= node.prefab;
    instance.fertile ||=
      this.#allFertile || node.hasBehaviours || node.prefab?.fertile === true || node.components.some((c) => c.fertile);
    checkShape(instance, node);
    if (node.references.length > 0 || node.relations.length > 0) {
      instance.layers.push(node);
      this.#referring.add(instance);
    }
    if (node.children.length > 0) this.grow(instance, node.children);
  }

  /** Follows each path that no later layer replaces. `scene` is null for a template, which may be put anywhere. */
  checkPaths(scene: Instance | null): void {
    for (const instance of this.#referring) {
      const { layers } = instance;
      const references = layers.length === 1 ? layers[0]?.references : lastOfEach(layers);
      for (const reference of references ?? []) checkPath(scene, instance, reference);
    }
  }
}

function lastOfEach(layers: readonly Outline[]): Iterable<Reference> {
  const bySlot = new Map<string, Reference>();
  for (const { place, references, relations } of layers) {
    for (const slot of bySlot.keys()) {
      if (relations.some((name) => slot.startsWith(`relations.${name}.`))) bySlot.delete(slot);
    }
    const depth = stepsOf(place).length;
    for (const reference of references) bySlot.set(stepsOf(reference.place).slice(depth).join('.'), reference);
  }
  return bySlot.values();
}

export function checkPath(scene: Instance | null, from: Instance, { text, place }: Reference): void {
  if (text === null || text.startsWith('#')) return;
  const steps = text.split('/');
  if (steps.includes('')) throw new Fault(place, `the path ${show(text)} has an empty name in it`);
  let here = steps[0] === '.' || steps[0] === '..' ? from : scene;
  for (const step of steps) {
    if (!here || (!scene && !here.parent)) return;
    if (step === '.') continue;
    const next: Instance | null | undefined = step === '..' ? here.parent : here.named.get(step);
    if (next) here = next;
    else if (step === '..') throw new Fault(place, `the path ${show(text)} climbs out of the scene`);
    else if (next === null) {
      throw new Fault(place, `the path ${show(text)} is ambiguous: several are named ${show(step)}, so use an "id"`);
    } else if (here.fertile) return;
    else throw unknown(place, `the path ${show(text)} finds nothing named`, step, here.named.keys());
  }
  if (scene && here === scene) throw new Fault(place, `the path ${show(text)} ends at the scene, not at an entity`);
}
