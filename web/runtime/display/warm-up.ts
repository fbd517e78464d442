// Has the GPU compile the first frame's shaders while the game downloads.
import { STOA_BATCH_DETAILED, STOA_BATCH_PLAIN, STOA_BATCH_TEXTURES } from '../../protocol/constants';
import { leaseCanvas, type Lease } from './lease';
import { openStreams } from './stream';
import { Textures } from './textures';

/** A driver finishes a program only at its first draw, and for the state of that draw. These draws cover no pixel. */
function drawNothing({ gl, programs }: Lease, images: boolean): void {
  const textures = new Textures(gl);
  const streams = openStreams(gl);
  textures.bind(new Uint32Array(STOA_BATCH_TEXTURES), 0);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  // A link would wait for the draw before it.
  const linked = [programs.get(STOA_BATCH_PLAIN, false), ...(images ? [programs.get(STOA_BATCH_DETAILED, true)] : [])];
  for (const { name } of linked) {
    gl.useProgram(name);
    gl.drawArrays(gl.TRIANGLES, 0, 6);
  }
  gl.flush();
  for (const each of [textures, ...streams]) each.destroy();
}

/** The lease keeps the programs until the display has one of its own. A failure is left for the display to report. */
export async function warmUp(canvas: HTMLCanvasElement, images: boolean): Promise<Lease | null> {
  const lease = await leaseCanvas(canvas).catch(() => null);
  try {
    // Another game may be drawing there.
    if (lease?.isFirst && !lease.gl.isContextLost()) drawNothing(lease, images);
  } catch {
    // It links the same programs.
  }
  return lease;
}
