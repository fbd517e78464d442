import { build } from 'vite';
import { ToolError } from '../toolchain/failure.js';

/** Bundles a module and all that it imports into one minified ES module. */
export async function bundle(entry: string): Promise<string> {
  const result = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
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
