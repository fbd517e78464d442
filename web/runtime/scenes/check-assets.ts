// The assets that a file declares. The rules are those of asset_problem() in native/modules/assets/assets.c.
import { STOA_MAX_FRAMES, STOA_MAX_TABLE_ROWS } from '../../protocol/constants';
import { show } from '../../protocol/errors';
import type { Description } from '../../protocol/description';
import { Fault, inside, listAt, nameAt, objectAt, shapeAt, textAt, unknown, wrongValue, type Place } from './fault';

export const ASSET_TYPES = ['image', 'atlas', 'font', 'sound', 'model'];
export const ASSET_NUMBERS = ['width', 'height', 'columns', 'rows', 'margin', 'spacing'] as const;
export const ASSET_KEYS = ['type', 'file', ...ASSET_NUMBERS, 'frames'];
/** No part is empty or begins with a dot. */
export const ASSET_PATH = /^[^./\\:][^/\\:]*(\/[^./\\:][^/\\:]*)*$/;
/** As stoa_valid_name() in native/core/reflect/registry.c. */
const ASSET_NAME = /^(?!\d|__proto__$)[\w\u0080-\uffff]+$/;
export const MAX_ASSET_NUMBER = 2 ** 32 - 1;
/** One row is for none. */
const MAX_ASSETS = STOA_MAX_TABLE_ROWS - 1;

function checkAsset(place: Place, value: unknown): void {
  const asset = shapeAt(place, value, 'an asset', ASSET_KEYS);
  const type = textAt(inside(place, 'type'), asset.type);
  if (!ASSET_TYPES.includes(type)) throw unknown(inside(place, 'type'), 'there is no type of asset', type, ASSET_TYPES);
  if (!ASSET_PATH.test(textAt(inside(place, 'file'), asset.file))) {
    throw wrongValue(inside(place, 'file'), 'a path down from assets/, such as "art/hero.png"', asset.file);
  }
  const [width, height, columns = 0, rows = 0] = ASSET_NUMBERS.map((key) => {
    const number = asset[key] === undefined ? 0 : asset[key];
    if (typeof number !== 'number' || !Number.isInteger(number) || number < 0 || number > MAX_ASSET_NUMBER) {
      throw wrongValue(inside(place, key), 'a whole number', number);
    }
    if (number && type !== 'image') throw new Fault(inside(place, key), 'only an image has a size or a grid');
    return number;
  });
  if (!width !== !height) throw new Fault(place, 'it needs both "width" and "height", or neither');
  const list = inside(place, 'frames');
  const frames = asset.frames === undefined ? [] : listAt(list, asset.frames);
  const cells = type === 'image' ? (columns || 1) * (rows || 1) : 0;
  if (Math.max(cells, frames.length) > STOA_MAX_FRAMES) {
    throw new Fault(place, `it has more than ${String(STOA_MAX_FRAMES)} frames`, 'LIMIT');
  }
  for (const [index, frame] of frames.entries()) nameAt(inside(list, index), frame);
  if (type !== 'atlas' && frames.length > cells) throw new Fault(list, 'it names more frames than it has');
}

/** Returns the name of every asset that the file may use. */
export function checkAssets(description: Description, place: Place, value: unknown): Set<string> {
  const names = new Set(['none', ...description.assets.map(({ name }) => name)]);
  for (const [name, asset] of Object.entries(value === undefined ? {} : objectAt(place, value))) {
    const here = inside(place, name);
    if (nameAt(here, name) === 'none') throw new Fault(here, `${show(name)} is the name for no asset`);
    if (!ASSET_NAME.test(name)) throw new Fault(here, `${show(name)} is not an identifier, as an asset's name must be`);
    checkAsset(here, asset);
    if (names.add(name).size > MAX_ASSETS + 1) {
      throw new Fault(here, `a game can't have more than ${String(MAX_ASSETS)} assets`, 'LIMIT');
    }
  }
  return names;
}
