// What each archetype holds, and what that costs.
import { at, type Kind } from '../codec/schema';
import type { ArchetypeInfo } from '../inspect-types';
import type { Snapshot } from './snapshot';

/** As stoa_column_bytes(): a bit-packed page is whole 64-bit words. */
function pageBytes({ bits, size }: Kind, rows: number): number {
  return bits ? Math.ceil((rows * bits) / 64) * 8 : rows * size;
}

export function readArchetypes(snapshot: Snapshot): ArchetypeInfo[] {
  const { chunk } = snapshot.layouts;
  const { description, columns } = snapshot.schema;
  const chunks = snapshot.archetypes.map((): number[] => []);
  for (const view of snapshot.items('chunk')) if (chunk.count(view) > 0) at(chunks, chunk.archetype(view)).push(view);
  const pagesCopied = snapshot.layouts.snapshot.pages_copied(snapshot.address);

  return snapshot.archetypes.map((archetype, index) => {
    const sum = (of: (view: number) => number) => at(chunks, index).reduce((total, view) => total + of(view), 0);
    const counted = new Set<number>();
    const isNew = (page: number) => counted.size < counted.add(page).size;
    return {
      prefab: description.components[archetype.prefab]?.name ?? null,
      components: archetype.components.map((component) => at(description.components, component).name),
      rows: sum(chunk.count),
      chunks: at(chunks, index).length,
      capacity: sum(chunk.capacity),
      columns: archetype.columns.map((column, place) => {
        const { path, kind } = at(columns, column);
        const pageOf = (view: number) => snapshot.heap.word(chunk.pages(view), 1 + place);
        return { path, bytes: sum((view) => (isNew(pageOf(view)) ? pageBytes(kind, chunk.capacity(view)) : 0)) };
      }),
      pagesCopied: snapshot.heap.word(pagesCopied, index),
    };
  });
}
