import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { formatFigure, percent } from '../../ui/numbers';
import { across, boundsOf, down, nearest, PLOT_UNITS, stack, trace, type Sample } from './history';

/** As many as charts.css has colours. */
export const MAX_SERIES = 6;

interface PlotProps<Each extends Sample> {
  /** What a screen reader calls it. */
  readonly label: string;
  readonly title?: ComponentChildren;
  readonly history: readonly Each[];
  /** With more than one, there is a legend. */
  readonly series?: readonly string[];
  /** Amounts stand on zero and on each other, and their readout is their sum. */
  readonly amounts?: boolean;
  readonly stepped?: boolean;
  readonly format?: (value: number) => string;
  readonly readout?: (sample: Each) => ComponentChildren;
  readonly actions?: ComponentChildren;
}

/** Values by tick. It reads out the newest, or the one that the pointer or the arrow keys are on. */
export function Plot<Each extends Sample>(props: PlotProps<Each>) {
  const { label, title = label, history, series = [label], amounts = false, stepped = false } = props;
  const {
    format = formatFigure,
    readout = ({ values }: Sample) => format(values.reduce((sum, each) => sum + each, 0)),
  } = props;
  // A place and not a tick, so that the readout stays under the pointer while the plot moves.
  const [cursor, setCursor] = useState<number | null>(null);
  const drawn = amounts ? stack(history) : history;
  const bounds = boundsOf(drawn, amounts);
  const pointed =
    bounds && cursor !== null ? nearest(history, bounds.first + cursor * (bounds.last - bounds.first)) : undefined;
  const shown = pointed ?? history.at(-1);
  const marks = shown ? (drawn[history.indexOf(shown)]?.values ?? []) : [];

  const onKeyDown = (event: KeyboardEvent) => {
    if (!bounds || !shown) return;
    const at = history.indexOf(shown);
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: history.length - 1 };
    const target = history[moves[event.key] ?? -1];
    if (event.key in moves) event.preventDefault();
    if (target) setCursor(across(bounds, target.tick));
  };
  const release = () => {
    setCursor(null);
  };

  return (
    <figure class="plot" aria-label={`Plot of ${label}`}>
      <figcaption>
        <span class="plot-title">{title}</span>
        <span class="plot-value mono">{shown && readout(shown)}</span>
        {props.actions}
      </figcaption>
      <div
        class="plot-frame"
        role="slider"
        tabIndex={0}
        aria-label={`Tick of ${label}`}
        aria-valuemin={history[0]?.tick ?? 0}
        aria-valuemax={history.at(-1)?.tick ?? 0}
        aria-valuenow={shown?.tick ?? 0}
        aria-valuetext={shown && `Tick ${String(shown.tick)}: ${shown.values.map((each) => format(each)).join(', ')}`}
        onKeyDown={onKeyDown}
        onBlur={release}
        onPointerLeave={release}
        onPointerMove={(event) => {
          const { left, width } = event.currentTarget.getBoundingClientRect();
          setCursor((event.clientX - left) / width);
        }}
      >
        {bounds && shown ? (
          <div class="plot-area">
            <svg viewBox={`0 0 ${String(PLOT_UNITS)} ${String(PLOT_UNITS)}`} preserveAspectRatio="none">
              {series
                .map((name, index) => {
                  const { line, area } = trace(drawn, index, bounds, stepped);
                  return (
                    <g key={name} class={`series-${String(index)}`}>
                      {amounts && <path class="plot-fill" d={area} />}
                      {(!amounts || series.length === 1) && <path class="plot-line" d={line} />}
                    </g>
                  );
                })
                .reverse()}
            </svg>
            {pointed && <i class="plot-cursor" style={{ left: percent(across(bounds, pointed.tick)) }} />}
            {!amounts &&
              marks.map(
                (value, index) =>
                  Number.isFinite(value) && (
                    <i
                      key={index}
                      class={`plot-mark series-${String(index)}`}
                      style={{ left: percent(across(bounds, shown.tick)), top: percent(down(bounds, value)) }}
                    />
                  ),
              )}
            <span class="plot-high">{format(bounds.high)}</span>
            {bounds.low !== bounds.high && !amounts && <span class="plot-low">{format(bounds.low)}</span>}
            {pointed && <span class="plot-tick">tick {pointed.tick}</span>}
          </div>
        ) : (
          <span class="plot-blank dim">{shown ? 'No number to plot' : 'Waiting for a step'}</span>
        )}
      </div>
      {series.length > 1 && (
        <ul class="plot-legend">
          {series.map((name, index) => (
            <li key={name} class={`series-${String(index)}`}>
              {name} <span class="mono">{shown && format(shown.values[index] ?? NaN)}</span>
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}
