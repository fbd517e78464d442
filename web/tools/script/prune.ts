// Takes out of a simulation module what a script never calls, as a linker would. A game with no C has no linker.
import { readFile } from 'node:fs/promises';
import { HEADER_BYTES, leb, Reader, sectionsOf, sized } from '../cli/wasm';

/** What web/tools/cli/split-module.js writes. Functions are numbered from the first that is not imported. */
interface CallGraph {
  /** The exports that the deferred module imports. */
  readonly shared: readonly string[];
  readonly imported: number;
  /** Those whose address is taken. */
  readonly indirect: readonly number[];
  readonly calls: readonly (readonly [caller: number, callee: number])[];
}

const [EXPORTS, START, CODE] = [7, 8, 10];
const FUNCTION = 0;
/** No locals, `unreachable` and `end`. */
const EMPTY_BODY = Buffer.of(0, 0, 0x0b);

function vector<Item>(section: Buffer, item: (reader: Reader) => Item): Item[] {
  const reader = new Reader(section);
  return Array.from({ length: reader.number() }, () => item(reader));
}

const joined = (items: Buffer[]) => Buffer.concat([leb(items.length), ...items]);

/** The module at `path`, less the `unused` exports and all that only they call. A debug build is left as it is. */
export async function prune(wasm: Buffer, path: string, unused: readonly string[]): Promise<Buffer> {
  const text = await readFile(path.replace(/wasm$/, 'calls.json'), 'utf8').catch(() => undefined);
  if (text === undefined) return wasm;
  const { shared, imported, indirect, calls } = JSON.parse(text) as CallGraph;
  const kept = new Set(indirect);
  // The sections come in the order of their ids.
  const sections = [...sectionsOf(wasm)].map(({ id, body }) => {
    if (id === START) kept.add(new Reader(body).number() - imported);
    if (id === EXPORTS) {
      const all = vector(body, (reader) => ({ name: reader.sized(), kind: reader.number(), index: reader.number() }));
      const used = all.filter(({ name }) => shared.includes(String(name)) || !unused.includes(String(name)));
      for (const { kind, index } of used) if (kind === FUNCTION) kept.add(index - imported);
      body = joined(used.map(({ name, kind, index }) => Buffer.concat([sized(name), leb(kind), leb(index)])));
    }
    if (id === CODE) {
      const callees: number[][] = [];
      for (const [caller, callee] of calls) (callees[caller] ??= []).push(callee);
      for (const each of kept) callees[each]?.forEach((callee) => kept.add(callee));
      const bodies = vector(body, (reader) => reader.sized());
      body = joined(bodies.map((code, index) => sized(kept.has(index) ? code : EMPTY_BODY)));
    }
    return Buffer.concat([Buffer.of(id), sized(body)]);
  });
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...sections]);
}
