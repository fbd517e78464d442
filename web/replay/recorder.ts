// Makes a file of the journal that the simulation writes.
import type { Link } from '../facade/link/link';
import type { Session } from '../facade/session';
import { mapTopics } from './acts';
import { entryOf } from './commands';
import { writeRecording } from './file';
import type { Journal, Tools } from './host';
import { load } from './shared';

/** Has the simulation add a check. False if it has crashed or is stuck, and so can't. */
async function addCheck(session: Session): Promise<boolean> {
  if (session.failure || session.stalled) return false;
  let stopListening: (() => void) | undefined;
  const stall = new Promise<boolean>((resolve) => {
    stopListening = session.emitter.on('stall', () => {
      resolve(false);
    });
  });
  const hash = Promise.resolve(session.send('stoaHash')).then(
    () => true,
    () => false,
  );
  return Promise.race([hash, stall]).finally(stopListening);
}

function toFile(link: Link, length: number, game: string, seed: bigint): Promise<Uint8Array<ArrayBuffer>> {
  const { schema } = link;
  const start = load(link, 'bytes');
  const acts = link.heap.bytes.slice(start, start + length);
  const used = new Map<number, number>();
  mapTopics(acts, (topic) => {
    const index = used.get(topic) ?? used.size;
    used.set(topic, index);
    return index;
  });
  const commands = [...used.keys()]
    .flatMap((topic) => schema.description.commands[topic] ?? [])
    .map((command) => entryOf(schema, command));
  return writeRecording(
    { game, seed: String(seed), stepsPerSecond: schema.description.stepsPerSecond, commands },
    acts,
  );
}

export function openRecorder(game: string, seed: bigint, limit: number, { coded }: Tools): Journal {
  // Destroying drops this, so a game object that is kept does not keep its memory.
  let live: { readonly session: Session; readonly link: Link } | null = null;
  let stoppedAt: number | null = null;
  const connection = () => {
    if (!live) throw coded('DESTROYED', 'The game was destroyed, and its recording with it');
    return live;
  };
  return {
    recording: {
      limit,
      get bytes() {
        return live ? load(live.link, 'length') : 0;
      },
      get stoppedAt() {
        return stoppedAt;
      },
      async save() {
        const checked = stoppedAt === null && (await addCheck(connection().session));
        const { link } = connection();
        return toFile(link, load(link, checked ? 'checked' : 'length'), game, seed);
      },
    },
    connect(session, link) {
      live = { session, link };
    },
    hear(_, tick) {
      stoppedAt = tick;
      const cause = `The recording stopped at tick ${String(tick)}, at its limit of ${String(limit / 2 ** 20)} MiB`;
      live?.session.report(coded('LIMIT', `${cause}. The game goes on, and what was recorded can be saved`, { tick }));
    },
    close() {
      if (live?.session.destroyed) live = null;
    },
  };
}
