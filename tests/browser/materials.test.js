import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import {
  BLACK,
  BLUE,
  easel,
  GREEN,
  png,
  QUARTERS,
  quarters,
  RED,
  WHITE,
  wrongPixels,
  YELLOW,
} from './support/easel.js';
import { loseAndRestoreContext } from './support/pixels.js';

const PAINT = `// Größe: a comment may have any letters.
vec4 shade(vec2 uv) {
  vec3 colour = Paint.left && uv.x > 0.5 ? vec3(0.0) : Paint.colour.rgb * Paint.gain + float(Paint.lift) / 255.0;
  return vec4(colour, 1.0) * pixel(uv).a;
}`;

const open = easel(useBrowser({ reuse: true }), {
  assets: {
    'quarters.png': quarters(40),
    'swap.png': png(2, 2, (x, y) => (y ? [WHITE, BLUE][x] : [RED, GREEN][x])),
    // It swaps red and blue.
    'table.png': png(4, 2, (x, y) => [255 * (x >> 1), 255 * y, 255 * (x & 1)]),
    'paint.glsl': `\ufeff${PAINT.replaceAll('\n', '\r\n')}`,
    'typo.glsl': 'vec4 shade(vec2 uv) {\n  vec4 c = pixel(uv);\n  return c * strenght;\n}',
    'open.glsl': 'vec4 shade(vec2 uv) {\n  return pixel(uv);\n',
    'invert.glsl': 'vec4 shade(vec2 uv) { return vec4(1.0 - pixel(uv).rgb, 1.0); }',
  },
  declarations: `
    const art = image('art', 'quarters.png'), swap = image('swap', 'swap.png'), lut = image('lut', 'table.png');
    const Paint = material('Paint', 'paint.glsl', { colour: color('#f00'), left: bool, lift: i8 }, { state: state('Shared', { gain: f32(0.5) }) });
    const Typo = material('Typo', 'typo.glsl'), Open = material('Open', 'open.glsl'), Invert = material('Invert', 'invert.glsl');
    const mirror = renderTarget('mirror', 50, 50);
    const fade = timeline('fade', { tracks: [track(Paint.colour, [0, '#f00'], [0.1, '#00f'])] });
    const box = (tint, more) => Sprite({ width: 40, height: 40, tint, ...more }), picture = Sprite({ texture: art, filter: 'crisp' });
    const Cave = scene('Cave', { onMount: () => world.spawn(box('#0f0')) });
    const EFFECTS = scratch({ Blur, Bloom, ColorGrade, Vignette, Pixelate, Crt, Invert });`,
  scenes: {
    builtIn: `
      spawn(picture, Fill({ tint: '#fff', amount: 0.5 }), at(-70, 70));
      spawn(picture, Flash({ amount: 1, tint: '#00f', seconds: 1 }), at(0, 70));
      spawn(picture, Palette({ colors: swap }), at(70, 70));
      spawn(picture, Outline({ width: 3, tint: '#fff' }), at(-70, 0));
      spawn(picture, Palette({ colors: swap }), Outline({ width: 2, tint: '#f00' }), at(0, 0));
      spawn(box('#cc6633'), at(70, 0)); spawn(box('#808080', { blend: 'multiply', z: 1, width: 20 }), at(60, 0));
      spawn(box('#808080', { blend: 'screen', z: 1, width: 20 }), at(80, 0));
      [0, 0.5, 1].forEach((progress, i) => spawn(box('#0f0'), Dissolve({ progress, grain: 4, tint: '#f00' }), at(70 * i - 70, -70)));`,
    own: `
      spawn(box('#fff'), Paint, at(-60, 0)); spawn(box('#fff'), Paint({ colour: '#0f0', left: true, lift: -28 }));
      fade.play(spawn(box('#fff'), Paint, at(60, 0)));
      spawn(Text({ text: '█', size: 30 }), Paint({ colour: '#0f0' }), at(0, 60));`,
    broken: `spawn(box('#000'), Typo, at(-50, 0)); spawn(box('#000'), Open, at(50, 0)); spawn(box('#fff'), Paint, at(0, 60));`,
    groups: `
      spawn(Camera, at(40, 0));
      const under = (group, ...parts) => spawn(...parts, { parent: spawn(Transform, { parent: spawn(Transform, ...group) }) });
      under([Group({ visible: false })], box('#fff'), at(-30, 60));
      under([Group({ opacity: 0.5, tint: '#f0f' })], box('#ff0'), at(40, 60));
      under([Group({ z: 2 })], box('#0f0'), at(110, 60)); spawn(box('#f00', { z: 1 }), at(110, 60));
      under([Group({ parallax_x: 0.25 })], box('#00f'), at(-50, 0));
      under([Group, Fill({ tint: '#0f0' })], picture, at(110, 0));
      const stencil = spawn(box('#fff', { shape: 'circle' }), Stencil, at(0, -60));
      spawn(box('#f00', { width: 60 }), Mask({ stencil }), at(0, -60));
      spawn(box('#00f', { width: 60 }), Mask({ stencil, invert: true }), at(0, -60));`,
    effect: `
      const camera = spawn(Camera({ layers: 1 }), ...Object.entries(args.effects).map(([name, values]) => EFFECTS[name](values)));
      if (args.then) spawn(Invert, { parent: camera });
      spawn(box(args.tint, { width: args.width ?? 200, height: args.height ?? 200 }), at(args.x ?? 0, 0));
      spawn(Camera({ layers: 2, overlay: true, order: 1 })); spawn(box('#0f0', { layer: 1, width: 10, height: 10 }), at(95, 95));`,
    target: `
      spawn(Camera({ texture: mirror, layers: 2, background: '#fff' }), at(1000, 0)); spawn(picture, Sprite({ layer: 1 }), at(1000, 0));
      spawn(Sprite({ texture: mirror, width: 100, filter: 'crisp' }));`,
    cover: `spawn(box('#f00', { width: 200, height: 200 })); Object.assign(Transition, args);`,
    leave: `Object.assign(Transition, { style: 'fade', cover: 0, tint: '#00f', seconds: 0.1 }); changeScene(Cave);`,
  },
});

const around = (at, x, y) => [at(x - 10, y + 10), at(x + 10, y + 10), at(x - 10, y - 10), at(x + 10, y - 10)];
const near = (colour) => colour.map((part) => expect.closeTo(part, -0.6));
const inHud = (x, y) => x > 90 && y > 90;

test("setResolution() keeps the canvas's box, and gives it fewer pixels", async () => {
  const { page, show } = await open();
  await show('builtIn');
  const sizeAt = (share) =>
    page.evaluate((to) => {
      window.game.setResolution(to);
      const { width, clientWidth } = document.querySelector('canvas');
      return [width, clientWidth];
    }, share);
  expect([await sizeAt(0.5), await sizeAt(1)]).toEqual([
    [100, 200],
    [200, 200],
  ]);
  await expect(sizeAt(0)).rejects.toThrow(/from 0.25 to 1/);
});

test('the built-in materials and blends', async () => {
  const { page, show, step } = await open();
  const at = await show('builtIn');
  expect(around(at, -70, 70)).toEqual(QUARTERS.map((colour) => near(colour.map((part) => (part + 255) / 2))));
  expect(at(-10, 80)).toEqual(near([255 / 60, 0, (255 * 59) / 60]));
  expect(around(at, 70, 70)).toEqual([WHITE, BLUE, BLUE, YELLOW]);
  expect([-94, -93, -91, -90, -51, -50, -48, -47].map((x) => at(x, 5))).toEqual([
    BLACK,
    WHITE,
    WHITE,
    RED,
    GREEN,
    WHITE,
    WHITE,
    BLACK,
  ]);
  expect([-23, -22, -20].map((x) => at(x, 5))).toEqual([BLACK, RED, WHITE]);
  expect([at(60, 0), at(80, 0)]).toEqual([near([102, 51, 26]), near([230, 179, 153])]);
  const counts = (x) =>
    [GREEN, RED, BLACK].map((colour) => {
      let count = 0;
      for (let i = 0; i < 1600; i++)
        count += String(at(x - 20 + (i % 40), -90 + Math.floor(i / 40))) === String(colour);
      return count;
    });
  expect([counts(-70), counts(70)]).toEqual([
    [1600, 0, 0],
    [0, 0, 1600],
  ]);
  expect(Math.min(...counts(0))).toBeGreaterThan(100);
  expect(around(await step(60), 0, 70)).toEqual(QUARTERS);
  expect(page.errors).toEqual([]);
});

test("a game's own material takes its columns and its state, is animated, and reloads in place", async () => {
  const { page, show, step, look } = await open();
  await show('own');
  const at = await step(10);
  expect([at(-60, 0), at(-10, 0), at(10, 0), at(60, 0), at(0, 60)]).toEqual(
    [[128, 0, 0], [0, 100, 0], BLACK, [0, 0, 128], [0, 128, 0]].map(near),
  );
  await page.route('**/paint.glsl*', (route) => route.fulfill({ body: PAINT.replace('Paint.gain', '1.0') }));
  expect(await page.evaluate(() => window.handle.reload(['paint.glsl']))).toBe(true);
  expect((await look())(-60, 0)).toEqual(RED);
  expect(page.errors).toEqual([]);
});

test('a shader that does not compile is named with its line, once, and has a placeholder', async () => {
  const { page, show, step } = await open();
  await page.evaluate(() =>
    window.game.on('error', ({ code, message }) => (window.heard ??= []).push(`${code} ${message}`)),
  );
  await show('broken');
  const at = await step(1);
  expect(await page.evaluate(() => window.heard)).toEqual([
    expect.stringMatching(/^BAD_SHADER assets\/typo.glsl:3: 'strenght' : undeclared identifier/),
    expect.stringMatching(/^BAD_SHADER assets\/open.glsl:3: it needs a whole function/),
  ]);
  for (const x of [-50, 50]) expect([at(x, 0), at(x + 8, 0)]).toContainEqual(near([153, 0, 153]));
  expect(at(0, 60)).toEqual(near([128, 0, 0]));
});

test('groups hide, fade, raise and shift a subtree, and masks cut it', async () => {
  const { page, show } = await open();
  const at = await show('groups');
  expect([at(-70, 60), at(0, 60), at(70, 60), at(70, 0)]).toEqual([BLACK, near([128, 0, 0]), GREEN, GREEN]);
  // The camera is at 40, so it lies at -50 - 40 / 4.
  expect([-81, -80, -41, -40].map((x) => at(x, 0))).toEqual([BLACK, BLUE, BLUE, BLACK]);
  const picked = await page.evaluate(() => {
    const { inspect } = window.game;
    return [
      [30, 40],
      [170, 40],
      [40, 100],
    ].map(([x, y]) => inspect.pick(x, y, 0).map((id) => inspect.entity(id).components.Sprite?.tint));
  });
  expect(picked).toEqual([[], [0x00ff00ff, 0xff0000ff], [0x0000ffff]]);
  const masked = (x, y) => {
    const reach = Math.hypot(x + 40, y + 60);
    return Math.abs(reach - 20) < 1 ? undefined : reach < 20 ? RED : BLUE;
  };
  expect(wrongPixels(at, masked, { area: [-70, -80, 60, 40] })).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('effects change the picture in their order, and leave an overlay alone', async () => {
  const { page, show, look } = await open();
  const everywhere = async (args, expected, tolerance) =>
    expect(
      wrongPixels(await show('effect', args), (x, y) => (inHud(x, y) ? GREEN : expected(x, y)), { tolerance }),
    ).toEqual([]);

  await everywhere({ effects: { ColorGrade: { saturation: 0 } }, tint: '#f00' }, () => [54, 54, 54]);
  await everywhere({ effects: { ColorGrade: { hue: (2 * Math.PI) / 3, brightness: 0.5 } }, tint: '#f00' }, () => [
    0, 128, 0,
  ]);
  await everywhere({ effects: { ColorGrade: { table: 'lut' } }, tint: '#c84' }, () => [0x44, 0x88, 0xcc]);
  await everywhere({ effects: { Invert: {}, ColorGrade: { brightness: 0.5 } }, tint: '#f00' }, () => [0, 128, 128]);
  await everywhere({ effects: { ColorGrade: { brightness: 0.5 } }, then: true, tint: '#f00' }, () => [127, 255, 255]);
  await everywhere({ effects: { Pixelate: { size: 20 } }, tint: '#fff', width: 64 }, (x) =>
    Math.abs(x) < 40 ? WHITE : BLACK,
  );
  await everywhere({ effects: { Vignette: { strength: 1, radius: 0 } }, tint: '#fff' }, (x, y) => {
    const t = Math.hypot(x, y) / Math.hypot(100, 100);
    return WHITE.map((part) => part * (1 - t * t * (3 - 2 * t)));
  });

  // An edge blurs to the integral of a Gaussian, which this is within 1% of.
  for (const radius of [3, 20]) {
    const edge = (x) => WHITE.map((part) => part / (1 + Math.exp((-1.702 * x) / radius)));
    await everywhere({ effects: { Blur: { radius } }, tint: '#fff', x: 100 }, edge, 8);
  }

  const spot = { effects: { Bloom: { threshold: 0.5, radius: 32 } }, width: 20, height: 20 };
  await everywhere({ ...spot, tint: '#777' }, (x, y) =>
    Math.max(Math.abs(x), Math.abs(y)) < 10 ? [119, 119, 119] : BLACK,
  );
  const glow = await show('effect', { ...spot, tint: '#f00' });
  const reds = [12, 18, 26, 40, 95].map((x) => glow(x, 0)[0]);
  expect(reds).toEqual([...new Set(reds)].sort((a, b) => b - a));
  expect([reds[0] > 40, reds[4], glow(12, 0)[1]]).toEqual([true, 0, 0]);
  await loseAndRestoreContext(page);
  expect(wrongPixels(await look(), (x, y) => glow(x - 0.5, y - 0.5), { tolerance: 0 })).toEqual([]);

  const monitor = await show('effect', { effects: { Crt: { pitch: 4 } }, tint: '#888' });
  expect([monitor(-100, -100), monitor(0, 4)]).toEqual([BLACK, monitor(0, 0)]);
  expect(monitor(0, 2)[0] - monitor(0, 0)[0]).toBeGreaterThan(40);
  expect(page.errors).toEqual([]);
});

test('a camera draws to a texture, upright, and again after a lost context', async () => {
  const { page, show, look } = await open();
  const expected = (x, y) => {
    const reach = Math.max(Math.abs(x), Math.abs(y));
    return reach > 50 ? BLACK : reach > 40 ? WHITE : QUARTERS[Number(x > 0) + 2 * Number(y < 0)];
  };
  expect(wrongPixels(await show('target'), expected)).toEqual([]);
  await loseAndRestoreContext(page);
  expect(wrongPixels(await look(), expected)).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('a transition covers the canvas, and a change of scene happens behind it', async () => {
  const { page, show, step } = await open();
  const covered = (due) => (x, y) => (Math.abs(due(x, y) - 0.5) < 0.04 ? undefined : due(x, y) < 0.5 ? BLACK : RED);
  expect(wrongPixels(await show('cover', { cover: 0.25 }), () => [191, 0, 0])).toEqual([]);
  expect(
    wrongPixels(
      await show('cover', { cover: 0.5, style: 'wipe' }),
      covered((x) => x / 200 + 0.5),
    ),
  ).toEqual([]);
  const iris = covered((x, y) => 1 - Math.hypot(x, y) / Math.hypot(100, 100));
  expect(wrongPixels(await show('cover', { cover: 0.5, style: 'iris' }), iris)).toEqual([]);

  await show('leave');
  expect((await step(2))(0, 0)).toEqual(near([0, 0, 128]));
  expect((await step(5))(0, 0)).toEqual(BLUE);
  expect((await step(10))(0, 0)).toEqual(GREEN);
  expect(page.errors).toEqual([]);
});
