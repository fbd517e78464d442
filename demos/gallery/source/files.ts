// The demos' sources. The build makes a chunk of each file, which is fetched when it is read.
const loaders = import.meta.glob<string>(
  ['../../**/*.{c,h,cmake,ts,tsx,css,scene.json}', '!../**', '!../../*/assets/*.tsx'],
  {
    query: '?raw',
    import: 'default',
  },
);

/** The main file, the headers, the rest of the C, and then what is not C. */
function rank(demo: string, file: string): number {
  if (file === 'game.c' || file === `${demo}.c`) return 0;
  return file.endsWith('.h') ? 1 : file.endsWith('.c') ? 2 : 3;
}

/** Each file's path within the demo's folder, in reading order, with what fetches its text. */
export function filesOf(demo: string): Map<string, () => Promise<string>> {
  const folder = `../../${demo}/`;
  const files = Object.entries(loaders)
    .filter(([path]) => path.startsWith(folder))
    .map(([path, load]) => [path.slice(folder.length), load] as const);
  return new Map(files.sort(([a], [b]) => rank(demo, a) - rank(demo, b)));
}
