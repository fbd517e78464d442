// Writes the constants that TypeScript shares with C.
import { join } from 'node:path';
import { compile, type Compiler, type Node } from './compiler';
import { enumerators } from './surface';

export const CONSTANTS = 'web/protocol/constants.ts';

const HEADERS = [
  'stoa/2d.h',
  'stoa/slots.h',
  'stoa/tiles.h',
  'stoa/protocol/draw_list.h',
  'stoa/protocol/draw_list_3d.h',
  'modules/2d/draw_items.h',
  'runtime/runtime.h',
  'runtime/debug/filter.h',
  'runtime/scenes/plans.h',
  'stoa/protocol/label_list.h',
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
  STOA_SPAWNED_FROM_PREFAB STOA_WORLD_SCENE
  STOA_MAX_CHECK_RESTORE STOA_MAX_SAVE_BYTES STOA_MAX_SETTING_BYTES STOA_MAX_SLOT_NAME_BYTES STOA_MAX_STORED_BYTES
  STOA_BATCH_DATA STOA_BATCH_DETAILED STOA_MAX_CELL STOA_MAX_FILLED_CELLS STOA_TILE_CHUNK STOA_TILE_FLIP_DIAGONAL
  STOA_TILE_FLIP_X STOA_TILE_FLIP_Y STOA_TILE_NUMBER STOA_TILE_TURN_120
  STOA_BATCH_IMAGES STOA_BATCH_PLAIN STOA_BATCH_TEXT STOA_BATCH_TEXTURES STOA_BLEND_ADD STOA_BLEND_MODULATE STOA_BLEND_MULTIPLY
  STOA_BLEND_SCREEN STOA_BUFFER_DATA STOA_BUFFER_DETAILS STOA_BUFFER_INSTANCES STOA_DRAW_BUFFERS STOA_FIRST_TEMPORARY
  STOA_PASS_DEEP STOA_PASS_KEEP STOA_PASS_NORMALS STOA_PASS_PIXEL_PERFECT
`.match(/\w+/g) ?? [];

const TEXTS = ['STOA_DRAW_LIST_NAME', 'STOA_DRAW_LIST_3D_NAME', 'STOA_LABEL_LIST_NAME'];

/** Structs of 32-bit words. Each has a constant for its length, such as PASS_WORDS, and for the place of each member. */
const WORDS = Object.entries({
  list: 'pass_offset pass_count batch_offset batch_count background buffers',
  buffer: 'offset count stride segment_offset segment_count',
  segment: 'first count stamp',
  camera: 'x y rotation zoom',
  pass: `left bottom width height design_width design_height camera previous_camera time previous_time background
    first_batch batch_count flags target halvings pixels_across pixels_up`,
  batch: 'first_instance first_detail instance_count kind blend shader shader_name textures',
}).flatMap(([name, members]) => [
  [`${name}_words`.toUpperCase(), `(int)sizeof(stoa_draw_${name}) / 4`] as const,
  ...members
    .split(/\s+/)
    .map((member) => [`${name}_${member}`.toUpperCase(), `(int)offsetof(stoa_draw_${name}, ${member}) / 4`] as const),
]);
const EXPRESSIONS = [...NUMBERS.map((name) => [name, name] as const), ...WORDS];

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
  const source = `${includes}enum { ${EXPRESSIONS.map(([name, value]) => `ts_${name} = ${value}`).join()} };
    ${TEXTS.map((name) => `const char ts_${name}[] = ${name};`).join('')}`;
  const flags = [`-I${join(root, 'native')}`, '-fsyntax-only', '-Xclang', '-ast-dump=json'];
  const tree = JSON.parse(await compile(compiler, join(root, 'native/include'), flags, source)) as Node;
  const enums = (tree.inner ?? []).filter(({ kind }) => kind === 'EnumDecl');
  const values = new Map(enums.flatMap(enumerators));
  const textOf = (text: string) => String(tree.inner?.find(({ name }) => name === `ts_${text}`)?.inner?.[0]?.value);
  const controls = enums.filter(({ name }) => name === 'stoa_control').flatMap(enumerators);
  const membersOf = (prefix: string) =>
    [...values].flatMap(([name, value]) => {
      const member = new RegExp(`^${prefix}_([a-z]\\w*)$`).exec(name)?.[1];
      return member ? [[member, value] as const] : [];
    });
  const parts = [
    '// Constants of the C headers. `npm run make -- reference` writes this, as web/tools/reference/c/constants.ts says.\n\n',
    ...EXPRESSIONS.map(([name]) => `export const ${name} = ${String(values.get(`ts_${name}`))};\n`),
    ...TEXTS.map((name) => `export const ${name} = ${textOf(name)};\n`),
    ...ENUMS.map((name) => objectOf(name, membersOf(name))),
    // The first is no control, and the last is their count.
    objectOf(
      'CONTROL',
      controls.slice(1, -1).map(([name, value]) => [controlName(name), value]),
    ),
  ];
  return parts.join('');
}
