// Checks each node as it is written, and outlines it for the checks that span nodes.
import { show } from '../../protocol/errors';
import type { Component, Members } from './catalogue';
import { Fault, inside, listAt, nameAt, objectAt, shapeAt, textAt, unknown, wrongValue, type Place } from './fault';
import { MAX_DEPTH, MAX_ENTITIES, MAX_VALUES } from './limits';
import { readFields, type Reading } from './stored';

export const NODE_KEYS = [
  'existing',
  'name',
  'id',
  'prefab',
  'template',
  'spawned',
  'components',
  'relations',
  'behaviours',
  'children',
];
const ROOT_KEYS = NODE_KEYS.slice(1);

export interface Reference {
  readonly text: string | null;
  readonly place: Place | null;
}

export interface Outline {
  readonly place: Place;
  readonly existing: string | number | undefined;
  readonly name: string | undefined;
  readonly prefab: Component | undefined;
  readonly template: string | undefined;
  readonly components: readonly Component[];
  /** Those whose pairs it lists, in place of its template's. */
  readonly relations: readonly string[];
  readonly hasBehaviours: boolean;
  readonly references: readonly Reference[];
  /** Its own, with one for itself. */
  readonly values: number;
  readonly children: readonly Outline[];
}

/** Reads one scene or template, in which ids are unique. */
export class Scope {
  readonly #reading: Reading;
  readonly #templates: ReadonlySet<string>;
  readonly #what: string;
  readonly #ids = new Set<string>();
  readonly #wanted: (Reference & { text: string })[] = [];
  #references: Reference[] = [];
  #entities = 0;

  /** `reading` counts across the whole file. */
  constructor(reading: Reading, templates: ReadonlySet<string>, what: 'scene' | 'template') {
    this.#reading = reading;
    this.#templates = templates;
    this.#what = what;
    reading.resolve = (text, place) => {
      this.#references.push({ text: text && textAt(place, text), place });
      if (text?.startsWith('#')) this.#wanted.push({ text: text.slice(1), place });
    };
  }

  /** Returns the references in their options. */
  systems(place: Place, value: unknown): readonly Reference[] {
    this.#references = [];
    this.#options(place, value, 'system', this.#reading.catalogue.systems);
    for (const { name, global } of this.#reading.catalogue.description.systems) {
      if (!global || !Object.hasOwn(value ?? {}, name)) continue;
      throw new Fault(
        inside(place, name),
        `${name} runs for the whole game; move it to .scene_systems to list it here`,
      );
    }
    return this.#references;
  }

  nodes(place: Place, value: unknown, depth: number): Outline[] {
    if (value === undefined) return [];
    return Array.from(listAt(place, value), (node, index) => this.node(inside(place, index), node, depth));
  }

  node(place: Place, value: unknown, depth: number): Outline {
    const reading = this.#reading;
    const before = reading.count++;
    checkCounts(place, { depth: depth + 1, entities: ++this.#entities, values: before });
    const node = shapeAt(place, value, 'an entity', NODE_KEYS);
    const word = (key: string) => (node[key] === undefined ? undefined : nameAt(inside(place, key), node[key]));
    const [name, id, prefab, template] = [word('name'), word('id'), word('prefab'), word('template')];
    const origins = ['existing', 'prefab', 'template'].filter((key) => node[key] !== undefined);
    if (origins.length > 1) throw new Fault(place, `it has both ${origins.slice(0, 2).map(show).join(' and ')}`);
    if (node.spawned !== undefined) this.#spawned(inside(place, 'spawned'), node.spawned, origins[0]);
    if (name !== undefined) withoutSlash(inside(place, 'name'), name);
    if (id !== undefined && this.#ids.size === this.#ids.add(id).size) {
      throw new Fault(inside(place, 'id'), `another entity of this ${this.#what} has the id ${show(id)}`);
    }
    if (template !== undefined && !this.#templates.has(template)) {
      throw unknown(inside(place, 'template'), 'the file has no template', template, this.#templates);
    }
    this.#references = [];
    this.#relations(inside(place, 'relations'), node.relations);
    return {
      place,
      existing: existingAt(inside(place, 'existing'), node.existing, depth),
      name,
      prefab: prefab === undefined ? undefined : this.#prefab(inside(place, 'prefab'), prefab),
      template,
      components: this.#components(inside(place, 'components'), node.components),
      relations: Object.keys(node.relations ?? {}),
      hasBehaviours: this.#options(
        inside(place, 'behaviours'),
        node.behaviours,
        'behaviour',
        reading.catalogue.behaviours,
      ),
      references: this.#references,
      values: reading.count - before,
      children: this.nodes(inside(place, 'children'), node.children, depth + 1),
    };
  }

  /** An id may be used before it is given, so this comes last. */
  checkIds(): void {
    const lost = this.#wanted.find(({ text }) => !this.#ids.has(text));
    if (lost) throw unknown(lost.place, `no entity of this ${this.#what} has the id`, lost.text, this.#ids);
  }

  #spawned(place: Place, value: unknown, origin: string | undefined): void {
    if (typeof value !== 'boolean') throw wrongValue(place, 'true or false', value);
    if (this.#what === 'template') throw new Fault(place, 'only an entity of a scene can be "spawned"');
    if (origin !== undefined && origin !== 'prefab')
      throw new Fault(place, `it has both "spawned" and ${show(origin)}`);
  }

  #prefab(place: Place, name: string): Component {
    const { prefabs, components } = this.#reading.catalogue;
    const prefab = prefabs.get(name);
    if (prefab) return prefab;
    if (this.#templates.has(name)) throw new Fault(place, `${show(name)} is a template, so its key is "template"`);
    refuseRelation(place, components.get(name));
    if (components.has(name)) throw new Fault(place, `${show(name)} is not a prefab, so it goes under "components"`);
    throw unknown(place, 'the game has no prefab', name, prefabs.keys());
  }

  #components(place: Place, value: unknown): Component[] {
    if (value === undefined) return [];
    const { components } = this.#reading.catalogue;
    return Object.entries(objectAt(place, value)).map(([name, columns]) => {
      const component = components.get(name);
      if (!component) throw unknown(inside(place, name), 'the game has no component', name, components.keys());
      refuseRelation(inside(place, name), component);
      readFields(this.#reading, `${name} has no column`, component.columns, columns, inside(place, name));
      return component;
    });
  }

  #relations(place: Place, value: unknown): void {
    const { relations, components } = this.#reading.catalogue;
    for (const [name, list] of Object.entries(value === undefined ? {} : objectAt(place, value))) {
      const [members, here] = [relations.get(name), inside(place, name)];
      if (!members) throw unknown(here, 'the game has no relation', name, relations.keys());
      const pairs = listAt(here, list);
      if (pairs.length > 1 && components.get(name)?.exclusive) {
        throw new Fault(here, `${name} is exclusive, so an entity has one target at most`);
      }
      for (const [index, pair] of pairs.entries()) {
        readFields(this.#reading, `${name} has no column`, members, pair, inside(here, index));
        if (!objectAt(here, pair).target) throw new Fault(inside(here, index), 'a pair needs a "target"');
      }
    }
  }

  #options(place: Place, value: unknown, sort: string, declared: ReadonlyMap<string, Members>): boolean {
    if (value === undefined) return false;
    const entries = Object.entries(objectAt(place, value));
    for (const [name, options] of entries) {
      const members = declared.get(name);
      if (!members) throw unknown(inside(place, name), `the game has no ${sort}`, name, declared.keys());
      readFields(this.#reading, `${name} has no option`, members, options, inside(place, name));
    }
    return entries.length > 0;
  }
}

function refuseRelation(place: Place, component: Component | undefined): void {
  if (component?.relation)
    throw new Fault(place, `${show(component.name)} is a relation, so it goes under "relations"`);
}

function withoutSlash(place: Place, name: string): string {
  if (name.includes('/')) throw new Fault(place, `${show(name)} has a slash, which is for paths`);
  return name;
}

function existingAt(place: Place, value: unknown, depth: number): string | number | undefined {
  if (value === undefined) return undefined;
  if (depth === 0) throw new Fault(place, `only a child can be "existing"; a root takes ${ROOT_KEYS.join(', ')}`);
  if (typeof value === 'string') return withoutSlash(place, nameAt(place, value));
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < MAX_ENTITIES) return value;
  throw wrongValue(place, "a child's name, or its index from 0", value);
}

export interface Counts {
  readonly depth: number;
  readonly entities: number;
  readonly values: number;
}

export function checkCounts(place: Place, { depth, entities, values }: Counts): void {
  const past = (cause: string) => new Fault(place, `with templates expanded, ${cause}`, 'LIMIT');
  if (depth > MAX_DEPTH) throw past(`entities are nested more than ${String(MAX_DEPTH)} deep`);
  if (entities > MAX_ENTITIES) throw past(`there are more than ${String(MAX_ENTITIES)} entities`);
  if (values > MAX_VALUES) throw past(`there are more than ${String(MAX_VALUES)} values`);
}
