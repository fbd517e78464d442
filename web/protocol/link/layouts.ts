// Readers for the structures in stoa/protocol/link.h and the host's sim.h, made from the game's description.
import { decode, readUnsigned, type Source } from '../codec/decode';
import type { Schema } from '../codec/schema';
import { coded } from '../errors';

/** A function for each field, which reads it from the struct at an address. */
export type Layout<Fields> = { readonly [Name in keyof Fields]: (struct: number) => Fields[Name] } & {
  readonly sizeOf: number;
  readonly offsetOf: Readonly<Record<keyof Fields, number>>;
};

type Numbers<Names extends string> = Record<Names, number>;

export type Role = 'channel' | 'state' | 'behaviour' | 'coroutine';
export type MessageType = 'command' | 'reply' | 'failure' | 'error' | 'log' | 'event' | 'load' | 'unload' | 'journal';

type SnapshotFields = Numbers<
  | 'sequence'
  | 'tick'
  | 'retained'
  | 'emptied'
  | 'step_seconds'
  | 'time_scale'
  | 'description_version'
  | 'entity_count'
  | 'archetype_count'
  | 'archetypes'
  | 'pages_copied'
  | 'chunk_count'
  | 'chunks'
  | 'block_count'
  | 'locations'
  | 'nodes'
  | 'scene_count'
  | 'scenes'
  | 'system_count'
  | 'systems'
  | 'state_count'
  | 'states'
  | 'buffer_count'
  | 'buffers'
> & {
  paused: boolean;
  profiling: boolean;
  description: string;
  stats: Record<string, number>;
  breakpoint: { armed: boolean; entity: number | null; tick: number };
  history: Numbers<'moments' | 'length' | 'first_tick' | 'bytes' | 'budget'>;
};

export interface Layouts {
  readonly host: Layout<
    Numbers<'link' | 'doorbell' | 'wake_pending' | 'frames' | 'stop' | 'suspended' | 'busy' | 'memory_pages'>
  >;
  readonly link: Layout<
    Numbers<'middle' | 'sought' | 'heartbeat' | 'tick'> &
      Record<'commands' | 'input' | 'outbox' | 'journal', object> & { activity: string }
  >;
  readonly ring: Layout<Numbers<'head' | 'tail' | 'capacity' | 'bytes'>>;
  readonly snapshot: Layout<SnapshotFields>;
  readonly archetype: Layout<Numbers<'prefab' | 'component_count' | 'components' | 'column_count' | 'columns'>>;
  readonly chunk: Layout<Numbers<'count' | 'capacity' | 'archetype' | 'scene' | 'depth' | 'pages'>>;
  readonly node: Layout<
    Numbers<'parent' | 'first_child' | 'next' | 'serial'> & { maker: number | null; made: boolean; name: string }
  >;
  readonly scene: Layout<Numbers<'id' | 'scene' | 'time'> & { paused: boolean }>;
  readonly system: Layout<Numbers<'system' | 'scene' | 'rows' | 'ms'> & { enabled: boolean }>;
  readonly state: Layout<Numbers<'index' | 'scene' | 'value' | 'options'> & { role: Role; entity: number | null }>;
  readonly buffer: Layout<Numbers<'data' | 'size'> & { name: string }>;
}

export function createLayouts(schema: Schema, heap: Source): Layouts {
  const layout = (name: string): never => {
    if (!(name in schema.description.kinds)) throw coded('BAD_MESSAGE', `The game does not describe ${name}`);
    const { size, fields } = schema.kind(name);
    const readers = fields.map(({ name: field, kind, offset }) => [
      field,
      // Addresses, counts and sequence numbers: the hot ones, and none needs a bigint.
      kind.form === 'uint' || kind.form === 'pointer'
        ? (struct: number) => readUnsigned(heap.data, struct + offset, kind.size)
        : (struct: number) => decode(kind, heap, struct + offset),
    ]);
    const offsetOf = Object.fromEntries(fields.map((field) => [field.name, field.offset]));
    return { ...Object.fromEntries(readers), sizeOf: size, offsetOf } as never;
  };
  return {
    host: layout('stoa_host'),
    link: layout('stoa_link'),
    ring: layout('stoa_ring'),
    snapshot: layout('stoa_snapshot'),
    archetype: layout('stoa_archetype_view'),
    chunk: layout('stoa_chunk_view'),
    node: layout('stoa_node_view'),
    scene: layout('stoa_scene_view'),
    system: layout('stoa_system_view'),
    state: layout('stoa_state_view'),
    buffer: layout('stoa_buffer_view'),
  };
}
