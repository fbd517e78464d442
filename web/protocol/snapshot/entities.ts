// Finding one entity, and reading its values and its place in the hierarchy.
import { decodeCell, ENTITY_SLOTS, readUnsigned } from '../codec/decode';
import { at, type Column } from '../codec/schema';
import { STOA_BLOCK_ENTITIES, STOA_ROW_BITS } from '../constants';
import type { EntityInfo, EntitySummary } from '../inspect-types';
import type { Snapshot } from './snapshot';

const ENTITY_BYTES = BigUint64Array.BYTES_PER_ELEMENT;

export interface Place {
  readonly id: number;
  readonly chunk: number;
  readonly row: number;
}

/** Consecutive rows of one chunk. */
export interface Run {
  readonly chunk: number;
  readonly first: number;
  readonly count: number;
}

/** A row of a page of entities. */
export function entityIn(snapshot: Snapshot, page: number, row: number): number {
  return readUnsigned(snapshot.heap.data, page + row * ENTITY_BYTES, ENTITY_BYTES);
}

function blockOf(snapshot: Snapshot, table: 'locations' | 'nodes', slot: number): number {
  snapshot.checkEntities();
  const layout = snapshot.layouts.snapshot;
  const blocks = layout[table](snapshot.address);
  const block = Math.floor(slot / STOA_BLOCK_ENTITIES);
  return blocks && block < layout.block_count(snapshot.address) ? snapshot.heap.word(blocks, block) : 0;
}

/** Whichever entity has this slot. */
function placeOfSlot(snapshot: Snapshot, slot: number): Place | null {
  const block = slot && blockOf(snapshot, 'locations', slot);
  if (!block) return null;
  const location = snapshot.heap.word(block, slot % STOA_BLOCK_ENTITIES);
  const index = location >>> STOA_ROW_BITS;
  if (index >= snapshot.count('chunk')) return null;
  const chunk = snapshot.item('chunk', index);
  const row = location & ((1 << STOA_ROW_BITS) - 1);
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
  return block && block + (slot % STOA_BLOCK_ENTITIES) * snapshot.layouts.node.sizeOf;
}

function relative(snapshot: Snapshot, id: number, link: 'parent' | 'first_child' | 'next'): Place | null {
  const node = nodeOf(snapshot, id);
  return node ? placeOfSlot(snapshot, snapshot.layouts.node[link](node)) : null;
}

export function parentOf(snapshot: Snapshot, id: number): number | null {
  return relative(snapshot, id, 'parent')?.id ?? null;
}

export function nameOf(snapshot: Snapshot, id: number): string | null {
  const node = nodeOf(snapshot, id);
  return node ? snapshot.layouts.node.name(node) || null : null;
}

/** How an entity came to be, as stoa_node_view explains. */
export interface Origin {
  readonly made: boolean;
  readonly serial: number;
  readonly maker: number | null;
}

export function originOf(snapshot: Snapshot, id: number): Origin | null {
  const node = nodeOf(snapshot, id);
  const { made, serial, maker } = snapshot.layouts.node;
  return node ? { made: made(node), serial: serial(node), maker: maker(node) } : null;
}

export function* childrenOf(snapshot: Snapshot, id: number): Generator<Place> {
  for (let child = relative(snapshot, id, 'first_child'); child; child = relative(snapshot, child.id, 'next'))
    yield child;
}

/** The names from the root down. An entity with no name shows as # and its number. */
export function pathOf(snapshot: Snapshot, id: number): string {
  const names = [];
  for (let each: number | null = id; each; each = parentOf(snapshot, each)) {
    names.push(nameOf(snapshot, each) ?? `#${String(each)}`);
  }
  return names.reverse().join('/');
}

export function readSummary(snapshot: Snapshot, { id, chunk }: Place): EntitySummary {
  return {
    id,
    name: nameOf(snapshot, id),
    prefab: snapshot.schema.description.components[snapshot.archetypeOf(chunk).prefab]?.name ?? null,
    scene: snapshot.layouts.chunk.scene(chunk),
    parent: parentOf(snapshot, id),
    hasChildren: relative(snapshot, id, 'first_child') !== null,
  };
}

export function readCell(snapshot: Snapshot, { chunk, row }: Place, { index, kind }: Column): unknown {
  if (!snapshot.archetypeOf(chunk).columns.includes(index)) return undefined;
  return decodeCell(kind, snapshot.heap, snapshot.columnPage(chunk, index), row);
}

export function readEntity(snapshot: Snapshot, place: Place, withChildren: boolean): EntityInfo {
  const { description, columns } = snapshot.schema;
  const cell = (index: number) => [at(columns, index).name, readCell(snapshot, place, at(columns, index))] as const;
  const components = snapshot.archetypeOf(place.chunk).components.map((index) => {
    const component = at(description.components, index);
    return [component.name, Object.fromEntries(component.columns.map(cell))] as const;
  });
  const { hasChildren, ...summary } = readSummary(snapshot, place);
  return {
    ...summary,
    children: hasChildren && withChildren ? Array.from(childrenOf(snapshot, place.id), ({ id }) => id) : [],
    components: Object.fromEntries(components),
  };
}
