// Finding one entity, and reading its values and its place in the hierarchy.
import { decodeCell, ENTITY_SLOTS, readUnsigned } from '../codec/decode';
import { at } from '../codec/schema';
import type { EntityInfo } from '../types';
import type { Snapshot } from './snapshot';

const ENTITY_BYTES = BigUint64Array.BYTES_PER_ELEMENT;

export interface Place {
  readonly id: number;
  readonly chunk: number;
  readonly row: number;
}

/** A row of a page of entities. */
export function entityIn(snapshot: Snapshot, page: number, row: number): number {
  return readUnsigned(snapshot.heap.data, page + row * ENTITY_BYTES, ENTITY_BYTES);
}

function blockOf(snapshot: Snapshot, table: 'locations' | 'nodes', slot: number): number {
  const layout = snapshot.layouts.snapshot;
  const blocks = layout[table](snapshot.address);
  const block = Math.floor(slot / snapshot.link.blockEntities);
  return blocks && block < layout.block_count(snapshot.address) ? snapshot.heap.word(blocks, block) : 0;
}

/** Whichever entity has this slot. */
function placeOfSlot(snapshot: Snapshot, slot: number): Place | null {
  const { blockEntities, rowBits } = snapshot.link;
  const block = slot && blockOf(snapshot, 'locations', slot);
  if (!block) return null;
  const location = snapshot.heap.word(block, slot % blockEntities);
  const index = location >>> rowBits;
  if (index >= snapshot.count('chunk')) return null;
  const chunk = snapshot.item('chunk', index);
  const row = location & ((1 << rowBits) - 1);
  if (row >= snapshot.layouts.chunk.count(chunk)) return null;
  const id = entityIn(snapshot, snapshot.entityPage(chunk), row);
  return id % ENTITY_SLOTS === slot ? { id, chunk, row } : null;
}

export function locate(snapshot: Snapshot, id: number): Place | null {
  const place = placeOfSlot(snapshot, id % ENTITY_SLOTS);
  return place?.id === id ? place : null;
}

/** The address of a stoa_node_view, or 0 if no entity near this one has a name or a relative. */
function nodeOf(snapshot: Snapshot, id: number): number {
  const slot = id % ENTITY_SLOTS;
  const block = blockOf(snapshot, 'nodes', slot);
  return block && block + (slot % snapshot.link.blockEntities) * snapshot.layouts.node.sizeOf;
}

function relative(snapshot: Snapshot, id: number, link: 'parent' | 'first_child' | 'next'): number | null {
  const node = nodeOf(snapshot, id);
  return node ? (placeOfSlot(snapshot, snapshot.layouts.node[link](node))?.id ?? null) : null;
}

export function nameOf(snapshot: Snapshot, id: number): string | null {
  const node = nodeOf(snapshot, id);
  return node ? snapshot.layouts.node.name(node) || null : null;
}

export function childrenOf(snapshot: Snapshot, id: number): number[] {
  const children = [];
  for (let child = relative(snapshot, id, 'first_child'); child; child = relative(snapshot, child, 'next')) {
    children.push(child);
  }
  return children;
}

/** The names from the root down. An entity with no name shows as # and its number. */
export function pathOf(snapshot: Snapshot, id: number): string {
  const names = [];
  for (let each: number | null = id; each; each = relative(snapshot, each, 'parent')) {
    names.push(nameOf(snapshot, each) ?? `#${String(each)}`);
  }
  return names.reverse().join('/');
}

export function readEntity(snapshot: Snapshot, { id, chunk, row }: Place): EntityInfo {
  const { description, columns } = snapshot.schema;
  const archetype = snapshot.archetypeOf(chunk);
  const cell = (column: number) => {
    const { name, kind } = at(columns, column);
    return [name, decodeCell(kind, snapshot.heap, snapshot.columnPage(chunk, column), row)] as const;
  };
  const components = archetype.components.map((index) => {
    const component = at(description.components, index);
    return [component.name, Object.fromEntries(component.columns.map(cell))] as const;
  });
  return {
    id,
    name: nameOf(snapshot, id),
    prefab: description.components[archetype.prefab]?.name ?? null,
    scene: snapshot.layouts.chunk.scene(chunk),
    parent: relative(snapshot, id, 'parent'),
    children: childrenOf(snapshot, id),
    components: Object.fromEntries(components),
  };
}
