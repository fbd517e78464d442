// What clang sees in the public headers: their declarations, and their macros.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The headers that people include, each after those that it builds on. */
export const ENTRIES = ['stoa.h', 'layers.h', 'host.h', 'slots.h', '2d.h', 'physics.h', 'render.h', 'tiles.h', '3d.h'];

/** A node of clang's JSON syntax tree. */
export interface Node {
  kind: string;
  name?: string;
  type?: { qualType: string; desugaredQualType?: string };
  loc?: { expansionLoc?: unknown };
  inner?: Node[];
  /** Takes the place of `inner` in the initialiser of an array that it leaves short. The filler comes first. */
  array_filler?: Node[];
  value?: string;
  opcode?: string;
  variadic?: boolean;
  referencedDecl?: Node;
}

export interface Macro {
  name: string;
  /** With their parentheses. */
  parameters: string | undefined;
  body: string;
}

/** What one of ENTRIES adds to those before it. */
export interface Entry {
  header: string;
  declarations: Node[];
  macros: Macro[];
}

/** How to run Emscripten's compiler. */
export interface Compiler {
  emcc: string;
  env: NodeJS.ProcessEnv;
}

const MARK = 'next_entry';
const ALL_ENTRIES = ENTRIES.map((header) => `typedef int ${MARK};\n#include "stoa/${header}"\n`).join('');

export async function compile({ emcc, env }: Compiler, include: string, flags: string[], source = ALL_ENTRIES) {
  const args = ['-std=c17', '-Wno-version-check', `-I${include}`, ...flags, '-xc', '-'];
  const running = promisify(execFile)(emcc, args, { env, maxBuffer: Infinity });
  running.child.stdin?.end(source);
  return (await running).stdout;
}

/** The macros in a piece of preprocessed text that public headers define, and leave defined. */
function macrosIn(text: string, include: string): Macro[] {
  const macros = new Map<string, Macro>();
  let isPublic = false;
  for (const line of text.split('\n')) {
    const file = /^# \d+ "(.*)"/.exec(line)?.[1];
    if (file !== undefined) isPublic = file.startsWith(include) && !/\/stoa\/(internal|protocol)\//.test(file);
    const [, directive, name = '', parameters, body = ''] = /^#(define|undef) (\w+)(\(.*?\))?(.*)/.exec(line) ?? [];
    if (directive === 'undef') macros.delete(name);
    if (directive === 'define' && isPublic) macros.set(name, { name, parameters, body: body.trim() });
  }
  return [...macros.values()];
}

/** Reads the headers in `include`/stoa. */
export async function readEntries(compiler: Compiler, include: string): Promise<Entry[]> {
  const [tree, text] = await Promise.all([
    compile(compiler, include, ['-fsyntax-only', '-Xclang', '-ast-dump=json']),
    compile(compiler, include, ['-E', '-dD']),
  ]);
  const nodes = (JSON.parse(tree) as Node).inner ?? [];
  const marks = nodes.flatMap((node, index) => (node.name === MARK ? [index] : []));
  const texts = text.split(MARK).slice(1);
  return ENTRIES.map((header, index) => ({
    header,
    declarations: nodes.slice(marks[index], marks[index + 1]),
    macros: macrosIn(texts[index] ?? '', include),
  }));
}
