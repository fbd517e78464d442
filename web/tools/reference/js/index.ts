import { join } from 'node:path';
import { distFolder, root } from '../../cli/layout.js';
import { buildLibraryTypes } from '../../cli/library';
import { readApi } from './api';
import { gamePageOf } from './game-page';
import { pageOf } from './page';
import { surfaceOf } from './surface';

export async function writeJsReference(): Promise<Record<string, string>> {
  await buildLibraryTypes();
  const api = readApi(root, join(distFolder, 'types'));
  return {
    'tests/surface/js.txt': surfaceOf(api),
    'docs/reference-js.md': pageOf(api),
    'docs/reference-typescript.md': gamePageOf(join(distFolder, 'types')),
  };
}
