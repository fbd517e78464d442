// Makes one program of a shader and its materials. Each material's `pixel()` is the `shade()` of the one before.
import type { Description } from '../../protocol/description';
import type { Program } from '../display/program';
import type { RenderHost } from '../display/types';
import { librarySource, stagesOf } from './library';

/** The line that a material's parameters are declared from, as the compiler is told. */
const PARAMETERS_LINE = 1_000_000;
const LOG_LINE = /ERROR: (\d+):(\d+): *(.*)/;

interface Material {
  readonly name: string;
  /** Each with its GLSL type, and what makes one of a word. */
  readonly parameters: readonly (readonly [name: string, type: string, convert: string])[];
  /** Null if it is to be the placeholder. */
  source: string | null;
  /** That of a game's own. */
  readonly file: string | undefined;
}

function typeOf({ kinds }: Description, kind: string): [type: string, convert: string] {
  const form = kinds[kind]?.form;
  if (form === 'float') return ['float', 'uintBitsToFloat'];
  if (form === 'color') return ['vec4', 'stoa_straight'];
  if (form === 'entity' || kind === 'asset') return ['uint', 'uint'];
  return form === 'bool' ? ['bool', 'bool'] : ['int', 'int'];
}

function materialOf(host: RenderHost, name: string): Material {
  const description = host.description();
  const { components, columns, states, kinds, assets } = description;
  const own = components.find((each) => each.name === name)?.columns.flatMap((index) => columns[index] ?? []) ?? [];
  const state = states.find(({ owner, ownerName }) => owner === 'component' && ownerName === name);
  const fields = [...own, ...((state && kinds[state.kind]?.fields) ?? [])];
  const asset = assets.findIndex((each) => each.type === 'shader' && each.name === name);
  return {
    name,
    parameters: fields.map((field) => [field.name, ...typeOf(description, field.kind)]),
    source: asset < 0 ? librarySource(`materials/${name}.glsl`) : (host.shaders.get(asset + 1) ?? null),
    file: assets[asset]?.file,
  };
}

/** In the order in which native/modules/render/materials.c writes them. */
function chainOf(materials: readonly Material[]): string {
  let word = 0;
  let reads = '';
  const stages = materials.map(({ name, parameters, source }, index) => {
    const lines = parameters.map(
      ([field, , convert]) => `${name}.${field} = ${convert}(stoa_parameter(${++word}u));\n`,
    );
    const members = parameters.map(([field, type]) => `${type} ${field};`).join(' ');
    if (source !== null) reads += lines.join('');
    return `
#line ${PARAMETERS_LINE} ${index + 1}
${members && source !== null ? `struct stoa_${name} { ${members} } ${name};` : ''}
#define pixel stoa_stage${index}
#define shade stoa_stage${index + 1}
#line 1 ${index + 1}
${source ?? librarySource('materials/placeholder.glsl')}
vec4 stoa_check${index}() { return shade(vec2(0.0)); }
#undef pixel
#undef shade`;
  });
  return `${stages.join('')}
#line 1 0
vec4 stoa_shade(vec2 uv) {
${reads}return stoa_stage${materials.length}(uv);
}
`;
}

function causeOf({ name, file, source }: Material, line: number, words: string): string {
  const lines = source?.split(/\r\n?|\n/).length ?? 0;
  if (line >= PARAMETERS_LINE) return `${name} or one of its columns has a name that GLSL keeps for itself: ${words}`;
  if (line > lines) return `assets/${String(file)}:${lines}: it needs a whole function vec4 shade(vec2 uv)`;
  return `assets/${String(file)}:${line}: ${words.replace(/stoa_stage\d/g, 'pixel or shade')}`;
}

/** `name` is a stoa_draw_batch's. A game's file that does not compile is reported, and has a placeholder. */
export function compose(host: RenderHost, name: string, defines: string[], report: (cause: string) => void): Program {
  const [shader = '', stride = '0', ...names] = name.split(' ');
  const materials = names.map((each) => materialOf(host, each));
  const header = [...defines, 'MATERIALS', 'TEXTURES 12', `STRIDE ${stride}u`]
    .map((line) => `#define ${line}`)
    .join('\n');
  for (;;) {
    try {
      return host.link(host.gl, header, ...stagesOf(host.sources, shader, chainOf(materials)));
    } catch (thrown) {
      const [, index, line = 0, words = (thrown as Error).message] = LOG_LINE.exec((thrown as Error).message) ?? [];
      const suspects = materials.filter(({ file, source }) => file !== undefined && source !== null);
      const named = suspects.find((each) => each === materials[Number(index) - 1]);
      // A brace that is left open upsets what follows its file.
      const culprit = named ?? suspects.at(-1);
      if (!culprit) throw thrown;
      report(causeOf(culprit, named ? Number(line) : PARAMETERS_LINE - 1, words.trim()));
      culprit.source = null;
    }
  }
}
