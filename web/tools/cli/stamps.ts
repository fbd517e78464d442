// Skips slow work whose files have not changed, as Ninja does for C.
import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { filesUnder, replaceFile } from './files';
import { buildFolder, root } from './layout.js';

const PACKAGES = ['package.json', 'package-lock.json'];

async function identify(file: string): Promise<string> {
  const found = await stat(file).catch(() => undefined);
  return JSON.stringify([file, found?.size, found?.ctimeMs]);
}

async function fingerprint(paths: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths.map((each) => resolve(root, each))) {
    const files = [path, ...(await filesUnder(path)).map((name) => join(path, name))];
    hash.update((await Promise.all(files.map(identify))).join());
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
  const before = await fingerprint([...PACKAGES, ...inputs]);
  if ((await readFile(stamp, 'utf8').catch(() => '')) === before + (await fingerprint(outputs))) return;
  await work();
  await replaceFile(stamp, before + (await fingerprint(outputs)));
}

/** Does the work on those of the files that have changed since it last succeeded with these settings. */
export async function onChanged(
  name: string,
  { files, settings }: { files: string[]; settings: string[] },
  work: (changed: string[]) => Promise<unknown>,
): Promise<void> {
  const stamp = join(buildFolder, 'stamps', name);
  const common = await fingerprint([...PACKAGES, ...settings]);
  const lines = await Promise.all(files.map((file) => identify(resolve(root, file))));
  const [before, ...rest] = (await readFile(stamp, 'utf8').catch(() => '')).split('\n');
  const passed = new Set(before === common ? rest : []);
  await work(files.filter((_, index) => !passed.has(lines[index] ?? '')));
  await replaceFile(stamp, [common, ...lines].join('\n'));
}
