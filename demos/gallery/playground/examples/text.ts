// Text is a component, so it moves, turns and scales as a sprite does.
// Try your own words.
import { game, prefab, rgba, task, u8, world } from 'stoa-engine/game';
import { layer2d, Sprite, Stage, Text, Transform } from 'stoa-engine/game/2d';

const TITLE = 'PLAYGROUND';
const STORY = 'The sprites were restless that night, and somewhere a task was running…';

const Letter = prefab('Letter', {
  columns: { place: u8 },
  has: [
    Text({
      size: 76,
      weight: 900,
      typeface: 'mono',
      outline: 0.08,
      outline_tint: '#2a1458',
    }),
  ],
});

const wave = task('wave', () => {
  for (const letter of world.all(Letter)) {
    const { place } = letter.get(Letter);
    const phase = 3 * world.time - place / 2;
    letter.x = 56 * (place - (TITLE.length - 1) / 2);
    letter.y = 70 + 24 * Math.sin(phase);
    letter.rotation = -0.18 * Math.cos(phase);
    letter.get(Text).text = TITLE.charAt(place);
    letter.get(Text).tint = rgba(
      1,
      0.65 + 0.25 * Math.sin(phase),
      0.55 + 0.3 * Math.cos(phase),
    );
  }
});

const type = task('type', () => {
  const typed = Math.floor(20 * world.time) % (STORY.length + 60);
  world.find('story')?.set(Text.text, STORY.slice(0, typed));
});

export default game({
  uses: [layer2d],
  systems: [wave, type],
  onStart() {
    Object.assign(Stage, {
      design_width: 720,
      design_height: 420,
      background: '#0b0d21',
    });
    world.spawn(
      Sprite({ shape: 'glow', width: 900, height: 380, tint: '#7a4dff80', z: -1 }),
      Transform({ y: 70 }),
    );
    for (let place = 0; place < 16; place++) world.spawn(Letter({ place }));
    world.spawn(
      Text({
        size: 28,
        typeface: 'serif',
        italic: true,
        wrap_width: 540,
        align: 'left',
        pivot_x: 0,
        pivot_y: 1,
      }),
      Transform({ x: -270, y: -40 }),
      { name: 'story' },
    );
  },
});
