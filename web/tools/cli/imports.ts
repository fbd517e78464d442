// The rule of the layers: a file imports, includes or calls only its own layer and those before it, and no files import
// or include each other in a circle.
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ToolError } from '../toolchain/failure.js';
import { filesUnder } from './files';

/** Whatever is in none of these, such as the package's entry and the demos, comes after them all. */
const LAYERS = [
  'native/include/',
  ...['base/', 'reflect/', 'storage/', 'schedule/', 'snapshot/', ''].map((part) => `native/core/${part}`),
  ...['runtime', 'modules', 'host'].map((folder) => `native/${folder}/`),
  ...['protocol', 'runtime', 'api', 'devtools', 'tools'].map((folder) => `web/${folder}/`),
];
/** Any relative import: static, dynamic, of types, or in a JSDoc comment. */
const IMPORT = /\b(?:from|import)\s*\(?\s*['"`](\.[^'"`?]*)/g;
const ENDINGS = ['', '.ts', '.tsx', '.js', '/index.ts', '/index.tsx', '/index.js'];

const INCLUDE = /^#include "(.+)"/gm;
const DEFINITION = /^(?!static|STOA_INLINE)\w[^;(\n]*\b(stoa_\w+)\([^;{]*\{$/gm;

type Sources = ReadonlyMap<string, string>;
type Graph = ReadonlyMap<string, readonly string[]>;

async function readSources(root: string): Promise<Sources> {
  const sources = new Map<string, string>();
  for (const folder of ['native', 'web', 'demos']) {
    const code = folder === 'native' ? /\.(c|cpp|h)$/ : /\.[jt]sx?$/;
    for (const path of await filesUnder(join(root, folder))) {
      if (code.test(path)) sources.set(join(folder, path), await readFile(join(root, folder, path), 'utf8'));
    }
  }
  return sources;
}

function importsOf(sources: Sources, file: string, text: string): string[] {
  const native = file.startsWith('native/');
  const found = [...text.matchAll(native ? INCLUDE : IMPORT)].flatMap(([, path = '']) => {
    const places = native
      ? [dirname(file), 'native/include', 'native'].map((folder) => join(folder, path))
      : ENDINGS.map((ending) => join(dirname(file), path.replace(/\.js$/, '')) + ending);
    return places.find((each) => sources.has(each)) ?? [];
  });
  return [...new Set(found)];
}

const layerOf = (file: string) => [...LAYERS, ''].findIndex((layer) => file.startsWith(layer));

function wrongImports(graph: Graph): string[] {
  return [...graph].flatMap(([file, imports]) =>
    imports.flatMap((each) => {
      if (layerOf(each) > layerOf(file)) return `${file} imports a later layer: ${each}`;
      const pries = file.startsWith('native/modules/') && /^native\/(core|runtime)\//.test(each);
      return pries ? `${file} is a module, and so has only native/include/, not ${each}` : [];
    }),
  );
}

/** The public headers declare for every layer, so a call can go upwards with no include that does. */
function upwardCalls(sources: Sources): string[] {
  const native = [...sources].filter(([file]) => /^native\/(?!include)/.test(file));
  const homes = new Map(
    native.flatMap(([file, text]) => [...text.matchAll(DEFINITION)].map(([, name]) => [name, file])),
  );
  return native.flatMap(([file, text]) =>
    [...new Set(text.replace(/\/\/.*|"(?:\\.|[^"\\\n])*"/g, '').match(/\bstoa_\w+/g))].flatMap((name) => {
      const home = homes.get(name);
      return home && layerOf(home) > layerOf(file) ? `${file} calls a later layer: ${name}() in ${home}` : [];
    }),
  );
}

function circles(graph: Graph): string[] {
  const found: string[] = [];
  const done = new Set<string>();
  function visit(file: string, path: string[]): void {
    if (path.includes(file)) {
      found.push(`Imports go in a circle: ${[...path.slice(path.indexOf(file)), file].join(' → ')}`);
    } else if (!done.has(file)) {
      for (const each of graph.get(file) ?? []) visit(each, [...path, file]);
      done.add(file);
    }
  }
  for (const file of graph.keys()) visit(file, []);
  return found;
}

export async function checkImports(root: string): Promise<void> {
  const sources = await readSources(root);
  const graph = new Map([...sources].map(([file, text]) => [file, importsOf(sources, file, text)]));
  const faults = [...wrongImports(graph), ...upwardCalls(sources), ...circles(graph)];
  if (faults.length > 0) throw new ToolError('CHECK_FAILED', faults.join('\n'));
}
