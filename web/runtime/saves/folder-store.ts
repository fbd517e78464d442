// A game's storage under Node: a folder of its own, with a file for each slot and each setting.
import type { Store } from './store';

/** The same on any file system: no capitals, no dots and no separators. */
function fileNameOf(name: string): string {
  const escape = (byte: number) => `%${byte.toString(16).padStart(2, '0')}`;
  return name.replace(/[^a-z\d_-]/gu, (letter) => Array.from(new TextEncoder().encode(letter), escape).join(''));
}

/** The prefixes keep a name from being one that Windows reserves. */
const FILES = { slots: ['slot-', '.save'], settings: ['setting-', '.txt'] } as const;

function unlessMissing<Value>(work: Promise<Value>): Promise<Value | null> {
  return work.catch((cause: unknown) => {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw cause;
  });
}

function nameOf(escaped: string): string | null {
  try {
    const name = decodeURIComponent(escaped);
    return fileNameOf(name) === escaped ? name : null;
  } catch {
    return null;
  }
}

export function folderStore(process: NodeJS.Process, root: string, id: string): Store {
  const files = process.getBuiltinModule('node:fs/promises');
  const path = process.getBuiltinModule('node:path');
  const folder = path.resolve(root, fileNameOf(id));
  const pathOf = (section: keyof typeof FILES, name: string) =>
    path.join(folder, FILES[section].join(fileNameOf(name)));

  return {
    async list(section) {
      const [prefix, suffix] = FILES[section];
      const found = [];
      for (const file of (await unlessMissing(files.readdir(folder))) ?? []) {
        const name =
          file.startsWith(prefix) && file.endsWith(suffix) && nameOf(file.slice(prefix.length, -suffix.length));
        const status = name && (await unlessMissing(files.stat(path.join(folder, file))));
        if (status) found.push({ name, size: status.size, savedAt: Math.round(status.mtimeMs) });
      }
      return found;
    },
    async read(section, name) {
      const bytes = await unlessMissing(files.readFile(pathOf(section, name)));
      return bytes && new Uint8Array(bytes);
    },
    async write(section, name, bytes) {
      if (!bytes) return files.rm(pathOf(section, name), { force: true });
      const draft = path.join(folder, `${process.getBuiltinModule('node:crypto').randomUUID()}.tmp`);
      await files.mkdir(folder, { recursive: true });
      try {
        await files.writeFile(draft, bytes, { flush: true });
        await files.rename(draft, pathOf(section, name));
      } finally {
        await files.rm(draft, { force: true });
      }
    },
  };
}
