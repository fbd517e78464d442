import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { BLACK, BLUE, easel, GREEN, QUARTERS, quarters, RED, wrongPixels, YELLOW } from './support/easel.js';

const FONT = `info face="Quarters x=9" size=10
common lineHeight=14 base=10 scaleW=20 scaleH=20 pages=1
page id=0 file="quarters.png"
char id=86 x=10 y=0 width=10 height=10 xoffset=-1 yoffset=2 xadvance=11 page=0
char id=65 x=0 y=0 width=10 height=10 xoffset=0 yoffset=0 xadvance=12 page=0
char id=233 x=0 y=10 width=10 height=10 xoffset=0 yoffset=0 xadvance=10 page=0
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5 page=0
kerning first=65 second=86 amount=3`;
const asXml = FONT.replace(/=(-?\d+)(?!")/g, '="$1"').replace(/^.+$/gm, '<$&/>');

const open = easel(useBrowser({ reuse: true }), {
  assets: { 'quarters.png': quarters(20), 'text.fnt': FONT, 'xml.fnt': `<?xml version="1.0"?><font>${asXml}</font>` },
  declarations: `const art = image('art', 'quarters.png'), cells = image('cells', 'quarters.png', { columns: 2, rows: 2 });
    const text = atlas('text', 'text.fnt'), xml = atlas('xml', 'xml.fnt');`,
  scenes: {
    polygon: `spawn(Polygon({ points: args.points, tint: '#ffffff80' }), at(5, 0, { scale_x: 2 }));`,
    line: `spawn(Polyline({ points: '-50,-50 50,-50 50,50 50,50 -50,50', width: 10, closed: true, tint: '#ffffff80' }));`,
    mesh: `spawn(Mesh({ vertices: '-40,40,1,0 40,40,0,0 40,-40,0,1 -40,-40,1,1', triangles: '0 1 2, 0 2 3', texture: art, filter: 'crisp' }));`,
    tiling: `spawn(Camera, at(1e4 + 12, 0)); spawn(TilingSprite({ texture: art, filter: 'crisp', ...args }), Group({ parallax_x: 0.5 }));`,
    label: `spawn(BitmapText({ pivot_x: 0, pivot_y: 1, align: 'left', ...args }));`,
    perfect: `spawn(Camera({ pixel_perfect: true, design_width: 60, design_height: 45 }), at(0.2, -0.3)); spawn(Sprite({ texture: art }), at(0.3, 0.2));`,
  },
});

const HALF = [128, 128, 128];
const quarterAt = (x, y) => QUARTERS[(Math.floor(x / 10 + 1) & 1) + 2 * (Math.floor(-y / 10 + 1) & 1)];

test('a concave polygon and a closed line cover each pixel once, with smooth edges', async () => {
  const { page, show } = await open();
  const arrow = [
    [-40, -60],
    [0, -20],
    [40, -60],
    [0, 70],
  ];
  const inside = (x, y) => y < 70 - (Math.abs(x - 5) * 130) / 80 && y > -20 - Math.abs(x - 5) / 2;
  const sure = (x, y) =>
    Math.hypot(x - 5, y - 70) > 2 &&
    [-2, 2].every((dx) => [-2, 2].every((dy) => inside(x + dx, y + dy) === inside(x, y)));
  for (const points of [arrow, [...arrow, arrow[0]].reverse()]) {
    const at = await show('polygon', { points: points.join(' ') });
    expect(wrongPixels(at, (x, y) => (sure(x, y) ? (inside(x, y) ? HALF : BLACK) : undefined))).toEqual([]);
    expect(new Set(Array.from({ length: 40 }, (_, y) => at(30, y)[0])).size).toBeGreaterThan(2);
  }
  const frame = (x, y) => (Math.abs(Math.max(Math.abs(x), Math.abs(y)) - 50) < 5 ? HALF : BLACK);
  expect(wrongPixels(await show('line'), frame, { tolerance: 3 })).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('a mesh maps its texture, and a tiling sprite repeats its own with parallax', async () => {
  const { page, show } = await open();
  const mirrored = (x, y) => (Math.max(Math.abs(x), Math.abs(y)) < 40 ? quarterAt(-x / 4, y / 4) : BLACK);
  expect(wrongPixels(await show('mesh'), mirrored)).toEqual([]);
  expect(wrongPixels(await show('tiling', { scroll_y: 3 }), (x, y) => quarterAt(x + 5006, y - 3))).toEqual([]);
  const strip = (x, y) => (Math.abs(y) < 10 ? quarterAt(x + 5006, y) : BLACK);
  expect(wrongPixels(await show('tiling', { repeat_y: false }), strip)).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('bitmap text is set from a grid, or from a BMFont as text or XML', async () => {
  const { page, show } = await open();
  const letters =
    (...placed) =>
    (x, y) =>
      placed.find(([, left, top]) => x > left && x < left + 10 && -y > top && -y < top + 10)?.[0] ?? BLACK;
  const grid = await show('label', {
    font: 'cells',
    characters: 'abçd',
    text: 'd?ç a\nb',
    letter_spacing: 1,
    align: 'right',
  });
  expect(wrongPixels(grid, letters([YELLOW, 0, 0], [BLUE, 11, 0], [RED, 33, 0], [GREEN, 33, 10]))).toEqual([]);
  for (const font of ['text', 'xml']) {
    const at = await show('label', { font, text: 'AV é Aé', wrap_width: 50 });
    expect(wrongPixels(at, letters([RED, 0, 0], [GREEN, 14, 2], [BLUE, 31, 0], [RED, 0, 14], [BLUE, 12, 14]))).toEqual(
      [],
    );
  }
  expect(page.errors).toEqual([]);
});

test.each([
  [1, 3],
  [1.5, 5],
  [1.25, 4],
])('at a pixel ratio of %d, a pixel-perfect camera shows a unit as %d pixels', async (deviceScaleFactor, scale) => {
  const { page, show } = await open({ deviceScaleFactor });
  const square = (x, y) => (Math.max(Math.abs(x), Math.abs(y)) < 10 * scale ? quarterAt(x / scale, y / scale) : BLACK);
  expect(wrongPixels(await show('perfect'), square, { tolerance: 0 })).toEqual([]);
  expect(await page.evaluate(() => window.game.inspect.views()[0].scale)).toBeCloseTo(scale / deviceScaleFactor);
});

test('bad points are named, and draw nothing', async () => {
  const { page, show } = await open();
  for (const [points, why] of [
    ['0,0 10,0 ten,5', /Polygon.points of entity \d+ are not pairs of numbers/],
    ['0,0 40,40 40,0 0,40', /crosses itself/],
  ]) {
    await page.evaluate(() => window.game.step(70));
    expect(wrongPixels(await show('polygon', { points }), () => BLACK)).toEqual([]);
    expect(page.errors.splice(0)).toEqual([expect.stringMatching(why)]);
  }
});
