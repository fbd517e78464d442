// The pairs of relations. A snapshot has no index of them, so these pass over their columns.
import { at } from '../codec/schema';
import type { PairInfo } from '../inspect-types';
import { entityIn } from './entities';
import type { Snapshot } from './snapshot';

type Visit = (source: number, target: number, entities: number, orders: number, row: number) => void;

function visitPairs(snapshot: Snapshot, relation: number, visit: Visit): void {
  const columns = at(snapshot.schema.description.components, relation).columns.slice(-3);
  for (const chunk of snapshot.items('chunk')) {
    const count = snapshot.layouts.chunk.count(chunk);
    if (count === 0 || snapshot.archetypeOf(chunk).prefab !== relation) continue;
    const [sources = 0, targets = 0, orders = 0] = columns.map((column) => snapshot.columnPage(chunk, column));
    const entities = snapshot.entityPage(chunk);
    for (let row = 0; row < count; row++) {
      visit(entityIn(snapshot, sources, row), entityIn(snapshot, targets, row), entities, orders, row);
    }
  }
}

const known = new WeakMap<Snapshot, Map<string, Set<number>>>();

/** The entities that have this target or, given null, any. */
export function sourcesOf(snapshot: Snapshot, relation: number, wanted: number | null): ReadonlySet<number> {
  const sets = known.get(snapshot) ?? new Map<string, Set<number>>();
  const key = [relation, wanted].join();
  const sources = sets.get(key) ?? new Set();
  if (sets.has(key)) return sources;
  const { symmetric } = at(snapshot.schema.description.components, relation);
  visitPairs(snapshot, relation, (source, target) => {
    if (target === (wanted ?? target)) sources.add(source);
    if (symmetric && source === (wanted ?? source)) sources.add(target);
  });
  known.set(snapshot, sets.set(key, sources));
  return sources;
}

/** Those with this entity at either end, oldest first. */
export function readPairs(snapshot: Snapshot, id: number): PairInfo[] {
  const found: [order: number, pair: PairInfo][] = [];
  snapshot.schema.description.components.forEach(({ name, relation }, index) => {
    if (!relation) return;
    visitPairs(snapshot, index, (source, target, entities, orders, row) => {
      if (source !== id && target !== id) return;
      const order = snapshot.heap.data.getFloat64(orders + row * Float64Array.BYTES_PER_ELEMENT, true);
      found.push([order, { id: entityIn(snapshot, entities, row), relation: name, source, target }]);
    });
  });
  return found.sort(([a], [b]) => a - b).map(([, pair]) => pair);
}
