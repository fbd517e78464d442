// The systems, and which of them take an entity.
import type { Description, SystemDescription } from '../description';
import { at } from '../codec/schema';
import { STOA_FIXED, STOA_LATE, STOA_PRESENTATION, STOA_WORLD_SCENE } from '../constants';
import type { Phase, SystemInfo } from '../inspect-types';
import type { Place } from './entities';
import { sourcesOf } from './pairs';
import type { Snapshot } from './snapshot';

const PHASES: Record<Phase, number> = { fixed: STOA_FIXED, late: STOA_LATE, presentation: STOA_PRESENTATION };

type Terms = SystemDescription['terms'];

/** A query of an instance names the columns of its base, and gets the instance's. */
function termsFor({ components, columns }: Description, terms: Terms, instance: number): Terms {
  const { instanceOf, columns: own } = at(components, instance);
  return terms.map(({ column, access }) => {
    const { component } = at(columns, column);
    return {
      column: component === instanceOf ? at(own, at(components, component).columns.indexOf(column)) : column,
      access,
    };
  });
}

/** The columns that a system is given of an entity, or null if it does not walk it. This follows offer() in queries.c. */
function termsIn(snapshot: Snapshot, { query, terms, pairs }: SystemDescription, { id, chunk }: Place): Terms | null {
  const { description } = snapshot.schema;
  const { prefab, components, columns } = snapshot.archetypeOf(chunk);
  const isRelation = (component: number) => description.components[component]?.relation;
  if (isRelation(prefab) && prefab !== pairs) return null;
  const has = (component: number) =>
    isRelation(component) && component !== pairs
      ? sourcesOf(snapshot, component, null).has(id)
      : components.includes(component);
  if (!query?.all.every(has) || query.none.some(has) || !query.any.every((group) => group.some(has))) return null;
  if (snapshot.layouts.chunk.depth(chunk) === 0 ? query.children : query.roots) return null;

  const { eachInstance, optional } = query;
  const instances = components.filter((each) =>
    [each, at(description.components, each).instanceOf].includes(eachInstance),
  );
  const walks =
    eachInstance === null
      ? [query.all.reduce((given, component) => termsFor(description, given, component), terms)]
      : instances.map((instance) => termsFor(description, terms, instance));
  const present = ({ column, access }: Terms[number]) => access === 'target' || columns.includes(column);
  const whole = walks.filter((walk) =>
    walk.every((term) => present(term) || optional.includes(at(description.columns, term.column).component)),
  );
  return whole.length > 0 ? whole.flat().filter(present) : null;
}

/** Given a place, only those that take its entity, each with the terms that it has there. */
export function readSystems(snapshot: Snapshot, place?: Place): SystemInfo[] {
  const { system, chunk } = snapshot.layouts;
  const { description, columns } = snapshot.schema;
  return snapshot.items('system').flatMap((view) => {
    const declared = at(description.systems, system.system(view));
    const scene = system.scene(view);
    const terms = place ? termsIn(snapshot, declared, place) : declared.terms;
    if (!terms || (place && scene !== STOA_WORLD_SCENE && scene !== chunk.scene(place.chunk))) return [];
    return {
      name: declared.name,
      scene,
      phases: (Object.keys(PHASES) as Phase[]).filter((phase) => declared.phases & PHASES[phase]),
      terms: terms.map(({ column, access }) => ({ column: at(columns, column).path, access })),
      enabled: system.enabled(view),
      rows: system.rows(view),
      ms: system.ms(view),
    };
  });
}
