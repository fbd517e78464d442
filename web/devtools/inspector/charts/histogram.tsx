import { useLayoutEffect, useState } from 'preact/hooks';
import type { Query } from '../../../protocol/inspect-types';
import { everyFrame } from '../../ui/clock';
import { usePanel } from '../../ui/context';
import { scan, type Bin, type Spread, type Tally } from './bins';
import { counted, formatCount, formatFigure, percent } from '../../ui/numbers';
import { Meter } from './meter';

/** A scan gives up the frame once it has had this long. */
const FRAME_BUDGET_MS = 2;
/** Between scans, it rests for this many times what the last one cost. */
const REST_FACTOR = 20;
const LEAST_REST_MS = 200;

type Outcome = Spread | Tally | Error;

function useScan(path: string, query: Query): Outcome | null {
  const panel = usePanel();
  const key = JSON.stringify([path, query]);
  const [latest, setLatest] = useState<{ key: string; outcome: Outcome } | null>(null);
  useLayoutEffect(() => {
    let sequence: number | null = null;
    let work: Generator<void, Outcome> | null = null;
    let cost = 0;
    let restUntil = 0;
    const proceed = (until: number): Outcome | null => {
      try {
        for (;;) {
          const step = work?.next();
          if (step?.done) return step.value;
          if (!step || performance.now() >= until) return null;
        }
      } catch (error) {
        return error as Error;
      }
    };
    return everyFrame(() => {
      const began = performance.now();
      if (!work && began >= restUntil && panel.reader().sequence !== sequence) {
        sequence = panel.reader().sequence;
        work = scan(() => panel.reader(), path, query);
        cost = 0;
      }
      const outcome = proceed(began + FRAME_BUDGET_MS);
      cost += performance.now() - began;
      if (outcome) {
        work = null;
        restUntil = began + Math.max(LEAST_REST_MS, cost * REST_FACTOR);
        setLatest({ key, outcome });
      }
    });
  }, [panel, key]);
  return latest?.key === key ? latest.outcome : null;
}

function describeBin({ from, to, count }: Bin): string {
  return `${formatFigure(from)}${from === to ? '' : ` to ${formatFigure(to)}`}: ${counted(count, 'row')}`;
}

function Bars({ spread: { bins, min, mean, max } }: { spread: Spread }) {
  const [pointed, point] = useState(-1);
  const tallest = Math.max(...bins.map(({ count }) => count));
  const bin = bins[pointed];
  if (bins.length === 0) return null;
  return (
    <>
      <div
        class="histogram-bars"
        role="list"
        onPointerLeave={() => {
          point(-1);
        }}
      >
        {bins.map((each, index) => (
          <div
            key={index}
            role="listitem"
            aria-label={describeBin(each)}
            onPointerEnter={() => {
              point(index);
            }}
          >
            {each.count > 0 && <i style={{ height: percent(each.count / tallest) }} />}
          </div>
        ))}
      </div>
      <div class="histogram-axis mono">
        {bin ? (
          <span>{describeBin(bin)}</span>
        ) : (
          Object.entries({ min, mean, max }).map(([name, value]) => (
            <span key={name}>
              <span class="dim">{name}</span> {formatFigure(value)}
            </span>
          ))
        )}
      </div>
    </>
  );
}

function Shares({ tally: { counts, rows } }: { tally: Tally }) {
  return (
    <div class="histogram-shares" role="list">
      {[...counts].map(([name, count]) => (
        <div key={name} role="listitem" aria-label={`${name}: ${counted(count, 'row')}`}>
          <span>{name}</span>
          <Meter fraction={count / rows} />
          <span class="mono">{formatCount(count)}</span>
        </div>
      ))}
    </div>
  );
}

/** How a column's values are spread over the entities of a query or a filter, kept up to date. */
export function Histogram({ path, query = {} }: { path: string; query?: Query | string }) {
  const outcome = useScan(path, typeof query === 'string' ? { filter: query } : query);
  if (!outcome) return <p class="histogram dim">Counting…</p>;
  if (outcome instanceof Error) return <p class="histogram dim">{outcome.message}</p>;
  const odd = { null: outcome.nulls, ...('bins' in outcome && { NaN: outcome.nans, infinite: outcome.infinities }) };
  return (
    <figure class="histogram" aria-label={`Histogram of ${path}`}>
      <figcaption>
        <span class="plot-title">{path}</span>
        {Object.entries(odd).map(
          ([name, count]) =>
            count > 0 && (
              <span key={name} class="histogram-odd">
                {formatCount(count)} {name}
              </span>
            ),
        )}
        <span class="dim">{counted(outcome.rows, 'row')}</span>
      </figcaption>
      {'bins' in outcome ? <Bars spread={outcome} /> : <Shares tally={outcome} />}
    </figure>
  );
}
