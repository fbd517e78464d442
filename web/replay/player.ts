// Gives the simulation a recording to play, and follows it.
import type { Command, Schema } from '../facade/codec/schema';
import type { StoaError } from '../facade/errors';
import type { Link } from '../facade/link/link';
import type { Session } from '../facade/session';
import { mapTopics } from './acts';
import { entryOf } from './commands';
import { quote, type Contents, type Header } from './file';
import { Handover } from './handover';
import { NEWS, type Journal, type Tools } from './host';
import { addressOf, load } from './shared';
import type { Replay } from './types';

/** The game's command for each of the file's. */
function matchCommands(header: Header, schema: Schema, { coded }: Tools): Command[] {
  const wrong = (why: string) => coded('WRONG_GAME', `The recording ${why}`);
  const { stepsPerSecond } = schema.description;
  if (header.stepsPerSecond !== stepsPerSecond) {
    throw wrong(`has ${String(header.stepsPerSecond)} steps a second, and this game ${String(stepsPerSecond)}`);
  }
  return header.commands.map(({ name, layout }) => {
    const command = schema.commands.get(name);
    if (!command) throw wrong(`uses the command ${quote(name)}, which this game lacks`);
    const now = entryOf(schema, command).layout;
    if (now !== layout) throw wrong(`gives the command ${name} ${quote(layout)}, and it now takes ${quote(now)}`);
    return command;
  });
}

function install({ header, acts, lastTick }: Contents, link: Link, handover: Handover, tools: Tools): void {
  const { schema, heap } = link;
  const commands = matchCommands(header, schema, tools);
  const start = load(link, 'bytes');
  heap.bytes.set(acts, start);
  mapTopics(heap.bytes.subarray(start, start + acts.length), (index, bytes) => {
    const command = commands[index];
    const kind = command?.args ? schema.kind(command.args) : null;
    if (command && kind && bytes.length >= kind.size) {
      const source = { bytes, data: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
      handover.recorded(command.name, () => tools.decode(kind, source, 0) as Record<string, unknown>);
    }
    return command?.topic ?? -1;
  });
  heap.exchange(addressOf(link, 'last_tick'), lastTick);
  heap.exchange(addressOf(link, 'length'), acts.length);
  link.ringDoorbell();
}

export function openPlayer(contents: Contents, tools: Tools): Journal {
  const { coded } = tools;
  const handover = new Handover();
  let session: Session | null = null;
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
        install(contents, link, handover, tools);
      } catch (error) {
        // A payload whose text points outside it can't be decoded.
        const damaged = () => coded('BAD_RECORDING', 'The recording is damaged', { cause: error });
        connected.fail(error instanceof RangeError ? damaged() : (error as StoaError));
      }
    },
    hear(news, tick) {
      if (news === NEWS.diverged) {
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
