import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { HEADER_BYTES, sectionsOf, sized } from './wasm';

const CUSTOM_SECTION = 0;

/**
 * Reads a module, and embeds the source map that lies beside it, if any. A module that is compiled from bytes has no
 * URL for a debugger to resolve the map's name against.
 */
export async function readWithSourceMap(path: string): Promise<Buffer> {
  const wasm = await readFile(path);
  if (!existsSync(`${path}.map`)) return wasm;
  const name = sized(Buffer.from('sourceMappingURL'));
  const url = sized(Buffer.from(`data:application/json;base64,${await readFile(`${path}.map`, 'base64')}`));
  let kept = HEADER_BYTES;
  // The map counts bytes from the start of the module, so all that precedes the old link stays as it is.
  for (const { id, body } of sectionsOf(wasm)) {
    if (id === CUSTOM_SECTION && body.subarray(0, name.length).equals(name)) break;
    kept = body.byteOffset - wasm.byteOffset + body.length;
  }
  return Buffer.concat([wasm.subarray(0, kept), Buffer.of(CUSTOM_SECTION), sized(Buffer.concat([name, url]))]);
}
