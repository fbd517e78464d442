// Builds games for scripts.js. The bundler can't run inside Jest's sandbox.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRunner } from '../../../web/tools/toolchain/runner.js';
import { distFolder, gameFolder, root } from '../../support/built.js';

const runner = createRunner(root);
const load = async (path) => (await runner).import(join(root, 'web/tools', path));
const tools = Promise.all([load('script/bundle.ts'), load('cli/game-folder.ts'), load('cli/files-3d.ts')]);
const COMMON = ['display.js', 'display.wasm', 'worker.js', 'LICENSES.txt'];
const common = Object.fromEntries(COMMON.map((file) => [file, readFileSync(join(gameFolder('hello'), file))]));
common['render.js'] = readFileSync(join(distFolder, 'render.js'));

export async function build(sources, output, debug) {
  const [{ bundleScript }, { writeGameFolder }, { read3d }] = await tools;
  common.for3d = () => read3d(join(distFolder, '3d'));
  const script = await bundleScript(join(sources, 'game.ts'), 'game', debug);
  await writeGameFolder({ name: 'game', compiled: join(distFolder, script.engine), sources, script }, common, output);
}
