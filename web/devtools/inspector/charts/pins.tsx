import { signal, type Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { usePanel, usePanelState } from '../../ui/context';
import { EntityLink } from '../../ui/entity-link';
import { IconButton } from '../../ui/icon-button';
import { ValueView } from '../../ui/values';
import { formatFigure } from '../../ui/numbers';
import { record, type Sample } from './history';
import { MAX_SERIES, Plot } from './plot';
import { useSampler } from './sampling';
import { columnKind, seriesOf } from './series';

const PINNED_CHANNELS = Symbol('pinned channels');

/** The names of the channels that have a plot. */
export function usePinnedChannels(): Signal<readonly string[]> {
  return usePanelState(PINNED_CHANNELS, () => signal<readonly string[]>([]));
}

interface PinProps {
  readonly label: string;
  readonly title: ComponentChildren;
  readonly kind: string | undefined;
  /** Gives the value, or says why there is none. */
  readonly read: (reader: SnapshotReader) => { value: unknown } | { absence: string };
  readonly onRemove: () => void;
}

type Reading = Sample & { readonly value: unknown };

function Pin({ label, title, kind, read, onRemove }: PinProps) {
  const panel = usePanel();
  const { description } = panel.reader();
  const series = useMemo(() => seriesOf(description, kind, MAX_SERIES), [description, kind]);
  const seen = useMemo(() => ({ history: [] as Reading[], shown: [] as Reading[], absence: '' }), []);
  useSampler(
    (reader) => {
      const reading = read(reader);
      seen.absence = 'absence' in reading ? reading.absence : '';
      if ('absence' in reading) return;
      const { value } = reading;
      seen.shown = record(seen.history, { tick: reader.tick, value, values: series.map((each) => each.read(value)) });
      // In the past a plot ends at that tick, and the rest comes back with the present.
      if (!panel.past.peek()) seen.history = seen.shown;
    },
    [series],
  );

  const names = series.length === 1 ? series[0]?.names : null;
  return (
    <Plot
      label={label}
      title={title}
      history={seen.shown}
      series={series.map(({ name }) => name)}
      stepped={Boolean(names)}
      format={(value) => names?.[value] ?? formatFigure(value)}
      readout={({ value }) => series.length < 2 && kind && <ValueView kind={kind} value={value} />}
      actions={
        <>
          {seen.absence && <span class="pins-absence">{seen.absence}</span>}
          <IconButton icon="close" label={`Unpin ${label}`} onClick={onRemove} />
        </>
      }
    />
  );
}

/** A strip with a live plot of each pinned value. With no pins it is nothing, and samples nothing. */
export function Pins() {
  const panel = usePanel();
  const { pins } = panel;
  const channels = usePinnedChannels();
  if (pins.value.length + channels.value.length === 0) return null;
  const { description } = panel.reader();
  return (
    <section class="pins" aria-label="Pinned values">
      {pins.value.map(({ entity, path }) => (
        <Pin
          key={`${String(entity)} ${path}`}
          label={path}
          title={
            <>
              <EntityLink id={entity} /> {path}
            </>
          }
          kind={columnKind(description, path)}
          read={(reader) => {
            const value = reader.value(entity, path);
            if (value !== undefined) return { value };
            return {
              absence: reader.summary(entity) ? 'component removed' : panel.past.peek() ? 'not alive' : 'destroyed',
            };
          }}
          onRemove={() => (pins.value = pins.value.filter((pin) => pin.entity !== entity || pin.path !== path))}
        />
      ))}
      {channels.value.map((name) => (
        <Pin
          key={name}
          label={name}
          title={name}
          kind={description.channels.find((channel) => channel.name === name)?.kind}
          read={(reader) => ({ value: reader.channel(name) })}
          onRemove={() => (channels.value = channels.value.filter((each) => each !== name))}
        />
      ))}
    </section>
  );
}
