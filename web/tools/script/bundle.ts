// Bundles a TypeScript game, with the authoring API, as the script.js that the simulation's thread imports.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { decode } from '@jridgewell/sourcemap-codec';
import { build, parseSync, type Plugin, type Rolldown } from 'vite';
import type { ScriptFacts } from '../../protocol/script';
import { licences } from '../cli/bundle';
import { engineFolder } from '../engine';
import { messageOf, ToolError } from '../toolchain/failure.js';
import { guard, Refusal } from './guard';

export interface Script {
  readonly code: string;
  /** The lightest of ENGINES that has all that it calls. */
  readonly engine: string;
  /** The engine's exports that it does not name. */
  readonly unused: readonly string[];
  /** The game's own files that went into it. */
  readonly inputs: readonly string[];
}

const API = join(engineFolder, 'web/api/game');
const ENTRY = '\0stoa:script';
const SUBPATHS: Record<string, string | undefined> = {
  'stoa-engine/game': join(API, 'index.ts'),
  'stoa-engine/game/2d': join(API, '2d/index.ts'),
  'stoa-engine/game/3d': join(API, '3d/index.ts'),
  'stoa-engine/game/physics': join(API, 'physics.ts'),
  'stoa-engine/game/render': join(API, 'render.ts'),
  'stoa-engine/game/tiles': join(API, 'tiles/index.ts'),
};

/** The modules that the package ships for games with no C, lightest first. */
export const ENGINES = [
  'engine-small',
  'engine-plain',
  'engine-render',
  'engine-3d',
  'engine-physics',
  'engine-full',
] as const;

function needsOf(code: string): Pick<Script, 'engine' | 'unused'> {
  const exportsOf = (engine: string) =>
    readFileSync(join(engineFolder, `native/host/script/${engine.replace('engine', 'exports')}.txt`), 'utf8').match(
      /stoa_\w+/g,
    ) ?? ([] as string[]);
  const [all, named] = [exportsOf(ENGINES[5]), new Set(code.match(/\bstoa_\w+/g))];
  const hasAll = (exports: string[]) => all.every((symbol) => exports.includes(symbol) || !named.has(symbol));
  return {
    engine: ENGINES.find((engine) => hasAll(exportsOf(engine))) ?? ENGINES[5],
    unused: all.filter((symbol) => !named.has(symbol)),
  };
}

/** The entry of the TypeScript game in a folder, if it has one. */
export function scriptIn(folder: string): string | undefined {
  const entry = join(folder, 'game.ts');
  return existsSync(entry) ? entry : undefined;
}

const isEngines = (path: string) => path.startsWith(join(engineFolder, 'web', sep));
const isOwn = (path: string) => isAbsolute(path) && !isEngines(path) && !path.includes(`${sep}node_modules${sep}`);

function plugin(entry: string, nameOf: (path: string) => string): Plugin {
  return {
    name: 'stoa:script',
    enforce: 'pre',
    resolveId: (id) => (id.endsWith(ENTRY) ? ENTRY : SUBPATHS[id]),
    load(id) {
      if (id !== ENTRY) return undefined;
      return `import { connect } from ${JSON.stringify(join(API, 'game.ts'))};
import * as script from ${JSON.stringify(entry)};
connect(Reflect.get(script, 'default'));`;
    },
    transform(source, id) {
      if (!/\.[cm]?[jt]sx?$/.test(id) || !isAbsolute(id) || isEngines(id)) return undefined;
      const { program, errors } = parseSync(id, source);
      // The bundler says more of a syntax error.
      if (errors.length > 0) return undefined;
      try {
        return { code: guard(source, program, isOwn(id) ? nameOf(id) : undefined), map: null };
      } catch (thrown) {
        if (!(thrown instanceof Refusal)) throw thrown;
        throw new Error(`${nameOf(id)}:${thrown.line}: ${thrown.message}`);
      }
    },
  };
}

/** An entry for each place where the script's code comes from another line of the game's, or from none. */
function linesOf(map: Rolldown.SourceMap, sources: string[]): ScriptFacts['lines'] {
  const lines: [number, number, number, number][] = [];
  decode(map.mappings).forEach((segments, index) => {
    for (const [column, source = -1, line = 0] of segments) {
      const file = sources.indexOf(map.sources[source] ?? '');
      const [, , lastFile = -1, lastLine = 0] = lines.at(-1) ?? [];
      // The wrapper takes the first line. A stack counts from 1.
      if (file !== lastFile || (file >= 0 && line + 1 !== lastLine))
        lines.push([index + 2, column + 1, file, line + 1]);
    }
  });
  return lines;
}

/** `name` is the game's id by default. With `debug`, the code keeps its names and has a source map. */
export async function bundleScript(entry: string, name: string, debug: boolean): Promise<Script> {
  const nameOf = (path: string) => relative(dirname(dirname(entry)), path).replaceAll(sep, '/');
  const result = await build({
    root: dirname(entry),
    configFile: false,
    publicDir: false,
    logLevel: 'silent',
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [plugin(entry, nameOf)],
    build: {
      write: false,
      target: 'es2022',
      minify: !debug,
      sourcemap: 'hidden',
      lib: { entry: ENTRY, formats: ['iife'], name: 'script' },
      rolldownOptions: {
        transform: { inject: { stoaGuards: [join(API, 'guards/globals.ts'), 'stoaGuards'] } },
        // Compressing would move calls, and their errors with them, from the game's lines into the API's.
        output: {
          minify: !debug && { compress: false },
          topLevelVar: false,
          sourcemapPathTransform: (path, map) => join(dirname(map), path),
        },
      },
    },
  }).catch((thrown: unknown) => {
    const { errors = [thrown] } = thrown as { errors?: unknown[] };
    throw new ToolError(
      'BUILD_FAILED',
      `The build failed.\n${stripVTControlCharacters(errors.map(messageOf).join('\n'))}`,
    );
  });
  const [{ code, map, moduleIds }] = ([result].flat()[0] as Rolldown.RolldownOutput).output;
  const inputs = moduleIds.filter(isOwn);
  const facts = { name, files: inputs.map(nameOf), lines: map ? linesOf(map, inputs) : [] };
  const shifted = JSON.stringify({ ...JSON.parse(String(map)), mappings: `;${map?.mappings ?? ''}` });
  const sourceMap = `\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(shifted).toString('base64')}`;
  return {
    // Each run calls it, and so has variables of its own, also where several share a thread.
    code: `export default function (stoaHost) { Object.assign(stoaHost, facts, { url: import.meta.url });
${code}
}
const facts = ${JSON.stringify(facts)};${debug ? sourceMap : await licences(moduleIds.filter((id) => !isEngines(id)))}
`,
    ...needsOf(code),
    inputs,
  };
}
