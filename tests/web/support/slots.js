// The wrong values that callers pass, and the sorts of parameter that must refuse them. A slot has a `good` value, and
// `expects(value)` gives the codes that a value may be refused with, or null if the slot takes it.
// It imports nothing, so that a page can use it too.

export const HOSTILE = [
  ...[NaN, Infinity, -Infinity, -1, 0, 0.5, 2 ** 32, 2 ** 53, 1e308, 1n, -1n, 2n ** 64n],
  ...['', '1', 'Nothing', '__proto__', 'a\0b', 'x'.repeat(70_000)],
  ...[undefined, null, true, Symbol('symbol'), () => 1, Object(1)],
  ...[[], [NaN], ['Nothing'], new Array(2 ** 32 - 1), new Float32Array(1)],
  ...[{}, Object.create(null), { misspelt: 1 }, Promise.resolve(1), new Map()],
];

const BAD = ['BAD_ARGUMENT'];
const isText = (value) => typeof value === 'string';
const isPlain = (value) => Object.prototype.toString.call(value) === '[object Object]';

export const slot = (good, takes, codes = () => BAD) => ({
  good,
  expects: (value) => (takes(value) ? null : codes(value)),
});

/** The same, but it also takes these values. */
export const or = (inner, ...also) => ({
  ...inner,
  expects: (value) => (also.includes(value) ? null : inner.expects(value)),
});

export const optional = (inner) => or(inner, undefined);

export const number = (good, low = -3e38, high = 3e38) =>
  slot(good, (value) => typeof value === 'number' && value >= low && value <= high);

export const integer = (good, low, high = Number.MAX_SAFE_INTEGER) =>
  slot(good, (value) => Number.isInteger(value) && value >= low && value <= high);

export const flag = slot(true, (value) => typeof value === 'boolean');
export const callback = slot(
  () => {},
  (value) => typeof value === 'function',
);
export const text = (good) => slot(good, isText);
export const choice = (good) => slot(good, (value) => value === good);

/** Text that must mean something, and is refused with one of these codes if it does not. */
export const meaningful = (good, ...codes) =>
  slot(
    good,
    () => false,
    (value) => (isText(value) ? codes : BAD),
  );

export const name = (good) => meaningful(good, 'UNKNOWN_NAME');

/** Text that is sent to the simulation. */
export const sentText = (good) =>
  slot(
    good,
    (value) => isText(value) && value.length < 65_536 && !value.includes('\0'),
    (value) => (isText(value) && value.length >= 65_536 ? ['LIMIT'] : BAD),
  );

export const names = (...good) =>
  slot(
    good,
    (value) => Array.isArray(value) && value.length === 0,
    (value) => (Array.isArray(value) && isText(value[0]) ? ['UNKNOWN_NAME'] : BAD),
  );

/** An object. Each of its fields gets every value too. `needs` lists those that can't be left out. */
export function object(fields, { needs = [], open = false } = {}) {
  const entries = Object.entries(fields).map(([key, field]) => [key, needs.includes(key) ? field : optional(field)]);
  const isEmpty = (value) => isPlain(value) && Object.keys(value).length === 0;
  return {
    ...slot(
      Object.fromEntries(needs.map((key) => [key, fields[key].good])),
      (value) => isEmpty(value) && needs.length === 0,
      (value) => (isPlain(value) && !isEmpty(value) && !open ? ['UNKNOWN_NAME'] : BAD),
    ),
    fields: Object.fromEntries(entries),
  };
}

/** Each way to spoil one part of a slot's good value: the part's name, the wrong value, the whole, and its codes. */
export function* spoil(label, { good, expects, fields = {}, stale = [] }) {
  for (const wrong of [...HOSTILE, ...stale]) {
    const codes = expects(wrong);
    if (codes) yield { label, wrong, whole: wrong, codes };
  }
  for (const [key, field] of Object.entries(fields)) {
    for (const part of spoil(key, field)) yield { ...part, whole: { ...good, [key]: part.whole } };
  }
}

function shown(value) {
  if (typeof value !== 'object' || value === null) return `${typeof value} ${String(value).slice(0, 20)}`;
  return `${Object.prototype.toString.call(value)} #${HOSTILE.indexOf(value)}`;
}

/** Calls `call` with each argument spoilt in each way. Gives a line for each call that was not refused as it should be. */
export async function faultsOf(call, parameters, StoaError) {
  const faults = [];
  const slots = Object.entries(parameters);
  for (const [at, [parameter, each]] of slots.entries()) {
    for (const { label, wrong, whole, codes } of spoil(parameter, each)) {
      let fault = 'it was accepted';
      try {
        await call(...slots.map(([, other], index) => (index === at ? whole : other.good)));
      } catch (error) {
        const { code, message } = error;
        const namesIt =
          message.toLowerCase().includes((each.called ?? label).toLowerCase()) && !/stoa[A-Z]/.test(message);
        const sound = error instanceof StoaError && codes.includes(code) && (code !== 'BAD_ARGUMENT' || namesIt);
        fault = sound ? null : `${error.code ?? error.name}: ${error.message.slice(0, 120)}`;
      }
      if (fault) faults.push(`${label} = ${shown(wrong)}: ${fault}`);
    }
  }
  return faults;
}
