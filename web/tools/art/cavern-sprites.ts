// The cells are in the order that demos/cavern/assets.ts counts on.
import { drawn, picture, sheet, type Painter } from './pixels';

const PALETTE = {
  k: '15111f',
  y: 'ffc84a',
  Y: 'd98a2b',
  w: 'fffbe8',
  s: 'ffcfa6',
  h: '8a3d2a',
  c: '3fb8c9',
  C: '247a96',
  b: '5a3a2e',
  B: '94633f',
  r: 'ff5c8a',
  R: 'b02f63',
  p: '9a7be0',
  P: '5d45a0',
  g: '8d93ad',
  G: '4d5270',
  o: 'ff8a30',
  i: '9ff0ff',
  I: '3ea8e8',
  t: 'c79558',
};
const art = (rows: string, below = 0) => drawn(PALETTE, rows, below);

const HEAD = '...yyyy... ..yyyyyyw. .yyyyyyww. .YYYYYYYYY .hhsssss.. .hhssksk.. .h.sssss..';
const COAT = '..cccccc.. .cCccccCs. .sCccccC.. ..bbybbb..';
const hero = (legs: string, coat = COAT) => art(`${HEAD} ${coat} ${legs}`);
const REACHING = '.scccccc.s .cCccccCc. ..CccccC.. ..bbybbb..';
const climbing =
  art(`...yyyy... ..yyyyyy.. .yyyyyyyy. .YYYYYYYY. s.hhhhhh.. c.hhhhhh.. .c.hhhh.s. ..cccccccc ..cCCCCc.. ..cCCCCc..
  ..bbbbbb.. ..GG..GG.. ..bb..GG.. ......bb..`);
const mirrored =
  (paint: Painter): Painter =>
  (x, y) =>
    paint(15 - x, y);

const SHELL = '....rrrr...... ..rrwrrrrr.... .rrwrrRrrrR... .rrrrrRrrrRww. RrrrRrrrRrRwkR RRRRRRRRRRRRRR';
const gem =
  (half: number): Painter =>
  (x, y) => {
    const reach = Math.abs(x - 7.5) / half + Math.abs(y - 7.5) / 5.5;
    return reach <= 1 && (x < 8 && y < 8 && reach < 0.7 ? PALETTE.w : x < 8 === y < 8 || y < 8 ? PALETTE.i : PALETTE.I);
  };
const lantern = (flame: string) =>
  art(`...GG... ..GggG.. .GggggG. ${flame} .GggggG. ...bB... ...bB... ...bB... ...bB... ..GggG.. .GGGGGG.`);

const crate: Painter = (x, y) => {
  const rim = Math.min(x, y, 15 - x, 15 - y);
  if (rim === 0) return PALETTE.b;
  return rim < 3 || Math.abs(x + y - 15) < 2 ? PALETTE.t : y % 4 === 3 || rim === 3 ? PALETTE.b : PALETTE.B;
};

const door: Painter = (x, y) => {
  const out = y < 12 ? Math.hypot(x - 11.5, y - 11.5) : Math.abs(x - 11.5);
  if (out > 8) return out < 12 && ((y + (x < 12 ? 0 : 3)) % 6 === 0 || out < 9 ? PALETTE.G : PALETTE.g);
  return out > 6.5 ? '4fbf9a' : out > 4 ? 'a8ffd0' : 'f0fff4';
};

const lift: Painter = (x, y) => {
  if (y > 4) return Math.abs((x % 24) - 11.5) < 10 - y && PALETTE.G;
  if (x < 3 || x > 44) return y ? PALETTE.G : PALETTE.g;
  return y === 0 ? PALETTE.t : y === 4 ? PALETTE.b : (x + y) % 8 < 4 ? PALETTE.y : PALETTE.b;
};

export const cavernSprites = {
  'sprites.png': sheet([
    hero('..GG..GG.. ..GG..GG.. ..bbb.bbb.'),
    hero('..GG..GG.. ..bbb.bbb.'),
    hero('..GG..GG.. .GG....GG. bb......bb'),
    hero('...GGGG... ...bbbb...'),
    hero('..GGGGG... bbG...GG.. ......bbb.'),
    hero('...GGGG... ..bb.GG... .....bbb..'),
    hero('..GG..GGb. ..GG....b. ..bb......', REACHING),
    hero('.GG....GG. bb......bb ..........', REACHING),
    climbing,
    mirrored(climbing),
    art(`${SHELL} .P..P..P..P... P..P..P..P....`),
    art(`${SHELL} .P..P..P..P... ..P..P..P..P..`),
    art('p............p pp...p..p...pp Ppp..pppp..ppP PPppprpprpppPP .PPPppppppPPP. ..P..pwwp..P.. ......pp......', 5),
    art('.....p..p..... .....pppp..... ..ppprpprppp.. .ppPppppppPpp. ppPP.pwwp.PPpp pP....pp....Pp p............p', 3),
    art('.P..P. .PPPP. PppppP PppppP PppppP PrpprP .pppp. .p..p.', 8),
    crate,
    ...[4.5, 3.2, 1.6, 3.2].map(gem),
    lantern('.G.kk.G. .GkkkkG. .GkkkkG. .GkbbkG.'),
    lantern('.Go.ooG. .GoyyoG. .GywwyG. .GywwyG.'),
    lantern('.Goo.oG. .GoywoG. .GywwyG. .GoywyG.'),
    art(
      '.bbbbbbbbbb. bttttttttttb btbbtbbbtbtb bttttttttttb btbbbtbbtttb bBBBBBBBBBBb .bbbbbbbbbb. .....bB..... .....bB..... .....bB.....',
    ),
  ]),
  'door.png': picture(24, 32, door),
  'lift.png': picture(48, 8, lift),
};
