// The title, the pause menu, the ending and the HUD. They are in the world's own scene, over the level's picture.
import { action, bool, loadSlot, slotNames, state, task, u32, u8, world, type Part } from 'stoa-engine/game';
import { Camera, canvasToWorld, Sprite, Text, Transform } from 'stoa-engine/game/2d';
import { sounds } from './assets';
import { Hero } from './hero';
import { enter, HEIGHT, LEVELS, picture, WIDTH } from './levels';
import { jump, move, pause, Run, SLOT } from './run';

const point = action('point', { pointer: true, controls: ['PointerPrimary'] });
const Menu = state('Menu', { cursor: u8, tilted: bool, music: u32 });
const [FIRST_ITEM, ITEM_PITCH, MOST_ITEMS] = [-12, 18, 3];

function play(): void {
  Run.mode = 'playing';
  Menu.music ||= sounds.music.play({ loop: true, group: 'music', fadeIn: 2 });
}

function toTitle(): void {
  Object.assign(Run, { mode: 'title', kept: 0, falls: 0, seconds: 0 });
  enter(0);
}

function restart(): void {
  enter(Run.level);
  play();
}

function items(): [label: string, choose: () => void][] {
  if (Run.mode === 'playing') return [];
  if (Run.mode === 'won') return [['Back to the title', toTitle]];
  if (Run.mode === 'paused')
    return [
      ['Resume', play],
      ['Restart this cave', restart],
      ['Back to the title', toTitle],
    ];
  return slotNames().includes(SLOT)
    ? [
        ['Continue', () => loadSlot(SLOT)],
        ['New game', play],
      ]
    : [['Start', play]];
}

export function buildScreen(): void {
  const label = (name: string, x: number, y: number, ...parts: Part[]) =>
    world.spawn(
      Text({ size: 9, weight: 700, typeface: 'mono', tint: '#fff4d6', outline: 0.16, z: 2 }),
      Transform({ x, y }),
      ...parts,
      { name },
    );
  world.spawn(Camera({ design_width: WIDTH, design_height: HEIGHT, background: '#07060d' }));
  world.spawn(Sprite({ texture: picture, filter: 'crisp' }));
  world.spawn(Sprite({ width: WIDTH, height: HEIGHT, tint: '#07060d99', z: 1 }), { name: 'shade' });
  label('gem', 12 - WIDTH / 2, HEIGHT / 2 - 11, Text({ text: '◆', tint: '#9ff0ff' }));
  label('gems', 20 - WIDTH / 2, HEIGHT / 2 - 11, Text({ pivot_x: 0 }));
  label('place', WIDTH / 2 - 8, HEIGHT / 2 - 11, Text({ pivot_x: 1, size: 7 }));
  label('hint', 0, HEIGHT / 2 - 34, Text({ size: 8 }));
  label('heading', 0, 44, Text({ size: 34, weight: 900, tint: '#ffb454', outline: 0.08 }));
  label('caption', 0, 16, Text({ size: 8, tint: '#b9b0e8' }));
  for (let i = 0; i < MOST_ITEMS; i++) label(`item ${i}`, 0, FIRST_ITEM - i * ITEM_PITCH, Text({ size: 11 }));
}

function choose(): void {
  const listed = items();
  const tilt = Math.abs(move.value.y) > 0.6 ? -Math.sign(move.value.y) : 0;
  if (listed.length === 0) Menu.cursor = 0;
  else if (tilt && !Menu.tilted) {
    Menu.cursor = (Menu.cursor + tilt + listed.length) % listed.length;
    sounds.tick.play();
  }
  Menu.tilted = tilt !== 0;
  const clicked = point.pressed ? Math.round((FIRST_ITEM - canvasToWorld(point.value).y) / ITEM_PITCH) : -1;
  const chosen = listed[jump.pressed ? Menu.cursor : clicked] as (typeof listed)[number] | undefined;
  if (chosen) {
    sounds.tick.play({ pitch: 1.5 });
    Menu.cursor = 0;
    chosen[1]();
  } else if (pause.pressed && Run.mode === 'paused') play();
  else if (pause.pressed && Run.mode === 'playing') Run.mode = 'paused';
}

function write(name: string, text: string): void {
  const label = world.find(name)!.get(Text);
  if (label.text !== text) label.text = text;
}

// It runs after the hero's control, so the press that leaves a menu is no jump.
export const runMenus = task('runMenus', () => {
  choose();
  const { mode, gems, falls, level } = Run;
  const scene = world.first(Hero)?.scene;
  if (scene) scene.paused = mode === 'paused' || mode === 'won';
  if (mode === 'playing') Run.seconds += world.dt;
  const clock = `${Math.floor(Run.seconds / 60)}:${String(Math.floor(Run.seconds % 60)).padStart(2, '0')}`;
  const tally = `${gems} gems  ·  ${falls} ${falls === 1 ? 'fall' : 'falls'}  ·  ${clock}`;
  world.find('shade')!.set(Sprite.visible, mode !== 'playing');
  write('heading', { title: 'CAVERN', playing: '', paused: 'PAUSED', won: 'DAYLIGHT!' }[mode]);
  write('caption', { title: 'Three caves lie between you and the sun', playing: '', paused: tally, won: tally }[mode]);
  write('gems', String(gems));
  write('place', LEVELS[level].title);
  write('hint', mode === 'playing' ? Run.hint : '');
  const listed = items();
  for (let i = 0; i < MOST_ITEMS; i++) {
    write(`item ${i}`, i >= listed.length ? '' : i === Menu.cursor ? `▸ ${listed[i][0]} ◂` : listed[i][0]);
  }
});
