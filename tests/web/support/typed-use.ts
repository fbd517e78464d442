// Compiled, never run. Each @ts-expect-error is a wrong use that the generated types must refuse.
import { start, type Game } from 'stoa-engine';
import kinds, { type Types } from 'kinds';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function exactly<Expected>(): <Actual>(
  value: Actual,
  ...same: Same<Actual, Expected> extends true ? [] : [never]
) => void;

const game: Game<Types> = await start(kinds, { seed: 1n });
const { commands, channels, inspect } = game;

exactly<number>()(await commands.loadCave());
exactly<bigint>()((await commands.echo({ value: { huge: 1, mood: 'idle', limit: null } })).huge);
await commands.expand();
// @ts-expect-error: no such command
await commands.absent();
// @ts-expect-error: internal
await commands.stoaPause();
// @ts-expect-error: `words` has no default
await commands.shout({});
// @ts-expect-error: not a string
await commands.shout({ words: 1 });
// @ts-expect-error: not a Mood
await commands.echo({ value: { mood: 'angry' } });

exactly<'idle' | 'chase' | 'flee'>()(channels.hud.value.mood);
channels.ticks.subscribe((ticks) => exactly<number>()(ticks));
// @ts-expect-error: read only
channels.ticks.value = 1;

game.on('Shout', ({ by }) => exactly<number | null>()(by));
game.on('error', ({ code }) => exactly<string>()(code));
// @ts-expect-error: not marked for the page
game.on('Private', () => {});

exactly<number | undefined>()(inspect.entity(1)?.components.Shield?.hp);
exactly<BigUint64Array>()(inspect.column('Numbers.huge').values);
inspect.forEachChunk(['Numbers.single', 'Numbers.tiny'], ({ columns }) => exactly<Int8Array>()(columns[1]));
await inspect.set(1, 'Rich.limit', null);
// @ts-expect-error: no such component
inspect.count({ all: ['Helth'] });
// @ts-expect-error: no such column
inspect.column('Health.mp');
// @ts-expect-error: not a boolean
await inspect.set(1, 'Bits.flag', 1);

const untyped = await start('games/kinds/game.js');
await untyped.commands.anything?.({ at: 1 });
untyped.on('Anything', (value) => exactly<unknown>()(value));
untyped.inspect.forEachChunk(['Any.column'], ({ columns }) => columns[0].length, { all: ['Any'] });
