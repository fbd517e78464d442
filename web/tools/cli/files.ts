import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Replaces a file in one step, so that a server or an interrupted build never leaves half of it to be read. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const old = await readFile(path).catch(() => undefined);
  if (old?.equals(Buffer.from(content))) return;
  const part = `${path}.${randomUUID()}.part`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(part, content);
  await rename(part, path);
}

/** The paths of all the files under a folder, from that folder. */
export async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = entries.map(async (entry) =>
    entry.isDirectory()
      ? (await filesUnder(join(folder, entry.name))).map((path) => join(entry.name, path))
      : [entry.name],
  );
  return (await Promise.all(found)).flat().sort();
}

export async function copyFolder(from: string, to: string): Promise<void> {
  for (const path of await filesUnder(from)) await replaceFile(join(to, path), await readFile(join(from, path)));
}

/** Copies a folder, and deletes what else was in `to`. */
export async function mirrorFolder(from: string, to: string): Promise<void> {
  await copyFolder(from, to);
  const wanted = new Set(await filesUnder(from));
  for (const path of await filesUnder(to)) if (!wanted.has(path)) await rm(join(to, path));
}

export const hasC = (folder: string) => existsSync(folder) && readdirSync(folder).some((file) => file.endsWith('.c'));
