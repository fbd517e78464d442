// Each creature has an outline of its own, so that colour is never all that tells them apart. They face right.
import type { Frame } from './atlas';

interface Colours {
  readonly rim: string;
  readonly fill: string;
  readonly core: string;
  /** The glow's opacity. */
  readonly glow: number;
}

const WARM = { rim: '#ffb454', fill: '#7a4514', core: '#fff1d6', glow: 0.9 };
const VIOLET = { rim: '#9d7bff', fill: '#1f1745', core: '#cdbcff', glow: 0.35 };
const CYAN = { rim: '#5ad1ff', fill: '#0e3450', core: '#dcf6ff', glow: 0.7 };
const ROSE = { rim: '#ff5c8a', fill: '#43122c', core: '#ffd9e4', glow: 0.7 };
const MINT = { rim: '#6fe3b0', fill: '#0f3a35', core: '#e0fff1', glow: 0.65 };
const BLUE = { rim: '#7f9bff', fill: '#1c2360', core: '#dfe6ff', glow: 0.65 };
const SLATE = { ...ROSE, fill: '#2b305c', glow: 0.55 };

const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
const polar = (radius: number, turns: number) =>
  [radius * Math.cos(2 * Math.PI * turns), radius * Math.sin(2 * Math.PI * turns)] as const;
const around = (count: number, draw: (turns: number) => string) =>
  Array.from({ length: count }, (_, i) => draw(i / count)).join('');
/** A polygon that repeats these corners, each a radius and a share of one repeat. */
const radial = (count: number, ...corners: [number, number][]) =>
  `M${around(count, (turns) => corners.map(([r, share]) => `${polar(r, turns + share / count).join()} `).join(''))}Z`;

/** Paths: the solid parts from back to front, the fine lines on them, and the bright parts. */
interface Figure {
  readonly bodies: readonly string[];
  readonly lines?: string;
  readonly cores: string;
  readonly rim?: number;
}

function draw({ bodies, lines = '', cores, rim = 3.5 }: Figure, colours: Colours): string {
  return [
    `<path d="${bodies.join('')}" fill="${colours.rim}" stroke="${colours.rim}" stroke-width="5"
      opacity="${colours.glow}" filter="url(#glow)"/>`,
    ...bodies.map((body) => `<path d="${body}" fill="${colours.fill}" stroke="${colours.rim}" stroke-width="${rim}"/>`),
    `<path d="${lines}" fill="none" stroke="${colours.rim}" stroke-width="${rim * 0.6}" opacity="0.8"/>`,
    `<path d="${cores}" fill="${colours.core}"/>`,
  ].join('');
}

const ENEMIES: Record<string, [Figure, Colours]> = {
  drifter: [
    {
      bodies: ['M-6-30Q30-28 31 0Q30 28-6 30Q-16 0-6-30Z'],
      lines: 'M-10-17q-7-6-11-2t-8-2M-11 0q-7-5-12 0t-11 0M-10 17q-7 6-11 2t-8 2',
      cores: circle(12, 0, 6.5),
      rim: 4.5,
    },
    VIOLET,
  ],
  darter: [
    { bodies: ['M-10 0-32-17-25 0-32 17Z', 'M34 0Q6-27-16 0Q6 27 34 0Z'], cores: 'M23 0 10-6 4 0 10 6Z', rim: 4.5 },
    CYAN,
  ],
  charger: [
    {
      bodies: ['M34 0-26-30-17-11-29 0-17 11-26 30Z'],
      lines: 'M-11-13-4 0-11 13',
      cores: 'M21 0 1-9 6 0 1 9Z',
    },
    ROSE,
  ],
  spitter: [
    {
      bodies: [radial(9, [29, 0], [20, 0.5]), 'M8-6 33-11Q29 0 33 11L8 6Z', circle(0, 0, 18)],
      lines: circle(0, 0, 11.5),
      cores: circle(2, 0, 6),
    },
    MINT,
  ],
  splitter: [
    {
      bodies: [0, 1, 2].map((i) => circle(...polar(16, i / 3), 16)),
      cores: around(3, (turns) => circle(...polar(18, turns), 5)),
    },
    BLUE,
  ],
  brute: [
    {
      bodies: [radial(6, [34, 0])],
      lines: radial(6, [21, 0]) + around(6, (turns) => `M${polar(21, turns).join()} ${polar(33, turns).join()}`),
      cores: 'M13-3 0-11 2-3ZM13 3 0 11 2 3Z',
      rim: 3,
    },
    SLATE,
  ],
  boss: [
    {
      bodies: [
        radial(8, [18, 0.2], [31, 0.62], [18, 0.9]),
        radial(8, [20, -0.3], [29, -0.18], [37, 0.22], [26, 0.14], [20, 0.36]),
        radial(8, [18, 0]),
        circle(0, 0, 11),
      ],
      lines: around(8, (turns) => `M${polar(11, turns).join()} ${polar(18, turns).join()}`),
      cores: radial(4, [9, 0], [3.5, 0.5]) + around(8, (turns) => circle(...polar(24.5, turns - 0.006), 1.3)),
      rim: 1.4,
    },
    ROSE,
  ],
};

const FRIENDS: Record<string, [Figure, Colours]> = {
  player: [
    {
      bodies: [
        'M14-25A28 28 0 1 0 14 25A33 33 0 0 1-8 0A33 33 0 0 1 14-25Z',
        'M34 0Q14-17-2-15A15 15 0 0 0-2 15Q14 17 34 0Z',
      ],
      cores: 'M25 0Q11-10-1-9A9 9 0 0 0-1 9Q11 10 25 0Z',
    },
    { ...WARM, rim: '#ffd79a', fill: '#f59a2e', core: '#fffaf0' },
  ],
  turret: [{ bodies: ['M4-7H33V7H4Z', radial(6, [23, 0.5])], cores: circle(0, 0, 9), rim: 5 }, WARM],
  missile: [
    {
      bodies: ['M0 0-30-19-22 0-30 19Z', 'M33 0Q20-12-20-8V8Q20 12 33 0Z'],
      cores: 'M29 0Q16-8-6-5V5Q16 8 29 0Z',
      rim: 5,
    },
    { ...WARM, fill: WARM.rim },
  ],
  gem: [
    { bodies: ['M0-32 23 0 0 32-23 0Z'], cores: 'M0-26V0H-18ZM0 0H18L0 26Z', rim: 4 },
    { ...WARM, fill: '#e08a24', core: '#ffe0a8', glow: 0.6 },
  ],
  heart: [
    {
      bodies: ['M0 30-26 3A17 17 0 0 1 0-19A17 17 0 0 1 26 3Z'],
      cores: 'M-4-10h8v8h8v8h-8v8h-8v-8h-8v-8h8Z',
      rim: 4,
    },
    { ...WARM, fill: WARM.core, core: '#e07a1c' },
  ],
};

function frame(name: string, figure: Figure, colours: Colours): Frame {
  return { name, pixels: name.startsWith('boss') ? 256 : 96, svg: draw(figure, colours) };
}

/** Four bevelled plates, which join up when they repeat. It is pale, since only lights show it. */
function floor(): string {
  const plate = (x: number, y: number, fill: string, detail: string) => `<g transform="translate(${x} ${y})">
    <path d="M-17-23H17L23-17V17L17 23H-17L-23 17V-17Z" fill="${fill}"/>
    <path d="M-22.6 17V-17L-17-22.6H17" fill="none" stroke="#a9b4e0" stroke-width=".6" opacity=".55"/>
    <path d="M22.6-17V17L17 22.6H-17" fill="none" stroke="#262b4a" stroke-width=".8"/>
    <path d="${around(4, (turns) => circle(...polar(23.5, turns + 1 / 8), 0.9))}" fill="#8f9ac8"/>${detail}</g>`;
  const groove = (d: string) => `<path d="${d}" fill="none" stroke="#3d446c" stroke-width=".9"/>`;
  return [
    '<rect x="-48" y="-48" width="96" height="96" fill="#1b1f38"/>',
    plate(-24, -24, '#565f8e', groove('M-12-12H4L12-4V12')),
    plate(24, -24, '#4f5784', groove('M-9-6H9M-9-2H9M-9 2H9M-9 6H9')),
    plate(-24, 24, '#4b537e', groove(circle(0, 0, 10) + circle(0, 0, 4))),
    plate(24, 24, '#58618f', groove('M-13 8V13H-8M13-8V-13H8')),
    `<path d="M0-4.5 4.5 0 0 4.5-4.5 0Z" fill="#7fd8ff"/>`,
  ].join('');
}

export const arenaSprites: Frame[] = [
  ...Object.entries({ ...FRIENDS, ...ENEMIES }).map(([name, [figure, colours]]) => frame(name, figure, colours)),
  { name: 'floor', pixels: 512, svg: floor() },
];
