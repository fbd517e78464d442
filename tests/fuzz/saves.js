// Damages a save and mends its header, as native/runtime/saves/format.h lays it out. The checksum would find it all.
import { changeBytes } from './mutations.js';

const HEADER_BYTES = 24;
const [GOLDEN, MIXER] = [0x9e3779b97f4a7c15n, 0xd6e8feb86659fd93n];

const wrap = (number) => BigInt.asUintN(64, number);
const fold = (number) => wrap(number) ^ (wrap(number) >> 32n);

/** stoa_save_checksum() */
function checksumOf(body) {
  const words = new BigUint64Array(Math.floor(body.length / 8) + 1);
  new Uint8Array(words.buffer).set(body);
  const sum = words.subarray(0, -1).reduce((sum, word) => fold((sum ^ word) * GOLDEN), BigInt(body.length));
  return fold(fold(fold(sum * GOLDEN + words.at(-1) + 1n) * MIXER) * MIXER);
}

export function damagedSave(save, steps, inPlace) {
  const body = changeBytes(save.subarray(HEADER_BYTES), steps, inPlace);
  const file = Buffer.concat([save.subarray(0, HEADER_BYTES), body]);
  file.writeUInt32LE(file.length, 12);
  file.writeBigUInt64LE(checksumOf(body), 16);
  return file;
}
