// Numbers, as short as a chart or a table needs them.

const grouped = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB'];

export function formatCount(count: number): string {
  return grouped.format(count);
}

/** Such as '1 row' or '2,000 rows'. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export const countedEntities = (count: number) => counted(count, 'entity', 'entities');

/** Integers whole, and anything else to four significant digits. */
export function formatFigure(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-4 && size > 0)) return value.toExponential(2);
  return size >= 1000 ? grouped.format(value) : String(Number(value.toPrecision(4)));
}

export function formatMs(ms: number): string {
  return `${ms.toFixed(ms < 1 ? 3 : ms < 10 ? 2 : 1)} ms`;
}

export function formatBytes(bytes: number): string {
  const unit = Math.max(0, Math.min(Math.floor(Math.log2(bytes) / 10), BYTE_UNITS.length - 1));
  const amount = bytes / 1024 ** unit;
  return `${amount.toFixed(unit > 0 && amount < 100 ? 1 : 0)} ${BYTE_UNITS[unit] ?? ''}`;
}

/** A CSS percentage. */
export function percent(fraction: number): string {
  return `${(fraction * 100).toFixed(2)}%`;
}
