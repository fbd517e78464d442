// `npm run bench [-- --only CASE] [-- --json] [-- --quick]`. docs/performance.md describes the cases and the method.
// A file in cases/ exports each case as `export const NAME = { contenders, targets }`, and may give `sittings`
// or its own `measure`.
import { readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { measure } from './measure.js';
import { printCase, printHeading } from './table.js';

/** These come first, and any others follow. */
const ORDER = [
  'horde',
  'startup',
  'churn_100k',
  'packed_5',
  'simple_iter',
  'frag_iter',
  'entity_cycle',
  'add_remove',
  'move_1m',
  'idle_1m',
  'sparse_1m',
  'random_access',
  'hierarchy_100k',
  'draw_100k',
  'sprites_200k',
  'still_1m',
  'tiles_4k',
  'transforms3d_100k',
  'instances_100k',
  'movers_5k',
  'path_512',
  'physics_1k',
  'parallel_1m',
  'relate_100k',
  'changed_1m',
  'batch_100k',
];

// The names are read from the text, so that one case does not load the others' peers and browsers.
const files = new Map();
for (const file of readdirSync(new URL('cases', import.meta.url)).sort()) {
  const url = new URL(`cases/${file}`, import.meta.url);
  for (const [, name] of readFileSync(url, 'utf8').matchAll(/^export const (\w+)/gm)) files.set(name, url.href);
}
const names = [...new Set([...ORDER, ...files.keys()])].filter((name) => files.has(name));

const { only, json, quick } = parseArgs({
  options: { only: { type: 'string' }, json: { type: 'boolean' }, quick: { type: 'boolean' } },
}).values;
if (only !== undefined && !files.has(only)) {
  console.error(`There is no case named ${only}. The cases are ${names.join(', ')}.`);
  process.exit(1);
}

const results = {};
printHeading();
for (const name of only ? [only] : names) {
  const file = files.get(name);
  const { contenders, targets, sittings, measure: measureCase = measure } = (await import(file))[name];
  const figures = await measureCase(contenders, { file, name, quick, sittings }).catch((thrown) => {
    console.error(`${name} failed:`, thrown);
    process.exitCode = 1;
  });
  if (!figures) continue;
  results[name] = Object.fromEntries(Object.entries(figures).map(([contender, { median }]) => [contender, median]));
  if (!printCase(name, figures, targets)) process.exitCode = 1;
}
if (json) console.log(JSON.stringify(results));
