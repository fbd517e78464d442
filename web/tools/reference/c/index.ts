// The C half of the reference.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filesUnder } from '../../cli/files';
import { shownNames } from '../surface';
import { type Compiler, readEntries } from './compiler';
import { cPage } from './page';
import { cSurface } from './surface';

/** The recorded surface and the reference page of the engine in `root`, by their paths. */
export async function cReference(
  compiler: Compiler,
  root: string,
  shown = shownNames(root),
): Promise<Record<string, string>> {
  const include = join(root, 'native/include');
  const paths = (await filesUnder(include)).filter((path) => path.endsWith('.h') && !path.includes('/internal/'));
  const headers = new Map<string, string>();
  for (const path of paths) headers.set(path, await readFile(join(include, path), 'utf8'));
  const cmake = await readFile(join(root, 'emscripten.cmake'), 'utf8');
  const surface = cSurface(await readEntries(compiler, include), cmake, shown);
  const promised = new Set(surface.replace(/: .*|\.\w+/g, '').match(/\w+/g));
  return { 'tests/surface/c.txt': surface, 'docs/reference-c.md': cPage(headers, cmake, promised) };
}
