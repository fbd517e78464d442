// A row for each entity and a column for each field. Only the cells in view exist.
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { formatEntity } from '../../../protocol/entity-text';
import type { Description } from '../../../protocol/description';
import { useLive, usePanel } from '../../ui/context';
import { markChange, type ChangeAttributes } from '../rewind/changes';
import { formatValue, ValueView } from '../../ui/values';
import { columnsInView, type Column } from './columns';
import { Header, HEADER_PX, type Frame } from './header';
import { List, type InView } from './list';
import type { Listing } from './listing';
import type { Pass } from './passes';
import { useEntitiesState } from './state';

const NAME_PX = 140;
const DIGIT_PX = 7.25;
const PADDING_PX = 13;

function frameOf(all: readonly Column[], { left, width }: InView): Frame {
  const columns = columnsInView(all, left, width - NAME_PX);
  const [first] = columns;
  return {
    columns,
    firstIndex: first ? all.indexOf(first) + 2 : 0,
    nameStyle: { width: `${NAME_PX}px`, marginRight: `${(first?.left ?? left) - left}px` },
  };
}

/** A function, not a component, since hundreds are drawn ten times a second. */
function cell(
  description: Description,
  { path, kind, numeric, width }: Column,
  index: number,
  value: unknown,
  mark: ChangeAttributes | undefined,
) {
  const attributes = { role: 'gridcell', 'aria-colindex': index, style: `width: ${width}px`, ...mark } as const;
  if (numeric && value !== undefined) {
    const text = kind === null ? (value as number).toString() : formatValue(description, kind, value);
    const fits = text.length * DIGIT_PX + PADDING_PX <= width;
    return (
      <div
        key={path}
        {...attributes}
        class={fits ? 'entities-cell entities-number entities-fits' : 'entities-cell entities-number'}
      >
        {text}
      </div>
    );
  }
  return (
    <div key={path} {...attributes} class="entities-cell">
      {kind === null || value === undefined ? (value as string) : <ValueView kind={kind} value={value} />}
    </div>
  );
}

function Body({ view, all }: { readonly view: InView; readonly all: readonly Column[] }) {
  const { columns, firstIndex, nameStyle } = frameOf(all, view);
  const panel = usePanel();
  const { description } = panel.reader();
  const lines = useLive(
    (reader) =>
      view.rows.map((row) => {
        const entity = reader.summary(row.id);
        const read = ({ path }: Column, from: SnapshotReader) =>
          path === 'id' ? row.id : path === 'prefab' ? from.summary(row.id)?.prefab : from.value(row.id, path);
        const values = columns.map((column) => read(column, reader));
        const marks = columns.map((column, index) =>
          markChange(
            panel,
            values[index],
            (before) => read(column, before),
            (was) => (column.kind === null ? String(was) : formatValue(description, column.kind, was)),
          ),
        );
        return { row, entity, values, marks };
      }),
    [view],
  );
  return (
    <>
      {lines.map(({ row, entity, values, marks }) => (
        <div
          key={row.index}
          {...view.attributes(row)}
          class={`entities-row ${entity ? (entity.name === null ? '' : 'entities-named') : 'entities-gone'}`}
          role="row"
          aria-rowindex={row.index + 3}
        >
          <div class="entities-cell entities-name" role="rowheader" aria-colindex={1} style={nameStyle}>
            <span class="entities-title">{entity ? (entity.name ?? entity.prefab ?? 'Entity') : 'Destroyed'}</span>
            <span class="dim">{` ${formatEntity(row.id)}`}</span>
          </div>
          {columns.map((column, index) => cell(description, column, firstIndex + index, values[index], marks[index]))}
        </div>
      ))}
    </>
  );
}

export function Table({ pass }: { readonly pass: Pass<Listing> }) {
  const position = useEntitiesState().scroll.table;
  const { rows, columns } = pass.result;
  return (
    <List
      role="grid"
      aria={{ 'aria-rowcount': rows.count + 2, 'aria-colcount': columns.length + 1, 'aria-readonly': true }}
      pass={pass}
      position={position}
      contentWidth={columns.reduce((sum, { width }) => sum + width, NAME_PX)}
      headerPx={HEADER_PX}
      header={(view) => <Header frame={frameOf(columns, view)} left={view.left} />}
      onKey={(key, _row, element) => {
        if (key !== 'ArrowRight' && key !== 'ArrowLeft') return false;
        const next =
          key === 'ArrowRight'
            ? columns.find(({ left }) => left > element.scrollLeft + 1)
            : columns.findLast(({ left }) => left < element.scrollLeft - 1);
        if (next) element.scrollLeft = next.left;
        return true;
      }}
    >
      {(view) => <Body view={view} all={columns} />}
    </List>
  );
}
