// From `Transform({ x: 4 })` and the like to the lists that the kernel takes.
import { INFO, type Declaration } from './declarations';
import { STOA_BY_ASSET, stoa_spawn_desc, stoa_value } from './native/abi';
import { badValue, checkOptions, unknownName } from './native/errors';
import { allocate, c, reserve, running, setU32, setU64, started, text } from './native/memory';
import type { BehaviourInfo, ColumnInfo, ComponentInfo, Part } from './values';

/** What a spawn may be given besides its parts. */
export interface SpawnOptions {
  /** What `world.find()` knows it by. */
  readonly name?: string;
  /** The entity that it is a child of. */
  readonly parent?: { readonly id: number } | null;
  /** By default its parent's scene, or else the current one. */
  readonly scene?: { readonly id: number };
}

const { column: COLUMN, data: DATA, stride: STRIDE } = stoa_value.members;
const DESC = stoa_spawn_desc.members;

/** The component, prefab or behaviour of a part. Undefined for options. */
export function partInfo(part: Part | SpawnOptions): ComponentInfo | BehaviourInfo | undefined {
  const info = (part as Partial<Declaration> | null | undefined)?.[INFO];
  if (
    info
      ? info.sort === 'component' || info.sort === 'prefab' || info.sort === 'behaviour'
      : (part as object | undefined)?.constructor === Object
  ) {
    return info as ComponentInfo | BehaviourInfo | undefined;
  }
  throw badValue(
    'A part',
    'a component, a prefab, a behaviour or options',
    info ? `the ${info.sort} ${info.name}` : part,
  );
}

/** A component with no call has its columns for properties, and one of them may be named "values". */
export const valuesOf = (part: Part) => (typeof part === 'function' ? undefined : part.values);

function columnOf({ name, columns }: ComponentInfo, key: string): ColumnInfo {
  const column = columns.get(key);
  if (!column) throw unknownName(`${name} has no column`, key, columns.keys());
  return column;
}

function writeValue(entry: number, column: ColumnInfo, value: unknown): void {
  // An asset has no number until there is a world.
  const asset = started ? undefined : (value as Partial<Declaration> | null)?.[INFO];
  setU32(entry + COLUMN[0], column.address);
  if (asset?.sort === 'asset') {
    asset.listed = true;
    setU32(entry + DATA[0], asset.address);
    setU32(entry + STRIDE[0], STOA_BY_ASSET);
  } else {
    const cell = (column.codec.Rows ? reserve : allocate)(column.codec.size);
    column.codec.write(cell, value, column.name);
    setU32(entry + DATA[0], cell);
    setU32(entry + STRIDE[0], 0);
  }
}

/** A list of stoa_value, with the values of all the components among the parts. */
export function valueList(parts: readonly (Part | SpawnOptions)[]): number {
  let most = 0;
  for (const part of parts) {
    const info = (part as Partial<Part>)[INFO];
    if (info && info.sort !== 'behaviour' && valuesOf(part as Part)) most += info.columns.size;
  }
  if (most === 0) return 0;
  const list = reserve((most + 1) * stoa_value.size);
  let entry = list;
  for (const part of parts) {
    const info = (part as Partial<Part>)[INFO];
    if (!info || info.sort === 'behaviour') continue;
    const values = valuesOf(part as Part) as Record<string, unknown> | undefined;
    for (const key in values) {
      const column = columnOf(info, key);
      if (values[key] === undefined) continue;
      writeValue(entry, column, values[key]);
      entry += stoa_value.size;
    }
  }
  setU32(entry + COLUMN[0], 0);
  return list;
}

/** Fills in a stoa_spawn_desc. Returns whether there are behaviours among the parts, which it leaves out. */
export function writeSpawn(desc: number, parts: readonly (Part | SpawnOptions)[]): boolean {
  let prefab: ComponentInfo | undefined;
  let more = 0;
  let end = 0;
  let behaviours = false;
  for (const part of parts) {
    const info = partInfo(part);
    if (!info) {
      const { name, parent, scene } = part as SpawnOptions;
      checkOptions('A spawn', part, 'name parent scene');
      if (name !== undefined) setU32(desc + DESC.name[0], text(name));
      if (parent) setU64(desc + DESC.parent[0], parent.id);
      if (scene) setU32(desc + DESC.scene[0], scene.id);
    } else if (info.sort === 'behaviour') {
      behaviours = true;
    } else if (info.sort === 'prefab' && !prefab) {
      prefab = info;
    } else if (!prefab?.brings.has(info.address)) {
      more ||= end = allocate(4 * parts.length + 4);
      setU32(end, info.address);
      end += 4;
    }
  }
  setU32(desc + DESC.prefab[0], prefab?.address ?? 0);
  setU32(desc + DESC.with[0], more);
  setU32(desc + DESC.values[0], valueList(parts));
  return behaviours;
}

/** Attaches the behaviours that are among the parts. */
export function attachBehaviours(entity: bigint, parts: readonly (Part | SpawnOptions)[]): void {
  for (const part of parts) {
    const info = partInfo(part);
    if (info?.sort !== 'behaviour') continue;
    const options = info.options ? allocate(info.options.size) : 0;
    info.options?.write(options, valuesOf(part as Part) ?? {}, `The options of ${info.name}`);
    c.stoa_add_behaviour(running(), entity, info.address, options);
  }
}
