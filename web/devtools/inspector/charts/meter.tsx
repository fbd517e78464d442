import { percent } from '../../ui/numbers';

/** A bar to go beside a figure, which says the same in words. */
export function Meter({ fraction }: { fraction: number }) {
  return (
    <span class="meter" aria-hidden="true">
      {fraction > 0 && <i style={{ width: percent(Math.min(fraction, 1)) }} />}
    </span>
  );
}
