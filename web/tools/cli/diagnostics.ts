// What a build printed, cut down to what a game's author can act on.

const NOISE =
  /^(\[\d+\/\d+\] |ninja: (Entering|build stopped)|ports:|FAILED: |emcc: error: '|-- |: && |\S+\/(emcc|cc|gcc|ccache) |\d+ (warning|error).* generated\.$)/;
/** The lines that quote the source, under a message. */
const QUOTE = /^ +\d* \|/;
const PROBLEM = /^(.+?):\d+:\d+: (fatal error|error|warning): /;
const IN_ENGINE = /(^|\/)native\//;
const ENGINE_EXPANSION = /^((.*\/)?native\/.*|<scratch space>.*): note: expanded from |^note: \(skipping /;

/** Mistakes that the compiler reports in the terms of the macros' insides. The first match gives the cure. */
const HINTS: [RegExp, string][] = [
  [/unused variable 'stoa_declared_(\w+)'/, 'Nothing lists $1, so it never runs. Add it to its list in STOA_GAME.'],
  [
    /undeclared identifier '(read|pending|update|rewrite|target)'/,
    'Each term has parentheses of its own: ($1, Component, column).',
  ],
  [
    /undeclared identifier '(\w+)'.*\n.*\(\w+\.(?:texture|font|asset|sound|panorama|shader), *\1\)/,
    'An asset is given to a column with STOA_USE(Component.column, $1), or in stoa_set() as stoa_asset_id(world, $1).',
  ],
  [/type '(?:const )?stoa_chunk'.* is not a pointer/, 'In a system or a pass, `it` is a struct: it.dt, it.count.'],
  [
    /is a pointer; did you mean to use '->'.*\n.*\bit\./,
    'In a hook, a listener or a coroutine, `it` is a pointer: it->entity.',
  ],
  [/unused parameter 'next_(\w+)'/, 'A rewrite fills next_$1[i]. To change $1[i] in place, ask for update.'],
  [
    /'(const |struct )*stoa_words_[ui]\d( \*)?'/,
    'A bool or a small enum is bit-packed. In a STOA_SYSTEM, use stoa_bits_get(column, i) and stoa_bits_set(column, i, value).',
  ],
  [
    /read-only variable is not assignable\n.*\w\[\w+\]|with const-qualified type.*\n.*\brow->/,
    'If this is a column, the system must ask for update.',
  ],
  [
    /unknown type name 'stoa_cell_(\w+)'/,
    '$1 is not a kind. Use bool, i32, u32, f32, entity, string, or another in docs/components.md.',
  ],
  [
    /undeclared identifier 'stoa_declared_(\w+)'/,
    '$1 must be declared above this line. A state or another kind is listed with STOA_KINDS, not STOA_LIST.',
  ],
  [
    /undeclared identifier 'STOA_ACCESS_(\w+)_'/,
    '$1 is not an access. A term starts with read, pending, update or rewrite.',
  ],
  [
    /expected expression\n.*\b(stoa_emit|stoa_send|stoa_start|STOA_AWAIT).*= *\{/,
    'Members are assigned here, so a struct needs its type and parentheses: .at = ((Point){1, 2}).',
  ],
];

/** Splits the output into reports: a line with its quotes, and a problem with the notes that follow it too. */
function reportsIn(output: string): string[][] {
  const messages = output
    .split('\n')
    .filter((line) => !NOISE.test(line))
    .reduce<string[]>((all, line) => {
      all.push(QUOTE.test(line) ? `${all.pop() ?? ''}\n${line}` : line);
      return all;
    }, []);
  const reports: string[][] = [];
  for (const message of messages) {
    const last = reports.at(-1);
    if (last && /^(.+?: )?note: /.test(message)) last.push(message);
    else reports.push([message]);
  }
  return reports;
}

function hintFor(report: string): string[] {
  for (const [pattern, hint] of HINTS) {
    const found = pattern.exec(report);
    if (found) return [`hint: ${hint.replaceAll('$1', found[1] ?? '')}`];
  }
  return [];
}

/** What the compiler or CMake said, without Ninja's progress and command lines. */
export function diagnostics(output: string): string {
  // A game is compiled twice, and one mistake in a macro's argument may be reported for each use of it.
  const seen = new Set<string>();
  const lines = reportsIn(output).flatMap(([first = '', ...notes]) => {
    const file = PROBLEM.exec(first)?.[1];
    if (file === undefined) return [first, ...notes];
    if (seen.has(first)) return [];
    seen.add(first);
    if (IN_ENGINE.test(file)) return [first, ...notes];
    const own = notes.filter((note) => !ENGINE_EXPANSION.test(note));
    const hints = hintFor([first, ...notes].join('\n')).filter((hint) => !seen.has(hint));
    for (const hint of hints) seen.add(hint);
    return [first, ...own, ...hints];
  });
  return lines.join('\n').trim();
}
