// Relations, which link a source entity to any number of targets, and can be followed both ways. Each link is a pair:
// an entity whose prefab is the relation. When either end is destroyed, so is the pair.
import { COMPONENT_OPTIONS, declareComponent, type ComponentOptions } from './components';
import { infoOf } from './declarations';
import { entityOrNull, entityWithId, handleOf, type Entity } from './entity';
import { entity, f64 } from './kinds';
import { stoa_pair_cursor, STOA_TO_SOURCES, STOA_TO_TARGETS } from './native/abi';
import { checkOptions } from './native/errors';
import { allocate, c, running, scoped } from './native/memory';
import { valueList } from './parts';
import type { AnyComponent, Component, Fields, NoFields, Part } from './values';

/** What a relation may have besides its columns. */
export interface RelationOptions<Of extends Fields> extends ComponentOptions<Of> {
  /** A source has one target at most, and a new one takes the old one's place. */
  readonly exclusive?: boolean;
  /** Each end of a pair is the source and the target of the other. */
  readonly symmetric?: boolean;
  /** Destroying a target destroys its sources, and not only their pairs. */
  readonly destroySources?: boolean;
}

/** A relation. Only the engine writes the last three columns of a pair. `order` counts pairs as they are made. */
export type Relation<Of extends Fields = Fields> = Component<
  Of & { source: typeof entity; target: typeof entity; order: typeof f64 }
>;

/** Declares a relation: `relation('Owes', { coins: i32 })`. */
export function relation<Of extends Fields = NoFields>(
  name: string,
  columns?: Of,
  options: RelationOptions<NoInfer<Of>> = {},
): Relation<Of> {
  checkOptions(name, options, `${COMPONENT_OPTIONS} exclusive symmetric destroySources`);
  const { exclusive, symmetric, destroySources } = options;
  const members = {
    prefab: true,
    relation: c.stoa_relations.value,
    exclusive,
    symmetric,
    destroy_sources: destroySources,
  };
  const all = { ...columns, source: entity, target: entity, order: f64 };
  return declareComponent(name, all, options as ComponentOptions, members);
}

const addressOf = (of: Part) => infoOf(of, 'prefab').address;

/** Relates two entities, and returns their pair: `relate(ann, Owes({ coins: 3 }), bob)`. If that fails, it is dead. */
export function relate(source: Entity, by: Part, target: Entity): Entity {
  const pair = scoped((world) =>
    c.stoa_add_pair(world, handleOf(source), addressOf(by), handleOf(target), valueList([by])),
  );
  return entityWithId(Number(pair));
}

/** Destroys the pair of two entities, if they have one. `entity.remove()` destroys all of a source's. */
export function unrelate(source: Entity, by: AnyComponent, target: Entity): void {
  c.stoa_remove_pair(running(), handleOf(source), addressOf(by), handleOf(target));
}

/** The pair of two entities, or null. */
export function pairOf(source: Entity, by: AnyComponent, target: Entity): Entity | null {
  return entityOrNull(c.stoa_find_pair(running(), handleOf(source), addressOf(by), handleOf(target)));
}

function related(from: Entity, by: AnyComponent, direction: number): Entity[] {
  return scoped((world) => {
    const [cursor, found] = [allocate(stoa_pair_cursor.size), [] as Entity[]];
    c.stoa_pairs_begin(cursor, world, handleOf(from), addressOf(by), direction);
    for (let next; (next = entityOrNull(c.stoa_pairs_next(world, cursor)));) found.push(next);
    return found;
  });
}

/** A source's targets, by the age of their pairs. */
export const targetsOf = (source: Entity, by: AnyComponent): Entity[] => related(source, by, STOA_TO_TARGETS);

/** A target's sources, by the age of their pairs. */
export const sourcesOf = (target: Entity, by: AnyComponent): Entity[] => related(target, by, STOA_TO_SOURCES);

/** A source's first target, or null. */
export function targetOf(source: Entity, by: AnyComponent): Entity | null {
  return entityOrNull(c.stoa_first_related(running(), handleOf(source), addressOf(by), STOA_TO_TARGETS));
}
