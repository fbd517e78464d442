// The cells are in the order that demos/cavern/assets/rock.tsx counts on.
import { drawn, grain, picture, sheet, type Painter } from './pixels';

/** Cobbles that repeat every `period` pixels. Gives 0 in a crack, and up to 1 on the lit side of a stone. */
function cobbles(x: number, y: number, side: number, period: number): number {
  const count = period / side;
  const [near, next] = Array.from({ length: 9 }, (_, at) => {
    const [column, row] = [Math.floor(x / side) + (at % 3) - 1, Math.floor(y / side) + Math.floor(at / 3) - 1];
    const jitter = (seed: number) => 0.15 + 0.7 * grain((column + count) % count, (row + count) % count, seed);
    const [across, down] = [x - (column + jitter(1)) * side, y - (row + jitter(2)) * side];
    return { away: Math.hypot(across * 0.8, down), down, tone: jitter(3) };
  }).sort((a, b) => a.away - b.away) as [{ away: number; down: number; tone: number }, { away: number }];
  return next.away - near.away < 0.9 ? 0 : 0.15 + 0.5 * near.tone + (near.down < -side / 5 ? 0.3 : 0);
}

const shade = (ramp: readonly string[], value: number) =>
  ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(value * ramp.length)))];
const STONE = ['2e2333', '453548', '574458', '6c5568', '8a6c7c', 'ad8b94'];
const MOSS = ['a6f07a', '5fc46a', '348f62', '245a52'];

/** `top` is how far below the moss's surface a pixel is, and `side` how far from any other. */
function rock(x: number, y: number, top: number, side: number): string | undefined | false {
  if (top < 0 || (side === 0 && top > 2 && grain(x, y, 5) < 0.22)) return false;
  const moss = 2 + Math.floor(3 * grain(x, 0, 4));
  if (top <= moss) return MOSS[top === moss ? 3 : Math.min(Math.floor(top), 2)];
  return shade(STONE, cobbles(x, y, 8, 16) * 0.55 + Math.max(0, 0.45 - Math.min(side, top - 3) * 0.08));
}

/** The bits say which of its top, right, bottom and left are open. */
const block =
  (open: number): Painter =>
  (x, y) => {
    const far = (bit: number, distance: number) => (open & bit ? distance : 99);
    return rock(x, y, far(1, y), Math.min(far(2, 15 - x), far(4, 15 - y), far(8, x)));
  };

const PALETTE = {
  t: 'c79558',
  B: '94633f',
  b: '5a3a2e',
  i: 'd8b8ff',
  I: '9a6bff',
  P: '5d45a0',
  m: '5fc46a',
  M: '348f62',
  c: '7ff5e0',
  C: '2fb5b0',
  w: 'e8e2ff',
  s: '8a6c7c',
  S: '574458',
};
const ledge: Painter = (x, y) =>
  y < 4
    ? [PALETTE.t, PALETTE.B, PALETTE.B, PALETTE.b][x === 15 ? 3 : y]
    : y < 7 && Math.abs(x - 7.5) < 8 - y && PALETTE.b;
const ladder: Painter = (x, y) =>
  (x === 3 || x === 11
    ? PALETTE.t
    : x === 4 || x === 12
      ? PALETTE.b
      : x > 3 && x < 12 && [false, PALETTE.t, PALETTE.b][y % 4]) as string;
const spikes: Painter = (x, y) =>
  Math.abs((x % 5.34) - 2.2) * 3.4 < y - 6 && (y < 10 ? 'ffffff' : x % 5.34 < 2.4 ? 'cfd4ea' : '7d84a8');
const lava =
  (phase: number): Painter =>
  (x, y) => {
    const depth = phase < 0 ? 16 + y : y - 4 - Math.round(1.3 * Math.sin(((x + phase) * Math.PI) / 8));
    if (depth < 3) return depth >= 0 && (depth ? 'ffb838' : 'fff0a0');
    return grain((x + Math.max(phase, 0)) >> 1, y >> 1, 7) > 0.9 ? 'ff9a30' : depth < 7 ? 'ff7428' : 'e8482a';
  };

/** Far stalactites and stalagmites. */
const teeth: Painter = (x, y) => {
  const length = (seed: number) => {
    const [tooth, within] = [Math.floor(x / 24), (x % 24) - 11.5];
    return (
      26 + (20 + 70 * grain(tooth, 0, seed) ** 2) * (1 - Math.abs(within) / 12) ** 1.5 + 3 * grain(x >> 1, 1, seed)
    );
  };
  const depth = Math.max(length(8) - y, y - 255 + length(9));
  return depth > 0 && (depth < 2 ? '38305c' : '1c1832');
};

export const cavernTiles = {
  'rock.png': sheet([
    ...Array.from({ length: 16 }, (_, open) => block(open)),
    (x, y) => rock(x, y, x + y - 15, 99),
    (x, y) => rock(x, y, x + y + 1, 99),
    ledge,
    ladder,
    (x, y) => ledge(x, y) || ladder(x, y),
    spikes,
    drawn(PALETTE, '....i..... ...iiI.... ...iiI..i. .i.iiI.iiI iiIiiIPiIP iiIiIIPiIP .iIiIPPIP. .PIPIPPPP.'),
    drawn(PALETTE, '..cccc...... .cwcccC..... cccccwCC.... .CCCCCC..cc. ...ww...cccC ...ww....w.. ...ww....w..'),
    drawn(PALETTE, '...m.......m.. m..m...m..m... .m.M..m...M..m .M.M..M..M..M.'),
    drawn(
      PALETTE,
      'ssSS.sssSS.sS ssS..sssS..sS .sS...ssS..S. .s....ssS.... ......sS..... ......sS..... ......s......',
      9,
    ),
    drawn(PALETTE, 'M...M..M Mm..M.mM M..mM..M M...M... mM..Mm.. .M..M... .Mm.M... .M.mM... ....M... ....m...', 6),
    ...[0, 4, 8, 12, -1].map(lava),
  ]),
  'wall.png': picture(96, 96, (x, y) => shade(['1f1c3a', '28254a', '2d2a52', '33305c'], cobbles(x, y, 24, 96))),
  'teeth.png': picture(240, 256, teeth),
};
