import { build } from 'vite';
import { ToolError } from '../toolchain/failure.js';

/** Bundles a module into one minified ES module. `apart` maps the imports to leave out to the URLs that replace them. */
export async function bundle(entry: string, apart: Record<string, string> = {}): Promise<string> {
  const result = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [
      { name: 'stoa:apart', enforce: 'pre', resolveId: (id) => apart[id] && { id: apart[id], external: true } },
    ],
    build: {
      write: false,
      target: 'es2022',
      lib: { entry, formats: ['es'] },
      // Library mode alone keeps whitespace. These comments tell users' bundlers to leave an import() alone.
      rolldownOptions: { output: { codeSplitting: false, minify: true, comments: { annotation: true } } },
    },
  });
  const [first] = [result].flat();
  if (!first || !('output' in first) || first.output.length !== 1) {
    throw new ToolError('BUILD_FAILED', `${entry} must bundle into one file. Does it import a stylesheet or an asset?`);
  }
  return first.output[0].code;
}
