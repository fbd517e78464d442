// Turns the stack of a crash into the C's functions, files and lines.
import { readFile } from 'node:fs/promises';
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { join } from 'node:path';

/** As V8 and SpiderMonkey write a frame of wasm. */
const FRAME = /^\s*(?:at )?(?:[\w.-]*\.wasm\.)?\$?([\w.]*).*wasm-function\[\d+\]:(0x[\da-f]+)/gm;
const EMBEDDED_MAP = /data:application\/json;base64,([\w+/=]+)$/;
/** The checks' own frames come first. */
const CHECK = /^__ubsan_/;

/** A line for each frame. A module with no source map gives only the functions. */
export async function traceOf(folder: string, mode: string, stack: string): Promise<string> {
  const wasm = await readFile(join(folder, `sim.${mode === 'worker' ? mode : 'inline'}.wasm`), 'latin1');
  const encoded = EMBEDDED_MAP.exec(wasm)?.[1];
  const map = encoded ? new SourceMap(JSON.parse(atob(encoded)) as SourceMapPayload) : undefined;
  const lines = [...stack.matchAll(FRAME)].flatMap(([, name = '', offset]) => {
    if (CHECK.test(name) || name === 'wasm') return [];
    const { originalSource, originalLine = 0 }: Partial<SourceMapping> = map?.findEntry(0, Number(offset)) ?? {};
    const file = originalSource?.replace(/^.*\/(?=native\/)|^(\.\.\/)+/, '');
    const place = file ? ` (${file}:${originalLine + 1})` : '';
    return `    at ${name.replace(/^stoa_(run|body)_/, '')}${place}`;
  });
  return lines.join('\n');
}
