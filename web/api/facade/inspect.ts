import { createEdits } from './edits';
import { checkFlag, checkKeys, checkText } from '../../protocol/checks';
import { coded, unknownName } from '../../protocol/errors';
import { breakpointArgs } from '../../protocol/filter/breakpoint';
import { parseFilter } from '../../protocol/filter/parse';
import { createHistory, retainedReader } from './history';
import { checkViewpoint } from '../../runtime/geometry/geometry';
import type { Viewpoint } from '../../protocol/geometry-types';
import type { Inspect, RetainedSnapshot } from '../../protocol/inspect-types';
import type { Session } from '../../runtime/session/session';
import { createReader } from '../../runtime/session/reader';
import { readBreakpoint } from '../../protocol/snapshot/world';

const HASH_DIGITS = 16;

/** `session` throws once the game is destroyed. */
export function createInspect(session: () => Session): Inspect {
  const edits: Omit<Inspect, keyof RetainedSnapshot> = {
    history: createHistory(session),
    retain() {
      const { shown } = session();
      shown.retain();
      return retainedReader(session, shown);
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
      const systems = session().snapshot.schema.description.systems.map((system) => system.name);
      if (!systems.includes(checkText('name', name))) throw unknownName('The game has no system', name, systems);
      await session().send('stoaEnableSystem', { name, enabled });
    },
    async look(from, options = {}) {
      checkKeys('options', options, ['allScenes']);
      const { allScenes = false } = options;
      // No rotation gives the view back.
      const rest = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 0 };
      const inSpace = from ? 'z' in Object(from) : session().snapshot.schema.commands.has('stoaLook3D');
      if (inSpace) await session().send('stoaLook3D', from ?? rest);
      if (inSpace && from) return;
      const viewpoint =
        from === null ? { x: 0, y: 0, rotation: 0, scale: 0 } : checkViewpoint('from', from as Viewpoint);
      await session().send('stoaLook', { ...viewpoint, all_scenes: checkFlag('options.allScenes', allScenes) });
    },
    async profile(enabled) {
      await session().send('stoaProfile', { enabled });
    },
  };
  return Object.assign(
    createReader(() => session().shown),
    edits,
    // It waits for the present, whichever tick is shown.
    { breakpoint: () => readBreakpoint(session().snapshot) },
  );
}
