// Takes a recording apart and puts it together, as docs/replay.md lays it out, with none of the engine's code.
import { gunzipSync, gzipSync } from 'node:zlib';

export function unpack(file) {
  const body = gunzipSync(file.subarray(20));
  const end = body.indexOf('\n');
  return { header: JSON.parse(body.subarray(0, end)), acts: body.subarray(end + 1) };
}

export function wrap(body, { version = 1, size = body.length } = {}) {
  const packed = gzipSync(body);
  return Buffer.concat([
    Buffer.from('STOAPLAY'),
    Buffer.from(Uint32Array.of(version, packed.length, size).buffer),
    packed,
  ]);
}

/** A copy of the file, after `change` has had its way with the header and the acts. */
export function altered(file, change) {
  const parts = unpack(file);
  change(parts);
  return wrap(Buffer.concat([Buffer.from(`${JSON.stringify(parts.header)}\n`), parts.acts]));
}
