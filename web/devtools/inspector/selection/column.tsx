// One value of the selected entity: its editor, the systems that touch it, its pin and its histogram.
import { useState } from 'preact/hooks';
import type { EntityInfo, SystemInfo } from '../../../protocol/inspect-types';
import type { ColumnDescription } from '../../../protocol/description';
import { Histogram } from '../charts/histogram';
import { usePanel } from '../../ui/context';
import { markChange } from '../rewind/changes';
import { IconButton } from '../../ui/icon-button';
import { formatValue, isNumeric, kindOf, ValueEditor, ValueView } from '../../ui/values';
import { columnsOf } from './causes';

interface Props {
  readonly entity: EntityInfo;
  readonly component: string;
  readonly column: ColumnDescription;
  readonly systems: readonly SystemInfo[];
  readonly alive: boolean;
  readonly onEdited: () => void;
}

export function Column({ entity, component, column, systems, alive, onEdited }: Props) {
  const { id, prefab, components } = entity;
  const panel = usePanel();
  const { game, reader, pins } = panel;
  const [explained, setExplained] = useState(false);
  const [charted, setCharted] = useState(false);
  const { name, kind } = column;
  const path = `${component}.${name}`;
  const value = components[component]?.[name];

  const { description } = reader();
  const outer = kindOf(description, kind);
  const inner = outer.form === 'nullable' ? kindOf(description, outer.element) : outer;
  const countable = isNumeric(inner) || ['bool', 'enum', 'table'].includes(inner.form);
  const others = pins.value.filter((pin) => pin.entity !== id || pin.path !== path);
  const pinned = others.length < pins.value.length;
  const namesOf = (use: 'reads' | 'writes') =>
    systems
      .filter((system) => columnsOf(system, use).includes(path))
      .map((system) => (system.enabled ? system.name : `${system.name} (off)`))
      .join(', ');
  const [writers, readers] = [namesOf('writes'), namesOf('reads')];

  const mark = markChange(
    panel,
    value,
    (before) => before.value(id, path),
    (was) => formatValue(description, kind, was),
  );

  return (
    <div class="selection-column" {...mark}>
      <button
        type="button"
        class="selection-name"
        aria-label={`About ${path}`}
        aria-expanded={explained}
        title={[`${name}: ${kind}`, writers && `Written by ${writers}`, readers && `Read by ${readers}`]
          .filter(Boolean)
          .join('\n')}
        onClick={() => setExplained(!explained)}
      >
        <span>{name}</span>
        <small class="selection-reads">{readers && 'R'}</small>
        <small class="selection-writes">{writers && 'W'}</small>
      </button>
      {alive && !column.fixed ? (
        <ValueEditor
          key={id}
          kind={kind}
          value={value}
          label={path}
          onCommit={(to) => game.inspect.set(id, path, to).then(onEdited)}
        />
      ) : (
        <ValueView kind={kind} value={value} />
      )}
      <span class="selection-tools">
        {countable && (
          <>
            <IconButton
              icon="pin"
              label={`Pin ${path}`}
              pressed={pinned}
              disabled={!alive && !pinned && !panel.past.value}
              onClick={() => (pins.value = pinned ? others : [...others, { entity: id, path }])}
            />
            <IconButton
              icon="chart"
              label={`Show a histogram of ${path}`}
              pressed={charted}
              onClick={() => setCharted(!charted)}
            />
          </>
        )}
      </span>
      {explained && (
        <dl class="selection-facts selection-more">
          <dt>Kind</dt>
          <dd class="mono">{kind}</dd>
          <dt>Written by</dt>
          <dd>{writers || <span class="dim">no system's query</span>}</dd>
          <dt>Read by</dt>
          <dd>{readers || <span class="dim">no system's query</span>}</dd>
        </dl>
      )}
      {charted && (
        <div class="selection-more">
          <Histogram path={path} query={prefab === null ? {} : { all: [prefab] }} />
        </div>
      )}
    </div>
  );
}
