// The functions of Math that JavaScript leaves to each engine. These use only what IEEE 754 fixes to the bit, so every
// browser gives the same result. tests/web/script-math.test.js has their accuracy.
const { abs, floor, round, sqrt, PI, LN2, LOG2E, LOG10E, SQRT2 } = Math;

/** The sum of `terms[k] * x ** k`. */
function polynomial(terms: Float64Array, x: number): number {
  let sum = 0;
  for (let k = terms.length - 1; k >= 0; k--) sum = sum * x + (terms[k] as number);
  return sum;
}

const factorial = (n: number): number => (n > 1 ? n * factorial(n - 1) : 1);
const series = (length: number, term: (k: number) => number) => Float64Array.from({ length }, (_, k) => term(k));
const alternate = (k: number) => (k % 2 ? -1 : 1);

// Taylor series, each for the small range that its function reduces the argument to.
const SINE = series(9, (k) => alternate(k) / factorial(2 * k + 1));
const COSINE = series(9, (k) => alternate(k) / factorial(2 * k));
const EXP_LESS_ONE = series(14, (k) => 1 / factorial(k + 1));
const ARTANH = series(12, (k) => 1 / (2 * k + 1));

// Each constant is in parts of few bits, whose products with a whole number are exact.
const [QUARTER_1, QUARTER_2, QUARTER_3] = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];
const [LN2_1, LN2_2] = [0.6931471803691238, 1.9082149292705877e-10];

const bits = new DataView(new ArrayBuffer(8));

/** 2 to a whole power from -1022 to 1023. */
function twoTo(n: number): number {
  bits.setUint32(0, (n + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** The sine of `x` and so many quarter turns. */
function sineAhead(x: number, quarters: number): number {
  if (abs(x) > 1e9) x %= 2 * PI;
  const n = round(x * (2 / PI));
  const rest = n ? x - n * QUARTER_1 - n * QUARTER_2 - n * QUARTER_3 : x;
  const value = (n + quarters) & 1 ? polynomial(COSINE, rest * rest) : rest * polynomial(SINE, rest * rest);
  return (n + quarters) & 2 ? -value : value;
}

export const sin = (x: number) => sineAhead(x, 0);
export const cos = (x: number) => sineAhead(x, 1);
export const tan = (x: number) => sin(x) / cos(x);

export function atan(x: number): number {
  if (abs(x) > 1) return (x > 0 ? PI / 2 : -PI / 2) - atan(1 / x);
  if (abs(x) === 1) return x * (PI / 4);
  // Halving the angle twice brings the tangent under 0.2.
  const half = x / (1 + sqrt(1 + x * x));
  const quarter = half / (1 + sqrt(1 + half * half));
  return 4 * quarter * polynomial(ARTANH, -quarter * quarter);
}

const isNegative = (x: number) => x < 0 || 1 / x < 0;

export function atan2(y: number, x: number): number {
  const angle = atan(abs(y) === abs(x) ? Number(y !== 0) : abs(y / x));
  return (isNegative(y) ? -1 : 1) * (isNegative(x) ? PI - angle : angle);
}

export const asin = (x: number) => atan2(x, sqrt((1 - x) * (1 + x)));
export const acos = (x: number) => atan2(sqrt((1 - x) * (1 + x)), x);

export function exp(x: number): number {
  if (!(abs(x) < 750)) return x < 0 ? 0 : x * Infinity;
  const n = round(x * LOG2E);
  const rest = x - n * LN2_1 - n * LN2_2;
  return (1 + rest * polynomial(EXP_LESS_ONE, rest)) * twoTo(n >> 1) * twoTo(n - (n >> 1));
}

export const expm1 = (x: number) => (abs(x) < 0.35 ? x * polynomial(EXP_LESS_ONE, x) : exp(x) - 1);

/** The logarithm of `(1 + s) / (1 - s)`, for a small `s`. */
const logOfRatio = (s: number) => 2 * s * polynomial(ARTANH, s * s);

/** `perDoubling` times the logarithm to base 2. */
function logarithm(x: number, perDoubling: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  // This keeps twoTo() in its range.
  const shift = x < 1e-300 ? -64 : x > 1e300 ? 64 : 0;
  const scaled = x * twoTo(-shift);
  bits.setFloat64(0, scaled * SQRT2);
  const n = (bits.getUint32(0) >>> 20) - 1023;
  const near = scaled * twoTo(-n);
  return (n + shift) * perDoubling + logOfRatio((near - 1) / (near + 1)) * (perDoubling / LN2);
}

export const log = (x: number) => logarithm(x, LN2);
export const log2 = (x: number) => logarithm(x, 1);
export const log1p = (x: number) => (abs(x) < 0.25 ? logOfRatio(x / (2 + x)) : log(1 + x));

export function log10(x: number): number {
  const result = log(x) * LOG10E;
  // Counting a number's digits must not go wrong at 1000.
  return pow(10, round(result)) === x ? round(result) + 0 : result;
}

export function pow(x: number, y: number): number {
  if (floor(y) === y && abs(y) < 2 ** 31) {
    let product = 1;
    for (let n = abs(y), square = x; n; n >>= 1, square *= square) if (n & 1) product *= square;
    return y >= 0 ? product : abs(product) === Infinity && abs(x) < Infinity ? pow(1 / x, -y) : 1 / product;
  }
  if (x < 0 && x > -Infinity && floor(y) !== y) return NaN;
  const size = y === 0.5 ? sqrt(abs(x)) : exp(y * log(abs(x)));
  return isNegative(x) && abs(y % 2) === 1 ? -size : size;
}

export function cbrt(x: number): number {
  if (x === 0 || !(abs(x) < Infinity)) return x;
  const guess = (x < 0 ? -1 : 1) * exp(log(abs(x)) / 3);
  return guess - (guess - x / (guess * guess)) / 3;
}

export function hypot(...sides: number[]): number {
  let [sum, longest] = [0, 0];
  for (const side of sides) {
    sum += side * side;
    if (abs(side) > longest) longest = abs(side);
  }
  if (longest === Infinity || longest === 0 || (longest > 1e-150 && longest < 1e150))
    return longest === Infinity ? longest : sqrt(sum);
  return longest * hypot(...sides.map((side) => side / longest));
}

export const sinh = (x: number) => (abs(x) < 700 ? (expm1(x) - expm1(-x)) / 2 : (x < 0 ? -1 : 1) * cosh(x));
export const cosh = (x: number): number =>
  abs(x) < 700 ? (exp(x) + exp(-x)) / 2 : (exp(abs(x) / 2) / 2) * exp(abs(x) / 2);
export const tanh = (x: number) => (abs(x) > 20 ? (x > 0 ? 1 : -1) : expm1(2 * x) / (expm1(2 * x) + 2));
export const acosh = (x: number) => (x > 1e150 ? log(x) + LN2 : x < 1 ? NaN : log1p(x - 1 + sqrt((x - 1) * (x + 1))));
export const atanh = (x: number) => (log1p(x) - log1p(-x)) / 2;

export function asinh(x: number): number {
  if (isNegative(x)) return -asinh(-x);
  return x > 1e150 ? log(x) + LN2 : log1p(x + (x * x) / (1 + sqrt(1 + x * x)));
}
