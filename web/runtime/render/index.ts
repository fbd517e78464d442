// The entry of a game's render.js: the targets and shaders that native/modules/render and tiles name in a draw list.
import {
  PASS_FLAGS,
  PASS_PREVIOUS_TIME,
  PASS_TIME,
  STOA_BATCH_PLAIN,
  STOA_BATCH_TEXT,
  STOA_BLEND_MODULATE,
  STOA_PASS_NORMALS,
} from '../../protocol/constants';
import { readText } from '../../protocol/memory';
import type { Program } from '../display/program';
import type { RenderExtension, RenderHost } from '../display/types';
import { compose } from './compose';
import { Targets } from './targets';

export default function extend(host: RenderHost): RenderExtension {
  const { gl } = host;
  const targets = new Targets(gl, host.textures);
  const names = new Map<number, string>();
  const programs = new Map<number, Program>();
  /** What has been said of the game's files, each of which may be in several programs. */
  const reported = new Set<string>();
  let normals = false;

  const report = (cause: string) => {
    if (!reported.has(cause)) host.shaderFailed(cause);
    reported.add(cause);
  };

  return {
    prepare(shader, memory, address) {
      if (!names.has(shader)) names.set(shader, readText(memory, address));
    },
    beginPass(pass, fit) {
      const { word, float, view } = pass;
      normals = (word(PASS_FLAGS) & STOA_PASS_NORMALS) !== 0;
      const { left, bottom, width, height } = targets.open(pass);
      const time = float(PASS_PREVIOUS_TIME) + (float(PASS_TIME) - float(PASS_PREVIOUS_TIME)) * (view[6] as number);
      view.set([left, bottom, width, height, pass.width / fit, pass.height / fit, time], 8);
    },
    programFor(shader, kind, blend, oneTexture) {
      if (blend === STOA_BLEND_MODULATE) gl.blendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.ONE);
      if (normals && blend) gl.blendFunc(gl.ZERO, gl.ONE);
      if (!shader && !normals) return undefined;
      // Those that the simulation names are odd.
      const key = (shader || 2 * kind + 2) * 4 + Number(normals) * 2 + Number(oneTexture);
      let program = programs.get(key);
      if (!program) {
        const name = names.get(shader) ?? (kind === STOA_BATCH_TEXT ? 'text 0' : 'sprite 0');
        const switches = { NORMALS: normals, DETAILED: kind !== STOA_BATCH_PLAIN, ONE_TEXTURE: oneTexture };
        const defines = Object.entries(switches).flatMap(([define, on]) => (on ? define : []));
        programs.set(key, (program = compose(host, name, defines, report)));
      }
      return program;
    },
    endPass: (pass) => targets.close(pass),
    endFrame: () => targets.freeUnused(),
    reset() {
      for (const { name } of programs.values()) gl.deleteProgram(name);
      programs.clear();
      reported.clear();
      targets.freeUnused();
    },
  };
}
