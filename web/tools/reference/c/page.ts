// docs/reference-c.md, from the headers' text. It relies on their layout: a `///` comment documents the declaration
// under it, a `//` comment that stands alone is prose, and any other is a private note.

/** The order of reading. A header that is not here comes last. */
const ORDER = [
  ...['stoa', 'base', 'kinds', 'components', 'entities', 'queries', 'systems', 'rows', 'world', 'hierarchy', 'scenes'],
  ...['relations', 'batches'],
  ...['scene_files', 'events', 'behaviours', 'coroutines', 'messages', 'input', 'controls', 'assets', 'random', 'math'],
  ...['saves', 'slots'],
  ...['errors', '2d', '2d/transforms', '2d/sprites', '2d/text', '2d/cameras', '2d/animation', '2d/picking', '2d/grid'],
  ...['2d/sound', 'physics', 'layers', 'host'],
].map((name) => `stoa/${name}.h`);

/** A run of comment lines, and the declaration under it. Either may be empty. */
interface Item {
  comment: string[];
  code: string[];
}

function itemsOf(text: string): Item[] {
  const items: Item[] = [];
  let item: Item = { comment: [], code: [] };
  let depth = 0;
  for (const line of text.split('\n')) {
    const continues = depth > 0 || /^[ }]/.test(line);
    if (!continues && (item.code.length > 0 || line === '')) {
      items.push(item);
      item = { comment: [], code: [] };
    }
    if (!continues && line.startsWith('//')) item.comment.push(line);
    else if (continues || (line !== '' && !/^#(?!define)/.test(line))) item.code.push(line);
    const bare = item.code[0]?.startsWith('#define') ? '' : line.replace(/\/\/.*/, '');
    depth += bare.split('{').length - bare.split('}').length;
  }
  return items;
}

/** A comment as Markdown, with the API's names in code style. */
function prose(comment: string[]): string {
  const text = comment.map((line) => line.replace(/^(\/\/\/?|#) ?/, '')).join('\n');
  const codeOrName = /^ {4}.*|`[^`]*`|"\w+"|(\bstoa(?:_\w+(?:\(\w*\))?|\/[\w/]+(?:\.h)?)|\bSTOA_\w*(?:\(\w*\))?)/gm;
  return text.replace(codeOrName, (all, name?: string) => (name ? `\`${name}\`` : all));
}

function nameOf(code: string): string {
  if (code.startsWith('enum {')) return [...code.matchAll(/^ {4}(STOA_\w+)/gm)].map(([, name]) => name).join(', ');
  const patterns = [/^#define (\w+)/, /^STOA_\w+\((\w+)/, /^(?:typedef )?(?:struct|enum) (\w+)/, /(\w+)[(;]/];
  return patterns.map((pattern) => pattern.exec(code)?.[1]).find(Boolean) ?? '';
}

/** A declaration without its workings. */
function shown(code: string): string {
  if (/^#define \w+ +[(\d.]/.test(code.replace(/ +\\\n/, ' '))) return code;
  if (code.startsWith('#define')) return /^#define \w+(\(.*?\))?/.exec(code)?.[0] ?? code;
  if (code.startsWith('static inline ')) return `${code.slice('static inline '.length, code.indexOf(' {'))};`;
  return code
    .replace(/^ *(\/\/ clang-format o(n|ff)|.*\w_;.*)\n/gm, '')
    .replace(/,\s+\.\w+ = \w+_\b/g, '')
    .replace(/ STOA_PRINTF_\(.*?\)| \{\n\}/, '');
}

/** The language is `h`, since the tests compile every `c` block. */
const entry = (name: string, code: string, text: string, language = 'h') =>
  `### ${name}\n\n\`\`\`${language}\n${code}\n\`\`\`\n\n${text}`.trim();

function rendered({ comment, code }: Item, promised: Set<string>): string[] {
  if (code.length === 0) return comment.length > 0 ? [prose(comment)] : [];
  if (!comment[0]?.startsWith('///')) return [];
  const text = code.join('\n');
  const name = nameOf(text);
  // A private macro is documented only when it spells out what the declarations after it share.
  if (name.endsWith('_')) return [`${prose(comment)}\n\n\`\`\`h\n${text}\n\`\`\``];
  const names = text.startsWith('typedef enum') ? (text.match(/\w+/g) ?? []) : name.split(', ');
  return names.some((one) => promised.has(one)) ? [entry(name, shown(text), prose(comment))] : [];
}

/** The comment above a CMake function begins with its usage. */
function cmakeEntries(cmake: string, promised: Set<string>): string[] {
  return [...cmake.matchAll(/^# ((stoa_\w+)\(.*)\n#\n((?:#.*\n)+)function\(/gm)]
    .filter(([, , name = '']) => promised.has(name))
    .map(([, usage = '', name = '', text = '']) => entry(name, usage, prose(text.trim().split('\n')), 'cmake'));
}

/** The page of the `promised` names, from the text of each public header by its path, and that of emscripten.cmake. */
export function cPage(headers: Map<string, string>, cmake: string, promised: Set<string>): string {
  const paths = new Set([...ORDER.filter((path) => headers.has(path)), ...headers.keys()]);
  const sections = [...paths]
    .map((path) => [path, ...itemsOf(headers.get(path) ?? '').flatMap((item) => rendered(item, promised))])
    .filter((section) => section[0] === 'stoa/stoa.h' || section.some((part) => part.startsWith('###')));
  sections.push([
    'emscripten.cmake',
    'The functions that a CMake project builds games with.',
    ...cmakeEntries(cmake, promised),
  ]);
  const contents = sections.map(([path = '', about = '']) => {
    const summary = /^.*?\.(?=\s|$)/s.exec(about)?.[0].slice(0, -1).replaceAll('\n', ' ') ?? '';
    return `| [${path}](#${path.replace(/[/.]/g, '')}) | ${summary} |`;
  });
  const parts = [
    '# C reference',
    "`npm run make -- reference` makes this page from the headers' comments. [Errors and limits](errors.md) has the codes.",
    'It has the names that the manual shows. The headers declare more, which any release may change.',
    ['| File | Holds |', '| --- | --- |', ...contents].join('\n'),
    ...sections.map((section) => `## ${section.join('\n\n')}`),
  ];
  return `${parts.join('\n\n')}\n`;
}
