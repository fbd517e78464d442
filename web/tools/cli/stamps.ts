// Skips slow work whose files have not changed, as Ninja does for C.
import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { filesUnder, replaceFile } from './files';
import { buildFolder, root } from './layout.js';

async function fingerprint(paths: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths.map((each) => resolve(root, each))) {
    for (const file of [path, ...(await filesUnder(path)).map((name) => join(path, name))]) {
      const found = await stat(file).catch(() => undefined);
      hash.update(JSON.stringify([file, found?.size, found?.ctimeMs]));
    }
  }
  return hash.digest('hex');
}

/** Does the work, unless it has succeeded with these files and folders, and the packages, just as they are. */
export async function unlessUnchanged(
  name: string,
  { inputs, outputs = [] }: { inputs: string[]; outputs?: string[] },
  work: () => Promise<unknown>,
): Promise<void> {
  const stamp = join(buildFolder, 'stamps', name);
  const before = await fingerprint(['package.json', 'package-lock.json', ...inputs]);
  if ((await readFile(stamp, 'utf8').catch(() => '')) === before + (await fingerprint(outputs))) return;
  await work();
  await replaceFile(stamp, before + (await fingerprint(outputs)));
}
