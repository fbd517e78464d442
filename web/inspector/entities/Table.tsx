// A row for each entity and a column for each field. Only the cells in view exist.
import { useLive } from '../context';
import { ValueView } from '../values';
import { columnsInView, type Column } from './columns';
import { Header, HEADER_PX } from './Header';
import { List, type InView } from './List';
import type { Listing } from './listing';
import type { Pass } from './passes';
import { useEntitiesState } from './state';

const NAME_PX = 120;

export interface Frame {
  /** The columns in view, and the number of the first among them all. */
  readonly columns: readonly Column[];
  readonly firstIndex: number;
  /** The name stays put, and the first column in view slides under it. */
  readonly nameStyle: { readonly width: string; readonly marginRight: string };
}

function frameOf(all: readonly Column[], { left, width }: InView): Frame {
  const columns = columnsInView(all, left, width - NAME_PX);
  const [first] = columns;
  return {
    columns,
    firstIndex: first ? all.indexOf(first) + 2 : 0,
    nameStyle: { width: `${NAME_PX}px`, marginRight: `${(first?.left ?? left) - left}px` },
  };
}

function Body({ view, all }: { readonly view: InView; readonly all: readonly Column[] }) {
  const { columns, firstIndex, nameStyle } = frameOf(all, view);
  const lines = useLive(
    (reader) =>
      view.rows.map((row) => {
        const entity = reader.summary(row.id);
        const read = ({ path }: Column) =>
          path === 'id' ? row.id : path === 'prefab' ? entity?.prefab : reader.value(row.id, path);
        return { row, entity, values: columns.map(read) };
      }),
    [view],
  );
  return (
    <>
      {lines.map(({ row, entity, values }) => (
        <div
          key={row.index}
          {...view.attributes(row)}
          class={entity ? 'entities-row' : 'entities-row entities-gone'}
          role="row"
          aria-rowindex={row.index + 3}
        >
          <div class="entities-cell entities-name" role="rowheader" aria-colindex={1} style={nameStyle}>
            {entity?.name ?? <span class="dim">{entity ? (entity.prefab ?? 'Entity') : 'Destroyed'}</span>}
          </div>
          {columns.map(({ path, kind, numeric, width }, index) => {
            const value = values[index];
            return (
              <div
                key={path}
                class={numeric ? 'entities-cell entities-number' : 'entities-cell'}
                role="gridcell"
                aria-colindex={firstIndex + index}
                style={{ width: `${width}px` }}
              >
                {kind === null || value === undefined ? (value as string) : <ValueView kind={kind} value={value} />}
              </div>
            );
          })}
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
