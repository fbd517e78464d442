// Looking back at the snapshots that native/core/snapshot/history.c keeps.
import { checkFlag, checkKeys } from '../../protocol/checks';
import { badArgument, coded } from '../../protocol/errors';
import type { SnapshotHistory, RetainedSnapshot } from '../../protocol/inspect-types';
import type { Session } from '../../runtime/session/session';
import { createReader } from '../../runtime/session/reader';
import type { Snapshot } from '../../protocol/snapshot/snapshot';

/** A reader of a snapshot that has been retained. */
export function retainedReader(session: () => Session, retained: Snapshot): RetainedSnapshot {
  let snapshot: Snapshot | null = retained;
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

function checkTick(tick: number): void {
  if (!Number.isSafeInteger(tick)) throw badArgument('tick', 'a whole number', tick);
}

export function createHistory(session: () => Session): SnapshotHistory {
  let requests = 0;
  /** Whether the game was running when this rewind began. */
  let wasRunning = false;
  const view = () => {
    const { layouts, address } = session().snapshot;
    return layouts.snapshot.history(address);
  };
  const ticks = () => session().snapshot.keptTicks();
  const claim = (tick: number) => {
    const { snapshot } = session();
    return snapshot.link.retainKept(snapshot.momentAt(tick), tick);
  };

  return {
    get budget() {
      return view().budget;
    },
    get bytes() {
      return view().bytes;
    },
    get shown() {
      return session().past?.reader ?? null;
    },
    ticks,
    async keep(bytes) {
      await session().send('stoaKeepHistory', { bytes });
    },
    retain(tick) {
      checkTick(tick);
      const snapshot = claim(tick);
      return snapshot && retainedReader(session, snapshot);
    },
    async show(tick) {
      if (tick !== null) checkTick(tick);
      const request = ++requests;
      if (!session().past) wasRunning = !session().snapshot.paused;
      // A crashed game can't be paused, and its history is the most wanted.
      if (tick !== null && !session().snapshot.paused && !session().failure) await session().send('stoaPause');
      if (request !== requests) return;
      const present = session().snapshot.tick;
      if (tick === null || tick >= present) {
        session().showPast(null);
        return;
      }
      const kept = ticks().filter((each) => each < present);
      const nearest = kept.filter((each) => each <= tick).pop() ?? kept[0];
      const snapshot = nearest === undefined ? null : claim(nearest);
      if (!snapshot) throw coded('NO_HISTORY', `No tick before ${String(present)} is kept`);
      session().showPast({ snapshot, reader: retainedReader(session, snapshot), present });
    },
    async resume(options = {}) {
      checkKeys('options', options, ['paused']);
      const { past } = session();
      const { paused = past ? !wasRunning : session().snapshot.paused } = options;
      checkFlag('options.paused', paused);
      requests++;
      if (past) await session().send('stoaResumeAt', { tick: past.snapshot.tick });
      await session().send(paused ? 'stoaPause' : 'stoaResume');
    },
  };
}
