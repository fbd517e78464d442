// Writes what the authoring API needs to know of C. It has the functions, structs and constants that its sources name.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filesUnder } from '../../cli/files';
import { compile, type Compiler, type Node } from './compiler';
import { engineTypes } from './engine-types';
import { enumerators } from './surface';

const API = 'web/api/game';
const ABI = `${API}/native/abi.ts`;
const ENGINE_TYPES = `${API}/native/engine.ts`;
const INCLUDES = [
  'stoa/3d.h',
  'stoa/physics.h',
  'stoa/tiles.h',
  'stoa/slots.h',
  'core/base/world.h',
  'host/script/script.h',
]
  .map((header) => `#include "${header}"\n`)
  .join('');
/** The files of the API that each of the package's engines can't serve. */
const LEFT_OUT = {
  small: [
    '3d',
    'physics',
    'render',
    'tiles',
    'batches',
    'changes',
    'relations',
    'saves',
    'scene-files',
    '2d/grid',
    '2d/picking',
  ],
  plain: ['3d', 'physics', 'render', 'tiles'],
  render: ['3d', 'physics'],
  '3d': ['physics'],
  physics: ['3d', 'render', 'tiles'],
  full: [] as string[],
};
const NOTICE = '// `npm run make -- reference` writes this from the C headers, as web/tools/reference/c/abi.ts says.';

/** Any other member is a pointer, an enum or an unsigned int. */
const SCALARS: Record<string, string | undefined> = {
  bool: 'bool',
  _Bool: 'bool',
  'unsigned char': 'u8',
  'unsigned short': 'u16',
  'unsigned long long': 'u64',
  float: 'f32',
  double: 'f64',
};

const plainType = ({ type }: Node) => (type?.desugaredQualType ?? type?.qualType ?? '').replace(/^const /, '');
const fieldsOf = ({ inner = [] }: Node) => inner.filter(({ kind }) => kind === 'FieldDecl');

async function parse(compiler: Compiler, root: string, source: string): Promise<Node[]> {
  const flags = [`-I${join(root, 'native')}`, '-fsyntax-only', '-Xclang', '-ast-dump=json'];
  return (JSON.parse(await compile(compiler, join(root, 'native/include'), flags, source)) as Node).inner ?? [];
}

/** As wasm has it, where a struct goes by its address, and one that is returned by a first argument. */
function signature(node: Node, records: Map<string, Node>): string {
  const wide = (type = '') => /^(unsigned long long|uint64_t|stoa_entity|stoa_coroutine_id)$/.test(type);
  const parameters = (node.inner ?? [])
    .filter(({ kind }) => kind === 'ParmVarDecl')
    .map((each) => `${each.name ?? ''}: ${wide(plainType(each)) ? 'bigint' : 'number'}`);
  const result = node.type?.qualType.split('(')[0]?.trim() ?? '';
  if (records.has(result)) parameters.unshift('result: number');
  const type = result === 'void' || records.has(result) ? 'void' : wide(result) ? 'bigint' : 'number';
  return `(${parameters.join(', ')}) => ${type}`;
}

function layout(name: string, records: Map<string, Node>, numbers: Map<string, number>): string {
  const members = fieldsOf(records.get(name) as Node).map((field) => {
    const inner = plainType(field).replace(/^struct /, '');
    const scalar = SCALARS[inner] ?? 'u32';
    const value = inner.endsWith(']') ? 'readonly number[]' : scalar === 'bool' ? 'boolean' : 'number';
    const [type, form] = records.has(inner) ? [inner, inner] : [value, `'${scalar}'`];
    const key = field.name ?? '';
    return { type: `${key}: ${type}`, place: `${key}: [${String(numbers.get(`at_${name}_${key}`))}, ${form}]` };
  });
  return `export type ${name} = { ${members.map(({ type }) => type).join('; ')} };
export const ${name}: Layout<${name}> = { size: ${String(numbers.get(`size_${name}`))}, members: { ${members.map(({ place }) => place).join(', ')} } };`;
}

/** The text of the generated files, by their paths. */
export async function scriptAbi(compiler: Compiler, root: string): Promise<Record<string, string>> {
  const paths = (await filesUnder(join(root, API))).map((path) => `${API}/${path}`);
  const sources = paths.filter((path) => path !== ABI && path !== ENGINE_TYPES).sort();
  const texts = await Promise.all(sources.map((path) => readFile(join(root, path), 'utf8')));
  const found = (pattern: RegExp, where = texts) => new Set(where.join('\n').match(pattern));
  const symbolsIn = (where: string[]) => [...found(/(?<=\bc\.)(stoa_\w+|calloc)/g, where)].sort();
  const words = found(/\bstoa_\w+/g);

  const nodes = await parse(compiler, root, `${INCLUDES}void *calloc(size_t count, size_t size);`);
  const whole = nodes.filter((node) => node.kind === 'RecordDecl' && fieldsOf(node).length > 0);
  const records = new Map(whole.map((node) => [node.name ?? '', node]));
  const wanted = new Set([...records.keys()].filter((name) => words.has(name)));
  for (const name of wanted) {
    for (const field of fieldsOf(records.get(name) as Node)) {
      const inner = plainType(field).replace(/^struct /, '');
      if (records.has(inner)) wanted.add(inner);
    }
  }
  const structs = [...records.keys()].filter((name) => wanted.has(name));
  const constants = [...found(/\bSTOA_[A-Z_\d]+\b(?=[^;]*from '[./\w]*abi')/g)].sort();
  const probes = [
    ...constants.map((name) => `is_${name} = ${name}`),
    ...structs.flatMap((name) => [
      `size_${name} = (int)sizeof(struct ${name})`,
      ...fieldsOf(records.get(name) as Node).map(
        ({ name: key = '' }) => `at_${name}_${key} = (int)offsetof(struct ${name}, ${key})`,
      ),
    ]),
  ];
  const enums = (await parse(compiler, root, `${INCLUDES}enum { ${probes.join()} };`)).filter(
    ({ kind }) => kind === 'EnumDecl',
  );
  const numbers = new Map(enums.flatMap(enumerators));
  const easings = [...numbers.keys()].flatMap((name) => /^STOA_EASE_(\w+)/.exec(name)?.[1]?.toLowerCase() ?? []);
  const members = symbolsIn(texts).map((name) => {
    const node = nodes.findLast((each) => each.name === name);
    if (!node) throw new Error(`${API} calls ${name}, which no header declares.`);
    return `  readonly ${name}: ${node.kind === 'FunctionDecl' ? signature(node, records) : '{ readonly value: number }'};`;
  });
  const exported = (where: string[]) => symbolsIn(where).map((name) => `_${name}\n`);

  return {
    [ABI]: [
      `${NOTICE}\nimport type { Layout } from './layout';`,
      constants.map((name) => `export const ${name} = ${String(numbers.get(`is_${name}`))};`).join('\n'),
      `export const EASINGS = ${JSON.stringify(easings.map((name) => name.replace(/_(.)/g, (_, first: string) => first.toUpperCase())))} as const;`,
      structs.map((name) => layout(name, records, numbers)).join('\n'),
      `export interface Exports {\n${members.join('\n')}\n}\n`,
    ].join('\n\n'),
    [ENGINE_TYPES]: `${NOTICE}\n${engineTypes(nodes, found(/(?<=\bEngine\.)\w+/g))}`,
    ...Object.fromEntries(
      Object.entries(LEFT_OUT).map(([engine, leftOut]) => [
        `native/host/script/exports-${engine}.txt`,
        exported(
          texts.filter((_, at) => !leftOut.some((file) => new RegExp(`^${API}/${file}[./]`).test(sources[at] ?? ''))),
        ).join(''),
      ]),
    ),
  };
}
