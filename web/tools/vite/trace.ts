// Turns the stack of a crash into the C's functions, files and lines.
import { readFile } from 'node:fs/promises';
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { join } from 'node:path';

/** As V8 and SpiderMonkey write a frame of wasm. */
const FRAME = /^\s*(?:at )?(?:[\w.-]*\.wasm\.)?\$?([\w.]*).*wasm-function\[\d+\]:(0x[\da-f]+)/gm;
const EMBEDDED_MAP = /data:application\/json;base64,([\w+/=]+)$/;
/** The checks' own frames come first. */
const CHECK = /^__ubsan_/;

/** A line for each frame, down to the outermost of the game's. A module with no source map gives only the functions. */
export async function traceOf(folder: string, mode: string, stack: string): Promise<string> {
  const wasm = await readFile(join(folder, `sim.${mode === 'worker' ? mode : 'inline'}.wasm`), 'latin1');
  const encoded = EMBEDDED_MAP.exec(wasm)?.[1];
  const map = encoded ? new SourceMap(JSON.parse(atob(encoded)) as SourceMapPayload) : undefined;
  const frames = [...stack.matchAll(FRAME)].flatMap(([, name = '', offset], at, all) => {
    // A declaration's macro wraps its body in a function of its own.
    const wraps = all[at - 1]?.[1]?.replace(/^stoa_body_/, 'stoa_run_') === name && all[at - 1]?.[1] !== name;
    if (wraps || CHECK.test(name) || name === 'wasm') return [];
    const { originalSource, originalLine = 0 }: Partial<SourceMapping> = map?.findEntry(0, Number(offset)) ?? {};
    const file = originalSource?.replace(/^.*\/(?=native\/)|^(\.\.\/)+/, '');
    const place = file ? ` (${file}:${originalLine + 1})` : '';
    const inEngine = file?.startsWith('native/') ?? false;
    return { inEngine, text: `    at ${inEngine ? name : name.replace(/^stoa_(run|body)_/, '')}${place}` };
  });
  const end = frames.findLastIndex(({ inEngine }) => !inEngine) + 1 || frames.length;
  return frames
    .slice(0, end)
    .map(({ text }) => text)
    .join('\n');
}
