// The names that the prompt knows.
import { unknownName } from '../../../protocol/errors';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { formatEntity } from '../../../protocol/entity-text';
import type { Panel } from '../../ui/context';
import type { Scope } from './evaluate';
import { pathsBeside } from './paths';
import type { Transcript } from './transcript';

const HELP = [
  ['game', 'The game. Its inspect, commands and channels are also here by those names.'],
  ['$0', "The selected entity's id."],
  ['#12v3', 'The id of the entity that the panel shows so: slot 12, generation 3.'],
  ['$_', 'The last result.'],
  ['query(filter)', "The ids that match, as in query('Sprite Transform.x > 0')."],
  ['count(filter)', 'How many match.'],
  ['find(path)', "The id at a path of names, as in find('ship/turret')."],
  ['entity(id = $0)', 'An entity, with all its values.'],
  ['get(id, column)', "One value, as in get($0, 'Transform.x')."],
  ['set(id, column, value)', 'Changes one value.'],
  ['column(column, filter)', 'A copy of a column.'],
  ['select(id)', 'Makes an entity $0.'],
  ['pause(), resume(), step(n)', 'Control time.'],
  ['log(...values)', 'Shows values here.'],
  ['clear()', 'Empties the console.'],
] as const;

export function createScope({ game, reader, selection }: Panel, transcript: Transcript): Scope {
  const { inspect } = game;
  const helpers = {
    game,
    inspect,
    commands: game.commands,
    channels: game.channels,
    get $0() {
      return selection.peek();
    },
    $_: undefined,
    query: (...args: Parameters<SnapshotReader['query']>) => reader().query(...args),
    count: (...args: Parameters<SnapshotReader['count']>) => reader().count(...args),
    column: (...args: Parameters<SnapshotReader['column']>) => reader().column(...args),
    find(path: string) {
      const found = reader().find(path);
      if (found === null) throw unknownName('The world has no entity', path, pathsBeside(reader(), path));
      return found;
    },
    entity: (id = selection.peek()) => reader().entity(id),
    get: (id: number, path: string) => reader().value(id, path),
    set: (id: number, path: string, value: unknown) => inspect.set(id, path, value),
    select(id: number | null) {
      if (id !== null && !reader().summary(id)) throw new RangeError(`No entity ${formatEntity(id)} is alive.`);
      return (selection.value = id);
    },
    pause: () => game.pause(),
    resume: () => game.resume(),
    step: (count?: number) => game.step(count),
    log(...values: unknown[]) {
      transcript.add({ type: 'print', values });
    },
    clear() {
      transcript.clear();
    },
    help() {
      transcript.add({ type: 'help', rows: HELP });
    },
  };
  return Object.create(Object.setPrototypeOf(helpers, null) as object) as Scope;
}
