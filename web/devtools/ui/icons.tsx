/** Strokes on a grid of 16. */
const PATHS = {
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  step: 'M3.5 3.5v9l6-4.5zM12.5 3.5v9',
  stop: 'M4 4h8v8H4z',
  undo: 'M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H6',
  redo: 'M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H10',
  prefab: 'M8 2.5l5 2.7v5.6l-5 2.7-5-2.7V5.2zM3 5.2L8 8l5-2.8M8 8v5.5',
  template: 'M8 2.5L13.5 6 8 9.5 2.5 6zM2.5 9.7L8 13.2l5.5-3.5',
  node: 'M8 5a3 3 0 100 6 3 3 0 000-6z',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  trash: 'M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9',
  clear: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM4.2 11.8l7.6-7.6',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  pick: 'M6 13.5H2.5v-11h11V6M7.5 7.5l2.3 6.5 1.2-3 3-1.2z',
  colliders: 'M2.5 6.5h7v7h-7zM10 2.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7z',
  pin: 'M5 2.5h6M6 2.5v4l-2 3h8l-2-3v-4M8 9.5V14',
  chart: 'M3.5 13V8.5M6.5 13V3M9.5 13V6M12.5 13v-3',
  tree: 'M2.5 3.5h7M4.5 3.5v9h2M4.5 8h2M9 8h4.5M9 12.5h4.5',
  table: 'M2.5 3h11v10h-11zM2.5 6.5h11M6.5 3v10',
  search: 'M7 3a4 4 0 100 8 4 4 0 000-8zM10 10l3.5 3.5',
  breakpoint: 'M5.7 2.5h4.6l3.2 3.2v4.6l-3.2 3.2H5.7l-3.2-3.2V5.7zM6.6 6v4M9.4 6v4',
  grid: 'M5.5 2.5v11M10.5 2.5v11M2.5 5.5h11M2.5 10.5h11',
  frame: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10M7 7h2v2H7z',
  camera: 'M2 4.5h8.5v7H2zM10.5 7L14 5v6l-3.5-2',
  move: 'M8 2v12M2 8h12M6 4l2-2 2 2M6 12l2 2 2-2M4 6L2 8l2 2M12 6l2 2-2 2',
  turn: 'M13 8a5 5 0 11-1.5-3.5M12 2v3H9',
  scale: 'M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4',
  chevron: 'M6 4l4 4-4 4',
  record: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z',
  download: 'M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10',
  folder: 'M2.5 3.5h4l1.5 2h5.5v7h-11z',
  dockBottom: 'M2.5 3h11v10h-11zM2.5 9.5h11',
  dockRight: 'M2.5 3h11v10h-11zM9.5 3v10',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="ui-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
