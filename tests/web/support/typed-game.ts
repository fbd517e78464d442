// What the authoring API's types must take, and refuse. game-types.test.js checks it.
import { array, behaviour, command, component, enumeration, event, f32, i32, json, on } from 'stoa-engine/game';
import { optional, read, sequence, state, string, struct, system, update, world } from 'stoa-engine/game';
import { Sprite, track, Transform } from 'stoa-engine/game/2d';
import { Joint } from 'stoa-engine/game/physics';

const Mood = enumeration('Mood', ['idle', 'chase']);
const Orc = component('Orc', { name: string, mood: Mood('chase'), home: struct('Home', { x: f32, y: f32 }) });
const Game = state('Game', { board: array(i32, 9), items: json<string[]>('Items', []) });
const Hit = event('Hit', { amount: i32 });
const Spin = behaviour('Spin', { options: { speed: f32 }, state: { turns: i32 } });

const orc = world.spawn(Orc({ home: { x: 1 } }), Sprite({ tint: '#f80' }), Spin({ speed: 2 }), { name: 'Grom' });
const mood: 'idle' | 'chase' = orc.get(Orc.mood);
orc.get(Orc).home.y += orc.x + orc.get(Joint.length) + orc.get(Spin).state.turns + mood.length;
Game.board[4] = Game.items.length;
on(Spin, Hit, ({ amount }, { state, options }) => (state.turns += amount * options.speed));
sequence('wait', { seconds: f32 }, (steps) => steps.wait(({ my }) => my.seconds));

// @ts-expect-error: no such column
Transform({ z: 1 });
// @ts-expect-error: no such column
read(Transform.z);
// @ts-expect-error: a tag has none
component('Tag')({ x: 1 });
// @ts-expect-error: no such value
Orc({ mood: 'sad' });
// @ts-expect-error: this would be 0x00ff0000, which is clear
Sprite({ tint: 0xff0000 });
// @ts-expect-error: it is a copy
Game.items.push('rope');
// @ts-expect-error: options are fixed
orc.get(Spin).options.speed = 1;
// @ts-expect-error: not a number
Hit.send(orc, { amount: '1' });
// @ts-expect-error: not the column's type
orc.set(Transform.x, true);
// @ts-expect-error: not the column's type
track(Transform.x, [0, 'far']);
// @ts-expect-error: not the result's type
command('count', {}, () => 'one', { result: i32 });
// @ts-expect-error: a system can't write strings
update(Orc.name);
// @ts-expect-error: a chunk has a count already
system('clash', Orc, { count: read(Transform.x) }, () => undefined);

system('move', Orc, { x: update(Transform.x), y: read(Transform.y), z: optional(read(Sprite.z)) }, (chunk) => {
  chunk.x[0] += chunk.y[0] + chunk.y.length + (chunk.z?.[0] ?? 0);
  // @ts-expect-error: only read
  chunk.y[0] = 1;
  // @ts-expect-error: only read
  chunk.y.fill(0);
  // @ts-expect-error: may be absent
  chunk.x[0] = chunk.z[0];
});
