import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach } from '@jest/globals';

/** Returns a function that makes empty folders, which are removed after each test. */
export function useScratch() {
  const folders = [];
  afterEach(() => {
    for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
  });
  return () => {
    folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'stoa test '))));
    return folders.at(-1);
  };
}
