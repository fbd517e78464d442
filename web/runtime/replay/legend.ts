// A recording's legend: the names that the numbers in its acts stand for, and how its values lie in bytes.
import { STOA_MAX_NESTING } from '../../protocol/constants';
import type { Description, KindDescription } from '../../protocol/description';

export const LISTS = ['commands', 'components', 'columns', 'behaviours', 'systems', 'actions'] as const;
export type List = (typeof LISTS)[number];

export interface Entry {
  /** A column's is such as "Transform.x". */
  readonly name: string;
  /** Of a command's arguments, a column, a behaviour's options or a system's state. */
  readonly kind?: string | undefined;
  /** It was declared while the game ran. */
  readonly late?: true | undefined;
}

export interface StoredKind extends KindDescription {
  /** How many of a table's rows there were before the game ran. */
  readonly earlyRows?: number | undefined;
}

export interface Legend extends Readonly<Record<List, readonly Entry[]>> {
  /** Each comes after those that it is made of. */
  readonly kinds: Readonly<Record<string, StoredKind>>;
}

function byList(entries: (list: List) => readonly Entry[]): Record<List, readonly Entry[]> {
  return Object.fromEntries(LISTS.map((list) => [list, entries(list)])) as Record<List, readonly Entry[]>;
}

function listsOf(description: Description): Record<List, readonly Entry[]> {
  const { commands, components, columns, behaviours, systems, actions, states } = description;
  const stateOf = (system: string) => states.find(({ owner, ownerName }) => owner === 'system' && ownerName === system);
  return {
    commands: commands.map(({ name, args }) => ({ name, kind: args ?? undefined })),
    components: components.map(({ name }) => ({ name })),
    columns: columns.map(({ name, component, kind }) => ({
      name: `${components[component]?.name ?? ''}.${name}`,
      kind,
    })),
    behaviours: behaviours.map(({ name, options }) => ({ name, kind: options ?? undefined })),
    systems: systems.map(({ name }) => ({ name, kind: stateOf(name)?.kind })),
    actions: actions.map(({ name }) => ({ name })),
  };
}

/** The legend of a run that began with the declarations of `first`, and now has those of `last`. */
export function legendOf(first: Description, last: Description): Legend {
  const [early, all] = [listsOf(first), listsOf(last)];
  const kinds = new Map<string, StoredKind>();
  // Ranges and defaults are left out: the game that plays the file checks each value as it does a live one.
  const keep = (name: string | undefined) => {
    const kind = name === undefined || kinds.has(name) ? undefined : last.kinds[name];
    if (name === undefined || !kind) return;
    const { form, size, length, names } = kind;
    const fields = kind.fields?.map((field) => ({ name: field.name, kind: field.kind, offset: field.offset }));
    const element = form === 'array' || form === 'nullable' ? kind.element : undefined;
    const earlyRows = form === 'table' ? (first.kinds[name]?.names?.length ?? 0) : undefined;
    for (const part of [element, ...(fields ?? []).map((field) => field.kind)]) keep(part);
    kinds.set(name, { form, size, element, length, fields, names, earlyRows });
  };
  for (const name of ['pointer', 'asset', ...LISTS.flatMap((list) => all[list].map(({ kind }) => kind))]) keep(name);
  return {
    ...byList((list) =>
      all[list].map((entry, index) => (index < early[list].length ? entry : { ...entry, late: true })),
    ),
    kinds: Object.fromEntries(kinds),
  };
}

/**
 * What a game that has yet to start will have declared by the end of a recording. It runs the same code on the same
 * input, so it declares late what the recorded game did, and in that order.
 */
export function foresee(description: Description, recorded: Legend): Legend {
  const present = listsOf(description);
  const kinds = new Map([...Object.entries(recorded.kinds), ...Object.entries(description.kinds)]);
  for (const [name, { form, names = [], earlyRows }] of Object.entries(recorded.kinds)) {
    const table = kinds.get(name);
    if (form !== 'table' || table?.form !== form) continue;
    kinds.set(name, { ...table, names: [...new Set([...(table.names ?? []), ...names.slice(earlyRows)])] });
  }
  const lists = byList((list) => {
    const known = new Set(present[list].map(({ name }) => name));
    return [...present[list], ...recorded[list].filter(({ name, late }) => late && !known.has(name))];
  });
  return { ...lists, kinds: Object.fromEntries(kinds) };
}

const isCount = (value: unknown): value is number => value === (value as number) >>> 0;

/** The parts of a kind as offsets and names, or null if it makes no sense. An array gives only its last. */
function partsOf(kind: StoredKind, sizeOf: (name: unknown) => number): [number, unknown][] | null {
  const { form, size, element, length = 0, fields = [], names = [], earlyRows = 0 } = kind;
  if (![size, length, earlyRows].every(isCount) || size === 0 || typeof form !== 'string') return null;
  if (!Array.isArray(names) || !names.every((name) => typeof name === 'string')) return null;
  if (!fields.every(({ name }) => typeof name === 'string')) return null;
  if (form === 'struct') return element === undefined ? fields.map((field) => [field.offset, field.kind]) : null;
  if (fields.length > 0) return null;
  if (form === 'array') return [[(length - 1) * sizeOf(element), element]];
  if (form === 'nullable') return [[1, element]];
  return element === undefined && (form === 'scratch' || [1, 2, 4, 8].includes(size)) ? [] : null;
}

/** Throws unless it is a legend. No kind contains itself or has parts that overlap, so reading a value is linear. */
export function checkLegend(legend: Legend): void {
  const known = new Map<unknown, { readonly size: number; readonly depth: number }>();
  const sizeOf = (name: unknown) => known.get(name)?.size ?? NaN;
  for (const [name, kind] of Object.entries(legend.kinds)) {
    const parts = partsOf(kind, sizeOf);
    let [end, depth] = [0, 0];
    for (const [offset, part] of parts ?? []) {
      end = isCount(offset) && offset >= end ? offset + sizeOf(part) : NaN;
      depth = Math.max(depth, 1 + (known.get(part)?.depth ?? 0));
    }
    if (!parts || !(end <= kind.size) || depth > STOA_MAX_NESTING) throw new TypeError('A kind makes no sense.');
    known.set(name, { size: kind.size, depth });
  }
  const isEntry = ({ name, kind }: Entry) => typeof name === 'string' && (kind === undefined || known.has(kind));
  if (!known.has('pointer') || !LISTS.every((list) => legend[list].every(isEntry))) {
    throw new TypeError('A list has an entry that makes no sense.');
  }
}
