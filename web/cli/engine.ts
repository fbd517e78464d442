import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the stoa-engine package. This module is two folders down in it, as a source and when bundled. */
export const engineFolder = resolve(dirname(fileURLToPath(import.meta.url)), '../..');
