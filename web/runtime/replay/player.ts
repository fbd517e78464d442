// Gives the simulation a recording to play, and follows it.
import { stoa_journal_event } from '../../protocol/constants';
import type { StoaError } from '../../protocol/errors';
import type { Link } from '../../protocol/link/link';
import { ActWriter } from './acts';
import { Dictionary, MismatchError } from './dictionary';
import type { Contents } from './file';
import { Handover } from './handover';
import type { Journal, JournalHost, Tools } from './host';
import { addressOf, load } from './shared';
import { translate } from './translate';
import type { Replay } from './types';

/** The room that acts are given, since a later build's commands may take more arguments. */
export function roomFor(acts: Uint8Array): number {
  return Math.ceil(acts.length * 1.5) + 2 ** 18;
}

function install({ header, acts, lastTick }: Contents, link: Link, handover: Handover): void {
  const { heap } = link;
  const { description } = link.schema;
  const [recorded, now] = [header.stepsPerSecond, description.stepsPerSecond];
  if (recorded !== now) throw new MismatchError(`has ${String(recorded)} steps a second, and this game ${String(now)}`);
  const start = load(link, 'bytes');
  const out = new ActWriter(heap.bytes.subarray(start, start + roomFor(acts)));
  translate(acts, new Dictionary(header, description, heap), out, (name, read) => {
    handover.recorded(name, read);
  });
  if (out.length > roomFor(acts)) throw new MismatchError("grows by more than half with this game's arguments");
  // The world would wait for them for ever.
  if (out.length === 0) throw new RangeError('There are no acts.');
  heap.exchange(addressOf(link, 'last_tick'), lastTick);
  heap.exchange(addressOf(link, 'length'), out.length);
  link.ringDoorbell();
}

export function openPlayer(contents: Contents, tools: Tools): Journal {
  const { coded } = tools;
  const handover = new Handover();
  let session: JournalHost | null = null;
  let finish!: { resolve: () => void; reject: (error: StoaError) => void };
  const replay: { -readonly [Key in keyof Replay]: Replay[Key] } = {
    state: 'playing',
    lastTick: contents.lastTick,
    divergedAt: null,
    finished: new Promise((resolve, reject) => (finish = { resolve, reject })),
  };
  // The 'error' event tells of it too, so nobody has to wait for the end.
  replay.finished.catch(() => undefined);

  return {
    replay,
    connect(connected, link) {
      session = connected;
      try {
        install(contents, link, handover);
      } catch (cause) {
        connected.fail(
          cause instanceof MismatchError
            ? coded('WRONG_GAME', `The recording ${cause.message}`)
            : coded('BAD_RECORDING', 'The recording is damaged', { cause }),
        );
      }
    },
    hear(event, tick) {
      if (event === stoa_journal_event.diverged) {
        replay.divergedAt = tick;
        const cause = `The replay differs from its recording at tick ${String(tick)}, the first checked tick that does`;
        const error = coded('DIVERGED', cause, { tick });
        finish.reject(error);
        session?.report(error);
      } else if (!session?.published) {
        session?.fail(coded('WRONG_GAME', 'The recording does not have the assets that this game starts with'));
      } else if (replay.state === 'playing') {
        replay.state = 'ended';
        finish.resolve();
        session.emitter.emit('replay', replay.state);
      }
    },
    intercept(name, args, input) {
      if (replay.state === 'live' || !session) return false;
      if (input) {
        handover.withheld(name, args as Record<string, unknown>);
      } else if (replay.state === 'ended' && (name === 'stoaResume' || name === 'stoaStep')) {
        replay.state = 'live';
        // The command that follows fails in the same way, and has a caller.
        session.send('stoaGoLive')?.catch(() => undefined);
        handover.send(session);
        session.emitter.emit('replay', replay.state);
      }
      return input;
    },
    close(error) {
      session = null;
      finish.reject(error);
    },
  };
}
