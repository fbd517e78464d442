import { createEdits } from './edits';
import { badArgument, checkText, coded } from './errors';
import { breakpointArgs } from './filter/breakpoint';
import { parseFilter } from './filter/parse';
import { createHistory, retainedReader } from './history';
import { checkNumbers } from './geometry/geometry';
import type { Inspect, RetainedSnapshot } from './inspect-types';
import type { Session } from './session';
import { createReader } from './snapshot/reader';

const HASH_DIGITS = 16;

/** `session` throws once the game is destroyed. */
export function createInspect(session: () => Session): Inspect {
  const edits: Omit<Inspect, keyof RetainedSnapshot> = {
    history: createHistory(session),
    retain() {
      const { snapshot } = session();
      snapshot.retain();
      return retainedReader(session, snapshot);
    },
    ...createEdits(session),
    async pauseWhen(text) {
      const filter = text === null ? [] : parseFilter(session().snapshot.schema, checkText('filter', text));
      if (text !== null && filter.length === 0) throw coded('BAD_FILTER', 'The filter is empty');
      await session().send('stoaPauseWhen', breakpointArgs(filter));
    },
    async hash() {
      const hash = (await session().send('stoaHash')) as bigint;
      return hash.toString(16).padStart(HASH_DIGITS, '0');
    },
    async enableSystem(name, enabled) {
      await session().send('stoaEnableSystem', { name, enabled });
    },
    async look(from, { allScenes = false } = {}) {
      const { x, y, rotation, scale } = from === null ? { x: 0, y: 0, rotation: 0, scale: 0 } : { ...from };
      checkNumbers({ x, y, rotation, scale });
      if (from && scale <= 0) throw badArgument('scale', 'above zero', scale);
      await session().send('stoaLook', { x, y, rotation, scale, all_scenes: allScenes });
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
