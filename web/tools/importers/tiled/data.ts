// Unpacks a tile layer's cells. Nothing is unpacked beyond the size that the layer states.
import { unzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import {
  STOA_TILE_FLIP_DIAGONAL,
  STOA_TILE_FLIP_X,
  STOA_TILE_FLIP_Y,
  STOA_TILE_TURN_120,
} from '../../../protocol/constants';
import { LevelFault } from '../levels/fault';
import type { Layer } from './schema';

export const GID_BITS = 0x0fffffff;

/** The engine's flags for those in the top four bits of a global tile id. */
export function flagsOf(gid: number): number {
  const flags = [STOA_TILE_FLIP_X, STOA_TILE_FLIP_Y, STOA_TILE_FLIP_DIAGONAL, STOA_TILE_TURN_120];
  return gid <= GID_BITS ? 0 : flags.reduce((all, flag, index) => (gid & (1 << (31 - index)) ? all | flag : all), 0);
}

function unzstd(packed: Buffer, most: number): Buffer {
  const parts: Uint8Array[] = [];
  let size = 0;
  new Decompress((part) => {
    if ((size += part.length) > most) throw new RangeError('there is too much of it');
    parts.push(part.slice());
  }).push(packed, true);
  return Buffer.concat(parts);
}

function unpack(text: string, compression: Layer['compression'], count: number): Uint32Array {
  let bytes: Buffer = Buffer.from(text, 'base64');
  try {
    if (compression)
      bytes = compression === 'zstd' ? unzstd(bytes, 4 * count) : unzipSync(bytes, { maxOutputLength: 4 * count + 1 });
  } catch (cause) {
    throw new LevelFault(`its ${compression} data does not unpack to ${count} cells (${(cause as Error).message})`);
  }
  return Uint32Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index));
}

/** The global tile ids of `count` cells, row by row. */
export function gidsOf({ encoding, compression }: Layer, data: string | unknown[], count: number): ArrayLike<number> {
  const listed = () => (typeof data === 'string' ? (data.match(/[^\s,]+/g) ?? []) : data);
  const gids =
    typeof data === 'string' && encoding === 'base64'
      ? unpack(data, compression, count)
      : listed().map((item, index) => {
          const gid = Number(item);
          if (gid >>> 0 === gid) return gid;
          throw new LevelFault(`its cell ${index} is ${JSON.stringify(item)}, which is no tile`);
        });
  if (gids.length !== count) throw new LevelFault(`it has ${gids.length} cells, where its size makes ${count}`);
  return gids;
}
