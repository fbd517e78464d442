import type { Upgrade } from './types';

/** In the order of the `ranks` channel. Each is a path in a square of 24. */
export const UPGRADES: Record<Upgrade, string> = {
  shotgun: 'M3 12h.01M7 12h9M6.5 9.5l8-5M6.5 14.5l8 5M20.5 12h.01M18 2.5h.01M18 21.5h.01M19 7.2h.01M19 16.8h.01',
  missiles: 'M21 3q-7 0-12 8l4 4q8-5 8-12ZM10.5 9H6l-2 3h5M15 13.5V18l-3 2v-5M7 17l-4 4M16 8h.01',
  turrets: 'M10 8.5l4.8 2.75v5.5L10 19.5l-4.8-2.75v-5.5ZM13 10.2 19 4l1.8 1.8-6 6.2M10 14h.01',
  nova: 'M12 9a3 3 0 1 0 .01 0M8.5 5.9a7 7 0 0 1 7 0M19 12a7 7 0 0 1-3.5 6.1M8.5 18.1A7 7 0 0 1 5 12M12 1v1M21.5 17.5l-.9-.5M2.5 17.5l.9-.5M20.6 7l.9-.5M3.4 7l-.9-.5M12 22v1',
  power:
    'M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5ZM5 5l1.5 1.5M19 5l-1.5 1.5M5 19l1.5-1.5M19 19l-1.5-1.5',
  haste: 'M14.5 2 5 13.5h6L9.5 22 19 10.5h-6Z',
  boots: 'M9 5l6.5 7L9 19M15.5 5 22 12l-6.5 7M2 12h7M3 8h3M3 16h3',
  magnet: 'M4.5 3.5h5V13a2.5 2.5 0 0 0 5 0V3.5h5V13a7.5 7.5 0 0 1-15 0ZM4.5 8h5M14.5 8h5',
  heart: 'M12 21 3.9 12.6A5.3 5.3 0 0 1 12 5.8a5.3 5.3 0 0 1 8.1 6.8Z',
  mend: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6Z',
};

export const PAUSE = 'M6.5 5.5h3.5v13H6.5ZM14 5.5h3.5v13H14Z';
export const SOUND = 'M4 9.5h3l5-4v13l-5-4H4ZM15.5 9.5q1.8 2.5 0 5M18.5 7q3.6 5 0 10';
export const SILENCE = 'M4 9.5h3l5-4v13l-5-4H4ZM16 9.5l5 5M21 9.5l-5 5';
export const LOGO =
  'M2 22 12 2l10 20M30 22V2h8a5.5 5.5 0 0 1 0 11h-3l9 9M53 2h14M53 12h11M53 22h14M76 22V2l16 20V2M100 22l10-20 10 20M12 17h.01M110 17h.01';

export function icon(path: string, width = 24): SVGElement {
  const make = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = Object.assign(make('svg'), { ariaHidden: 'true' });
  svg.setAttribute('viewBox', `0 0 ${width} 24`);
  svg.appendChild(make('path')).setAttribute('d', path);
  return svg;
}
