import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { BLACK, easel, GREEN, png, WHITE, wrongPixels } from './support/easel.js';
import { loseAndRestoreContext } from './support/pixels.js';

const open = easel(useBrowser({ reuse: true }), {
  assets: {
    'grey.png': png(40, 20, () => [128, 128, 128]),
    // Its left half leans to the left by 45 degrees, and its right half up.
    'slopes.png': png(40, 20, (x) => (x < 20 ? [37, 128, 218] : [128, 218, 218])),
  },
  declarations: `
    const grey = image('grey', 'grey.png', { columns: 2 }), slopes = image('slopes', 'slopes.png');
    const room = (ambient = '#000') => {
      world.spawn(Lighting({ ambient, z: 5, depth: 0 }));
      world.spawn(Sprite({ width: 200, tint: '#808080', z: -1 }));
    };`,
  scenes: {
    lights: `room('#404040'); for (const { x, y, rotation = 0, ...light } of args) spawn(Light(light), at(x, y, { rotation }));
      spawn(Sprite({ width: 10, tint: '#0f0', z: 6 }), at(95, 95));`,
    post: `room(); spawn(Light({ radius: 1000, softness: args.softness }), at(-80, 0)); spawn(Sprite({ width: 20, tint: '#000' }), Occluder, at(-30, 0));`,
    walls: `room(); spawn(Light({ radius: 1000, softness: 0 }), at(-120, 0));
      const layer = spawn(TileLayer({ texture: grey, tile_width: 20, tile_height: 20, z: -2 }), Occluder, at(-60, 40));
      setTiles(layer, [[2], [1], [0], [2]]); spawn(SolidTiles({ first: 2 }), Transform);`,
    relief: `spawn(Lighting({ ambient: '#000' })); spawn(Light({ radius: 1e5, height: 1e3 }), at(-1e3, 0));
      const slab = (y, more, look) => spawn(Sprite({ texture: grey, ...look }), at(0, y, more), NormalMap({ texture: slopes }));
      slab(75); slab(45, {}, { frame: 1 }); slab(15, {}, { flip_x: true }); slab(-15, { rotation: Math.PI / 2 }, { frame: 1 });
      spawn(Sprite({ texture: grey }), at(0, -45));`,
  },
});

/** A grey floor under these lights, as docs/lights.md defines them. */
const lit = (lights) => (x, y) => {
  if (x > 90 && y > 90) return GREEN;
  const sum = WHITE.map(() => 0.25);
  for (const { x: lampX, y: lampY, radius, intensity = 1, colour = WHITE, cone, rotation = 0 } of lights) {
    const [dx, dy] = [x - lampX, y - lampY];
    const aside = cone && Math.acos(Math.cos(Math.atan2(dy, dx) - rotation));
    if (cone && (Math.hypot(dx, dy) < 15 || Math.abs(aside - cone / 2) * Math.hypot(dx, dy) < 4)) return undefined;
    const strength = cone && aside > cone / 2 ? 0 : Math.max(0, 1 - (dx * dx + dy * dy) / radius ** 2) ** 2;
    colour.forEach((part, i) => (sum[i] += (part / 255) * intensity * strength));
  }
  return sum.map((part) => Math.min(255, 128 * Math.min(2, part)));
};

test('ambient, point and spot lights add up, also 200 of them, and survive a lost context', async () => {
  const { page, show, look } = await open();
  const few = [
    { x: -40, y: 30, radius: 60, tint: '#f00', colour: [255, 0, 0] },
    { x: 0, y: 30, radius: 50, intensity: 1.5 },
    { x: 50, y: -80, radius: 90, cone: 1, cone_softness: 0, rotation: 2.5 },
  ];
  const given = (lights) => lights.map((light) => ({ ...light, colour: undefined }));
  expect(wrongPixels(await show('lights', given(few)), lit(few), { tolerance: 4 })).toEqual([]);
  const many = Array.from({ length: 200 }, (_, i) => ({
    x: ((i * 37) % 200) - 100,
    y: i - 100,
    radius: 30,
    intensity: 0.2,
  }));
  expect(wrongPixels(await show('lights', many), lit(many), { tolerance: 4 })).toEqual([]);
  await loseAndRestoreContext(page);
  expect(wrongPixels(await look(), lit(many), { tolerance: 4 })).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('occluders and solid tiles cast shadows, whose edges are as soft as the lamp is large', async () => {
  const { page, show } = await open();
  const floor = (dx, dy) => WHITE.map((part) => (part / 2) * (1 - (dx * dx + dy * dy) / 1e6) ** 2);
  // The post's near corners are 40 along and 10 aside.
  const behindPost = (blur) => (x, y) => {
    const past = Math.abs(y) - (x + 80) / 4;
    return Math.abs(past) < blur ? undefined : past < 0 ? BLACK : floor(x + 80, y);
  };
  const right = { area: [0, -100, 100, 200], tolerance: 3 };
  expect(wrongPixels(await show('post', { softness: 0 }), behindPost(6), right)).toEqual([]);
  const soft = await show('post', { softness: 5 });
  expect(wrongPixels(soft, behindPost(24), right)).toEqual([]);
  const penumbra = (x) =>
    Array.from({ length: 100 }, (_, y) => soft(x, y)[0]).filter((red) => red > 10 && red < 110).length;
  expect(penumbra(0)).toBeGreaterThan(5);
  expect(penumbra(90)).toBeGreaterThan(1.8 * penumbra(0));

  // The light is out of view. Of the column of tiles at x = -60, the top and the bottom one are solid.
  const walls = await show('walls');
  expect([60, 20, -15, -60].map((y) => walls(0, y)[0] > 100)).toEqual([false, true, true, false]);
  expect(page.errors).toEqual([]);
});

test('a normal map lights what faces the light, however its sprite is turned or flipped', async () => {
  const { page, show } = await open();
  const at = await show('relief');
  // The light comes from the left at 45 degrees.
  const [facing, sideways, away, flat] = [128 * Math.SQRT2, 128 * Math.SQRT1_2 * (1 - 45 / 1e3), 0, 128];
  expect([75, 45, 15, -15, -45].map((y) => at(0, y)[0])).toEqual(
    [facing, sideways, away, facing, flat].map((each) => expect.closeTo(each, -0.8)),
  );
  expect(page.errors).toEqual([]);
});
