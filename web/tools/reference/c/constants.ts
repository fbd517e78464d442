// Writes the constants that TypeScript shares with C.
import { join } from 'node:path';
import { compile, type Compiler, type Node } from './compiler';
import { enumerators } from './surface';

export const CONSTANTS = 'web/protocol/constants.ts';

const HEADERS = [
  'stoa/2d.h',
  'stoa/slots.h',
  'stoa/protocol/draw_list.h',
  'modules/2d/draw_items.h',
  'runtime/runtime.h',
  'runtime/debug/filter.h',
  'runtime/scenes/plans.h',
  'host/display/page.h',
  'host/sim/pool.h',
];

/** The enumerators and macros to export under their own names. */
const NUMBERS =
  `
  STOA_ACT_CHECK STOA_ACT_COMMAND STOA_ACT_COMMAND_LATE STOA_ACT_STEP STOA_BLOCK_ENTITIES STOA_EXISTING_BY_NAME
  STOA_EXISTING_BY_PLACE STOA_FIXED STOA_FROM_NOTHING STOA_FROM_PREFAB STOA_INPUT_RING_BYTES STOA_LATE STOA_MAX_BINDINGS
  STOA_MAX_CLIP_FRAMES STOA_MAX_ENTITIES STOA_MAX_FILTER_LENGTH STOA_MAX_FILTER_STEPS STOA_MAX_FILTER_TESTS
  STOA_MAX_FINGERS STOA_MAX_FRAMES STOA_MAX_NESTING STOA_MAX_NOTCHES STOA_MAX_PADS STOA_MAX_STRING_BYTES
  STOA_MAX_TABLE_ROWS STOA_MAX_THREADS STOA_PINCH_NOTCHES STOA_PLACEHOLDER_PIXELS STOA_PRESENTATION STOA_RANK_ADD
  STOA_RANK_NORMAL STOA_RANK_TEXT STOA_RING_BYTES STOA_ROW_BITS STOA_SNAPSHOT_NEW STOA_SPAWNED_FROM_NOTHING
  STOA_SPAWNED_FROM_PREFAB STOA_TEXTURE_ABSENT STOA_TEXTURE_MISSING STOA_TEXTURE_READY STOA_WORLD_SCENE
  STOA_MAX_CHECK_RESTORE STOA_MAX_SAVE_BYTES STOA_MAX_SETTING_BYTES STOA_MAX_SLOT_NAME_BYTES STOA_MAX_STORED_BYTES
`.match(/\w+/g) ?? [];

/** Each of these STOA_ENUMs becomes an object. */
const ENUMS = ['Shape', 'TextAlign', 'Typeface', 'stoa_asset_type', 'stoa_journal_event', 'stoa_sound_group'];

/** How a key's name in C differs from its KeyboardEvent.code. */
const KEY_CODES: [RegExp, string][] = [
  [/^KEY_([A-Z])$/, 'KEY_KEY_$1'],
  [/^KEY_(\d)$/, 'DIGIT_$1'],
  [/^KEY_(LEFT|RIGHT|DOWN|UP)$/, 'ARROW_$1'],
  [/^KEY_(LEFT|RIGHT)_(\w+)/, '$2_$1'],
  [/^KEY_EQUALS$/, 'EQUAL'],
  [/^KEY_/, ''],
];

function controlName(enumerator: string): string {
  const words = KEY_CODES.reduce((name, [from, to]) => name.replace(from, to), enumerator.replace('STOA_', ''));
  return words.toLowerCase().replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
}

function objectOf(name: string, members: (readonly [string, number])[]): string {
  const text = members.map(([key, value]) => `${key}: ${String(value)},`).join(' ');
  const lines = text.replace(/(.{1,117},)(?: |$)/g, '  $1\n');
  return `\nexport const ${name} = {\n${lines}};\n`;
}

/** The text of CONSTANTS, for the engine in `root`. */
export async function cConstants(compiler: Compiler, root: string): Promise<string> {
  const includes = HEADERS.map((header) => `#include "${header}"\n`).join('');
  const source = `${includes}enum { ${NUMBERS.map((name) => `ts_${name} = ${name}`).join()} };
    const char draw_list[] = STOA_DRAW_LIST_NAME;`;
  const flags = [`-I${join(root, 'native')}`, '-fsyntax-only', '-Xclang', '-ast-dump=json'];
  const tree = JSON.parse(await compile(compiler, join(root, 'native/include'), flags, source)) as Node;
  const enums = (tree.inner ?? []).filter(({ kind }) => kind === 'EnumDecl');
  const values = new Map(enums.flatMap(enumerators));
  const drawList = tree.inner?.find(({ name }) => name === 'draw_list');
  const controls = enums.filter(({ name }) => name === 'stoa_control').flatMap(enumerators);
  const membersOf = (prefix: string) =>
    [...values].flatMap(([name, value]) => {
      const member = new RegExp(`^${prefix}_([a-z]\\w*)$`).exec(name)?.[1];
      return member ? [[member, value] as const] : [];
    });
  const parts = [
    '// Constants of the C headers. `npm run make -- reference` writes this, as web/tools/reference/c/constants.ts says.\n\n',
    ...NUMBERS.map((name) => `export const ${name} = ${String(values.get(`ts_${name}`))};\n`),
    `export const STOA_DRAW_LIST_NAME = ${String(drawList?.inner?.[0]?.value)};\n`,
    ...ENUMS.map((name) => objectOf(name, membersOf(name))),
    // The first is no control, and the last is their count.
    objectOf(
      'CONTROL',
      controls.slice(1, -1).map(([name, value]) => [controlName(name), value]),
    ),
  ];
  return parts.join('');
}
