import { checkEntity, encode } from './codec/encode';
import { coded } from './errors';
import type { Session } from './session';
import { createReader } from './snapshot/reader';
import type { Snapshot } from './snapshot/snapshot';
import type { Inspect, RetainedSnapshot } from './types';

const HASH_DIGITS = 16;

function retain(session: () => Session): RetainedSnapshot {
  let snapshot: Snapshot | null = session().snapshot;
  snapshot.retain();
  const reader = createReader(() => {
    session();
    if (!snapshot) throw coded('SNAPSHOT_RELEASED', 'This snapshot was released, and its pages may be in use again');
    return snapshot;
  });
  return Object.assign(reader, {
    release() {
      snapshot?.release();
      snapshot = null;
    },
  });
}

/** `session` throws once the game is destroyed. */
export function createInspect(session: () => Session): Inspect {
  const edits: Omit<Inspect, keyof RetainedSnapshot> = {
    retain: () => retain(session),
    async set(id, path, value) {
      const { schema, heap } = session().snapshot;
      const column = schema.column(path);
      const entity = checkEntity(id, 'id');
      await session().send('stoaSet', { entity, column: column.index, value: encode(column.kind, value, path, heap) });
    },
    async hash() {
      const hash = (await session().send('stoaHash')) as bigint;
      return hash.toString(16).padStart(HASH_DIGITS, '0');
    },
    async enableSystem(name, enabled) {
      await session().send('stoaEnableSystem', { name, enabled });
    },
    async profile(enabled) {
      await session().send('stoaProfile', { enabled });
    },
  };
  return Object.assign(
    createReader(() => session().snapshot),
    edits,
  );
}
