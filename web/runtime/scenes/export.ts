// A live scene as a file.
import { coded, show } from '../../protocol/errors';
import type { BehaviourInfo, EntityInfo, SnapshotReader } from '../../protocol/inspect-types';
import type { Origin } from '../../protocol/snapshot/entities';
import type { Description } from '../../protocol/description';
import { catalogueOf, type Catalogue, type Members } from './catalogue';
import type { ByName, SceneAsset, SceneFile, SceneNode, StoredFields } from './document';
import { MAX_DEPTH, MAX_ENTITIES, VERSION } from './limits';
import { storedMembers, toStored } from './stored';

export interface ExportOptions {
  readonly origin: (entity: number) => Origin | null;
  /** Entities in the order of the file that they came from. Roots have none of their own, and others follow by number. */
  readonly order?: readonly number[];
  /** What the scene's mount hook spawned, and will again if the scene keeps its name. */
  readonly spawned?: readonly number[];
  /** The scene's name in the file, if not its own. */
  readonly name?: string | undefined;
  /** The assets that the file is to declare. */
  readonly assets?: ByName<SceneAsset>;
}

type Values = Record<string, unknown>;
type Draft = { -readonly [Key in keyof SceneNode]: SceneNode[Key] };

function same(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  return Object.entries(a).every(([key, value]) => same(value, (b as Values)[key]));
}

function once<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

class Exporter {
  readonly #reader: SnapshotReader;
  readonly #scene: number;
  readonly #given: ExportOptions;
  readonly #omitted: ReadonlySet<number>;
  readonly #description: Description;
  readonly #catalogue: Catalogue;
  readonly #behaviours = new Map<number, BehaviourInfo[]>();
  readonly #initial = new Map<string, Record<string, Values | undefined>>();
  readonly #nodes = new Map<number, Draft>();
  readonly #ids = new Map<number, string>();
  /** The last number that was put after each name, to make an id of it. */
  readonly #suffixes = new Map<string, number>();

  constructor(reader: SnapshotReader, scene: number, given: ExportOptions, omitted: ReadonlySet<number>) {
    this.#omitted = omitted;
    this.#reader = reader;
    this.#scene = scene;
    this.#given = given;
    this.#description = reader.description;
    this.#catalogue = catalogueOf(this.#description);
    for (const behaviour of reader.behaviours()) {
      this.#behaviours.set(behaviour.entity, [...(this.#behaviours.get(behaviour.entity) ?? []), behaviour]);
    }
  }

  systems(): ByName<StoredFields> {
    const reader = this.#reader;
    const states = reader.states().filter(({ owner, scene }) => owner === 'system' && scene === this.#scene);
    const own = reader
      .systems()
      .filter(({ name, scene }) => scene === this.#scene && this.#catalogue.systems.has(name));
    return Object.fromEntries(
      own.map(({ name }) => {
        const state = states.find(({ ownerName }) => ownerName === name);
        return [name, this.#options(state?.kind, state?.value, false)];
      }),
    );
  }

  entities(order: readonly number[]): SceneNode[] {
    // What has come under an omitted entity is not lost with it.
    const orphans = [...this.#omitted].flatMap((id) => this.#reader.entity(id)?.children ?? []);
    const tops = [...this.#reader.query({ scene: this.#scene, roots: true, sort: 'id' }), ...orphans];
    const all = new Set(tops.filter((id) => !this.#omitted.has(id)));
    const roots = this.#withMakersFirst([...new Set([...order.filter((id) => all.has(id)), ...all])]);
    const nodes = roots.flatMap((id) => this.#reader.entity(id) ?? []).map((root) => this.#node(root, 1));
    for (const [name, members] of this.#catalogue.relations) this.#addPairs(name, members);
    for (const [entity, id] of this.#ids) Object.assign(this.#nodes.get(entity) ?? {}, { id });
    return nodes;
  }

  /** Gives each node its pairs of one relation, but for those whose target is not in the file. */
  #addPairs(name: string, members: Members): void {
    const initial = this.#catalogue.components.get(name)?.hooked ? undefined : this.#reader.initialValues([name])[name];
    const lists = new Map<Draft, StoredFields[]>();
    for (const id of this.#reader.column(`${name}.order`, { scene: this.#scene, sort: `${name}.order` }).entities) {
      const values = this.#reader.entity(id)?.components[name] ?? {};
      const node = this.#nodes.get(values.source as number);
      if (!node || !this.#nodes.has(values.target as number)) continue;
      const pair = this.#changes(members, values, initial);
      if (!lists.get(node)?.push(pair)) lists.set(node, [pair]);
    }
    for (const [node, pairs] of lists) node.relations = { ...node.relations, [name]: pairs };
  }

  /** Whether loading will spawn it, from the hook of a system or of an entity that is in the file. */
  #isSpawned(id: number): boolean {
    const { made = false, serial = 0, maker = null } = this.#given.origin(id) ?? {};
    return made || (serial > 0 && (maker === null || this.#isInFile(maker)));
  }

  #isInFile(id: number): boolean {
    return this.#reader.summary(id)?.scene === this.#scene && !this.#omitted.has(id);
  }

  /** Puts each root that a hook spawned right after the tree that has its maker, where a load looks for it. */
  #withMakersFirst(roots: readonly number[]): number[] {
    const tops = new Set(roots);
    const topOf = (id: number | null): number | null =>
      id === null || tops.has(id) ? id : topOf(this.#reader.summary(id)?.parent ?? null);
    const serialOf = (id: number) => this.#given.origin(id)?.serial ?? 0;
    const spawned = new Set(roots.filter((id) => this.#isSpawned(id)).sort((a, b) => serialOf(a) - serialOf(b)));
    const followers = new Map<number | null, number[]>();
    for (const id of spawned) {
      const leader = topOf(this.#given.origin(id)?.maker ?? null);
      if (!followers.get(leader)?.push(id)) followers.set(leader, [id]);
    }
    const following = (id: number | null): number[] =>
      followers.get(id)?.flatMap((each) => [each, ...following(each)]) ?? [];
    const led = roots.flatMap((id) => (spawned.has(id) ? [] : [id, ...following(id)]));
    // The rest have their makers beneath them.
    return [...new Set([...following(null), ...led, ...roots])];
  }

  readonly #refer = (entity: number): string | null => {
    const target = this.#reader.summary(entity);
    if (!target || !this.#isInFile(entity)) return null;
    if (!this.#ids.has(entity)) {
      // A name that ends like a suffix loses that, so that no two ids are alike.
      const stem =
        (target.name ?? target.prefab ?? 'entity').replace(/-[-\d]*$/, '').replace(/^(.{40}).+/su, '$1') || 'entity';
      const count = (this.#suffixes.get(stem) ?? 0) + 1;
      this.#suffixes.set(stem, count);
      this.#ids.set(entity, count === 1 ? stem : `${stem}-${String(count)}`);
    }
    return `#${this.#ids.get(entity) ?? ''}`;
  };

  /** With no `initial`, all of them. */
  #changes(members: Members, values: Values, initial: Values | undefined): StoredFields {
    const changed = storedMembers(this.#description, members).filter(
      ({ name }) => !initial || !same(values[name], initial[name]),
    );
    return Object.fromEntries(
      changed.map(({ name, kind }) => [name, toStored(this.#description, kind, values[name], this.#refer)]),
    );
  }

  #options(kind: string | null | undefined, values: unknown, whole: boolean): StoredFields {
    if (!kind || !values) return {};
    const initial = whole ? undefined : (this.#reader.initialValue(kind) as Values);
    return this.#changes(this.#catalogue.fields(kind), values as Values, initial);
  }

  #components({ components, prefab }: EntityInfo, whole: boolean): [string, StoredFields][] {
    const names = Object.keys(components);
    const initial = once(this.#initial, names.join(), () => this.#reader.initialValues(names));
    const parts = names.flatMap((name) => this.#catalogue.components.get(name) ?? []);
    return parts.flatMap<[string, StoredFields]>(({ name, columns, hooked }) => {
      const changes = this.#changes(columns, components[name] ?? {}, whole || hooked ? undefined : initial[name]);
      const implied = name === prefab || parts.some((other) => other.name !== name && other.brings.has(name));
      return implied && Object.keys(changes).length === 0 ? [] : [[name, changes]];
    });
  }

  #node(entity: EntityInfo, depth: number): SceneNode {
    if (depth > MAX_DEPTH) throw coded('LIMIT', `A scene file can't nest entities more than ${String(MAX_DEPTH)} deep`);
    const { id, name, prefab } = entity;
    const node: Draft = {};
    this.#nodes.set(id, node);
    if (name !== null) node.name = name;
    if (prefab !== null) node.prefab = prefab;
    if (this.#isSpawned(id)) node.spawned = true;
    // Game code gave it its first values, and nothing says which, so even a default may be a change.
    const whole = node.spawned ?? this.#catalogue.prefabs.get(prefab ?? '')?.hooked === true;
    const components = this.#components(entity, whole);
    if (components.length > 0) node.components = Object.fromEntries(components);
    const behaviours = this.#behaviours.get(id)?.map(({ name, options }) => {
      const kind = this.#description.behaviours.find((each) => each.name === name)?.options;
      return [name, this.#options(kind, options, whole)] as const;
    });
    if (behaviours) node.behaviours = Object.fromEntries(behaviours);
    const children = entity.children.flatMap((each) =>
      this.#omitted.has(each) ? [] : (this.#reader.entity(each) ?? []),
    );
    if (children.length > 0) node.children = children.map((child) => this.#node(child, depth + 1));
    return node;
  }
}

/** `reader` must show one snapshot throughout. docs/scene-files.md says what a file can't hold. */
export function exportScene(reader: SnapshotReader, scene: number, options: ExportOptions): SceneFile {
  const load = reader.scenes().find(({ id }) => id === scene);
  if (!load) throw coded('STALE_SCENE', `Can't export the scene ${show(scene)}, which is not loaded`);
  if (reader.count({ scene }) > MAX_ENTITIES) {
    throw coded('LIMIT', `A scene file can't hold more than ${String(MAX_ENTITIES)} entities in a scene`);
  }
  const name = options.name ?? load.name ?? 'World';
  const exporter = new Exporter(reader, scene, options, new Set(name === load.name ? options.spawned : []));
  // The world's own systems are the game's, and run anyway.
  const systems = load.name === null ? {} : exporter.systems();
  const body = {
    // Its animations and timers hold readings of this clock.
    time: load.time,
    ...(Object.keys(systems).length > 0 && { systems }),
    entities: exporter.entities(options.order ?? []),
  };
  const { assets = {} } = options;
  return {
    version: VERSION,
    ...(Object.keys(assets).length > 0 && { assets }),
    scenes: { [name]: body },
  };
}
