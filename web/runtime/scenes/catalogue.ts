// What a game declares, by name.
import { at } from '../../protocol/codec/schema';
import { unknownName } from '../../protocol/errors';
import type { ComponentDescription, Description, KindDescription } from '../../protocol/description';

export interface Member {
  readonly name: string;
  readonly kind: string;
  readonly derived?: boolean;
}

/** The columns of a component or the fields of a struct, in their declared order. */
export type Members = ReadonlyMap<string, Member>;

export interface Component extends Omit<ComponentDescription, 'columns'> {
  readonly columns: Members;
  /** Itself, and all that it brings. */
  readonly brings: ReadonlySet<string>;
  /** Whether it has a mount hook that may write columns or make children. */
  readonly hooked: boolean;
  /** Whether an entity that has it may come with children. */
  readonly fertile: boolean;
}

export interface Catalogue {
  readonly description: Description;
  readonly components: ReadonlyMap<string, Component>;
  readonly prefabs: ReadonlyMap<string, Component>;
  /** The columns that a file may give a pair, with `target` first. */
  readonly relations: ReadonlyMap<string, Members>;
  /** Their options. */
  readonly behaviours: ReadonlyMap<string, Members>;
  /** Their states. */
  readonly systems: ReadonlyMap<string, Members>;
  kind(name: string): KindDescription;
  fields(kind: string): Members;
}

/** The engine's own, whose mount hooks only take note of the entity. */
const PASSIVE_HOOKS = ['RigidBody', 'Collider', 'Joint', 'TileChunk'];

const byName = <Item extends { name: string }>(items: readonly Item[]) =>
  new Map(items.map((item) => [item.name, item]));

function build(description: Description): Catalogue {
  const kinds = new Map(Object.entries(description.kinds));
  const structs = new Map([...kinds].map(([name, kind]) => [name, byName(kind.fields ?? [])]));
  const fields = (kind?: string | null): Members => structs.get(kind ?? '') ?? new Map();
  const hooked = ({ name, mounts = false, instanceOf }: ComponentDescription) =>
    mounts && !PASSIVE_HOOKS.includes(description.components[instanceOf ?? -1]?.name ?? name);
  const components = description.components.map((component): Component => {
    const parts = new Set([component]);
    for (const part of parts) for (const index of part.has) parts.add(at(description.components, index));
    return {
      ...component,
      columns: byName(component.columns.map((index) => at(description.columns, index))),
      brings: new Set([...parts].map(({ name }) => name)),
      hooked: hooked(component),
      fertile: [...parts].some((part) => hooked(part) || part.children === true),
    };
  });
  const pairMembers = ({ columns }: ComponentDescription) => {
    const all = columns.map((index) => at(description.columns, index));
    return byName([...all.filter(({ name }) => name === 'target'), ...all.filter(({ fixed }) => !fixed)]);
  };
  const stateOf = (system: string) =>
    description.states.find(({ owner, ownerName }) => owner === 'system' && ownerName === system)?.kind;
  return {
    description,
    components: byName(components),
    prefabs: byName(components.filter(({ prefab, relation }) => prefab && !relation)),
    relations: new Map(
      description.components.filter(({ relation }) => relation).map((each) => [each.name, pairMembers(each)]),
    ),
    behaviours: new Map(description.behaviours.map(({ name, options }) => [name, fields(options)])),
    systems: new Map(description.systems.map(({ name }) => [name, fields(stateOf(name))])),
    fields,
    kind(name) {
      const kind = kinds.get(name);
      if (!kind) throw unknownName('The game has no kind', name, kinds.keys());
      return kind;
    },
  };
}

const catalogues = new WeakMap<Description, Catalogue>();

export function catalogueOf(description: Description): Catalogue {
  const catalogue = catalogues.get(description) ?? build(description);
  catalogues.set(description, catalogue);
  return catalogue;
}
