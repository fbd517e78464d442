// Small changes to valid inputs. fast-check draws and shrinks the numbers that steer them.
import fc from 'fast-check';

/** A few changes, each as three numbers: where, how and with what. */
export const changes = fc.array(fc.tuple(...Array(3).fill(fc.noBias(fc.nat(99_999)))), { minLength: 1, maxLength: 3 });

export const pick = (items, number) => items[number % items.length];

const EDGE_BYTES = [0, 1, 2, 10, 34, 92, 127, 128, 255];

/** With `inPlace`, the length stays. */
export function changeBytes(bytes, steps, inPlace = false) {
  let out = new Uint8Array(bytes);
  const splice = (at, cut, added = new Uint8Array()) =>
    (out = new Uint8Array(Buffer.concat([out.subarray(0, at), added, out.subarray(at + cut)])));
  for (const [where, how, what] of steps) {
    const [at, run] = [where % (out.length || 1), 1 + (what % 12)];
    const ways = [
      () => (out[at] = pick(EDGE_BYTES, what)),
      () => (out[at] ^= 1 << (what % 8)),
      () => (out[at] += what % 2 ? 1 : 255),
      () => splice(at, run),
      () => splice(at, 0, out.subarray(what % out.length).subarray(0, run)),
      () => splice(at, out.length),
    ];
    pick(ways.slice(0, inPlace ? 3 : undefined), how)();
  }
  return out;
}

const ODD_TEXTS = [
  '',
  '.',
  '..',
  '../..',
  './a',
  'a//b',
  '#',
  '#self',
  '__proto__',
  'constructor',
  'none',
  'NaN',
  '-Infinity',
  '\0',
  '\ud800',
  '\ufeff',
  'é🚀',
  'x'.repeat(70_000),
];
const ODD_VALUES = [
  ...[null, true, 0, 1, -1, 0.5, 3, 255, 65536, 2 ** 31, 2 ** 32, 2 ** 53, 1e39, -1e308],
  ...ODD_TEXTS,
  ...[[], {}, [null], [[]], [{}], { length: 3 }],
];

function placesIn(value, places = []) {
  for (const key of typeof value === 'object' && value ? Object.keys(value) : []) {
    places.push({ holder: value, key });
    placesIn(value[key], places);
  }
  return places;
}

/** A changed copy. Most new parts come from elsewhere in the value, or from `words`, and so are nearly right. */
export function changeJson(value, steps, words = []) {
  const out = JSON.parse(JSON.stringify(value));
  for (const [where, how, what] of steps) {
    const places = placesIn(out);
    if (places.length === 0) break;
    const { holder, key } = pick(places, where);
    const old = holder[key];
    const put = (name, part) => {
      const property = {
        value: JSON.parse(JSON.stringify(part)),
        enumerable: true,
        writable: true,
        configurable: true,
      };
      Object.defineProperty(holder, name, property);
    };
    const list = Array.isArray(holder);
    const drop = () => (list ? holder.splice(Number(key), 1) : delete holder[key]);
    const other = pick(places, what);
    const alike = places.filter((place) => typeof place.holder[place.key] === typeof old);
    const namesakes = places.filter((place) => place.key === key);
    const valueAt = (place) => place.holder[place.key];
    pick(
      [
        drop,
        () => put(key, pick(ODD_VALUES, what)),
        () => put(key, typeof old === 'number' ? old + (what % 5) - 2 : pick([...words, ...ODD_TEXTS], what)),
        () => put(key, typeof old === 'string' ? `${old}/${pick(ODD_TEXTS, what)}` : [old]),
        () => put(key, valueAt(pick(alike, what))),
        () => put(key, valueAt(pick(namesakes, what))),
        () => (list ? put(holder.length, old) : put(other.key, valueAt(other))),
        () => drop() && put(list ? holder.length : pick([...words, ...ODD_TEXTS], what), old),
      ],
      how,
    )();
  }
  return out;
}
