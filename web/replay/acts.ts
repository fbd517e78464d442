// The acts of a journal, as stoa_act in stoa/internal/link.h lays them out.

const [COMMAND, CHECK, STEP, LAST_ACT] = [1, 2, 5, 7];
/** Of a hash, or of a message's topic and size. */
const HEAD_BYTES = 8;

/**
 * Gives each message the topic that `visit` returns for it, in place. Returns the count of steps, or null if the bytes
 * are not whole acts.
 */
export function mapTopics(acts: Uint8Array, visit: (topic: number, payload: Uint8Array) => number): number | null {
  const data = new DataView(acts.buffer, acts.byteOffset, acts.length);
  let steps = 0;
  for (let at = 0; at < acts.length;) {
    const act = data.getUint8(at++);
    if (act > LAST_ACT) return null;
    if (act === STEP) steps++;
    if (act > CHECK) continue;
    const head = at;
    at += HEAD_BYTES;
    if (at > acts.length) return null;
    if (act > COMMAND) continue;
    at += data.getUint32(head + 4, true);
    if (at > acts.length) return null;
    data.setUint32(head, visit(data.getUint32(head, true), acts.subarray(head + HEAD_BYTES, at)), true);
  }
  return steps;
}
