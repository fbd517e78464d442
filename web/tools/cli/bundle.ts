import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { ToolError } from '../toolchain/failure.js';

/** The folders that the engine's own bundles are made from. */
export const BUNDLED = ['web', 'native/include'];

/** The licences of the packages that these modules belong to, which must go with their code. */
export async function licences(modules: string[]): Promise<string> {
  const folders = new Set(modules.flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []));
  const notices = [...folders].map(async (folder) => {
    const file = (await readdir(folder)).find((name) => /^licen[cs]e(\.\w+)?$/i.test(name));
    if (!file) return '';
    const text = (await readFile(join(folder, file), 'utf8')).replaceAll('*/', '* /');
    return `\n/*! ${folder.replace(/^.*\/node_modules\//, '')}\n\n${text}*/`;
  });
  return (await Promise.all(notices)).join('');
}

const SHADER = /\.(glsl|vert|frag)\?raw$/;

/** A shader's text, less its comments and the spaces that it can do without. */
async function loadShader(id: string): Promise<string> {
  const lines = (await readFile(id.replace('?raw', ''), 'utf8')).replace(/\/\/.*/g, '').split('\n');
  const tight = lines.map((line) =>
    line.startsWith('#') ? `\n${line}\n` : `${line.trim()} `.replace(/ ?([^\w .]+) ?/g, '$1'),
  );
  return `export default ${JSON.stringify(
    `${tight
      .join('')
      .replace(/\s*\n\s*/g, '\n')
      .replace(/ +/g, ' ')}\n`,
  )};`;
}

/** three.js's loaders name their decoders in this way, and a bundler would put those inside the script. */
const DECODER_URL = /new URL\( '\.\.\/libs\/[^']*', import\.meta\.url \)/g;

async function bundleAs(
  format: 'es' | 'iife',
  entry: string,
  apart: Record<string, string>,
  annotation = true,
): Promise<string> {
  const result = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    // Library mode leaves this to a later bundler, and there may be none.
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [
      { name: 'stoa:apart', enforce: 'pre', resolveId: (id) => apart[id] && { id: apart[id], external: true } },
      { name: 'stoa:shaders', enforce: 'pre', load: (id) => (SHADER.test(id) ? loadShader(id) : undefined) },
      {
        name: 'stoa:decoders',
        transform: (code, id) => (id.includes('/three/examples/') ? code.replace(DECODER_URL, "''") : undefined),
      },
    ],
    build: {
      write: false,
      target: 'es2022',
      lib: { entry, formats: [format], name: 'part' },
      // Library mode alone keeps whitespace. These comments tell users' bundlers to leave an import() alone.
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: {
          codeSplitting: false,
          globals: { three: 'three' },
          minify: true,
          comments: { annotation },
        },
      },
    },
  });
  const [first] = [result].flat();
  if (!first || !('output' in first) || first.output.length !== 1) {
    throw new ToolError('BUILD_FAILED', `${entry} must bundle into one file. Does it import a stylesheet or an asset?`);
  }
  const [{ code, moduleIds }] = first.output;
  return code + (await licences(moduleIds));
}

/** Bundles a module into one minified ES module. `apart` maps the imports to leave out to the URLs that replace them. */
export const bundle = (entry: string, apart: Record<string, string> = {}) => bundleAs('es', entry, apart);

/** The same for a worker's script, which no user's bundler reads. */
export const bundleWorker = (entry: string) => bundleAs('es', entry, {}, false);

/** The same, but its default export is a function that takes three.js, and gives the module's exports. */
export async function bundleOverThree(entry: string): Promise<string> {
  return `export default function (three) {${await bundleAs('iife', entry, { three: 'three' })}\nreturn part}\n`;
}
