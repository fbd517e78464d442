// What the tree and the table share: rows that exist only while in view, a cursor, and the selection.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { usePicker } from '../overlay/picker';
import { narrows, type Listing } from './listing';
import type { Pass } from './passes';
import { isScene, shiftOf, type Row } from './rows';
import { ROW_PX, rowAfterKey, topShowing } from './scale';
import { useViewport, type ScrollPosition } from './viewport';

const CURSOR_ID = 'entities-cursor';

export interface InView {
  readonly rows: readonly Row[];
  readonly left: number;
  readonly width: number;
  /** What each row's element needs. */
  readonly attributes: (row: Row) => object;
}

interface ListProps {
  readonly role: 'tree' | 'grid';
  readonly aria?: object;
  readonly pass: Pass<Listing>;
  readonly position: ScrollPosition;
  readonly contentWidth?: number;
  readonly headerPx?: number;
  readonly header?: (view: InView) => ComponentChildren;
  readonly children: (view: InView) => ComponentChildren;
  /** For a key that the list does not use: true if it was handled, or the index of a row to go to. */
  readonly onKey: (key: string, cursor: Row | undefined, element: HTMLElement) => boolean | number;
}

export function List({ role, aria, pass, position, contentWidth, headerPx = 0, header, children, onKey }: ListProps) {
  const { selection } = usePanel();
  const { hovered } = usePicker();
  const unhover = () => {
    hovered.value = null;
  };
  useLayoutEffect(() => unhover, []);
  const { rows, wanted, order } = pass.result;
  const viewport = useViewport(position, rows.count, headerPx);
  const range = () =>
    [Math.floor(position.top / ROW_PX), Math.ceil((position.top + viewport.height) / ROW_PX)] as const;
  const [sceneCursor, setSceneCursor] = useState<number | null>(null);
  const last = useRef({ pass, rows, wanted, order, selected: null as number | null, index: -1 }).current;

  if (wanted !== last.wanted || order !== last.order) {
    viewport.place(0);
    last.index = -1;
    // Clearing the box shows what was found in its place.
    if (order === last.order && !narrows(wanted)) last.selected = null;
  } else if (pass === last.pass && rows !== last.rows && position.top > 0) {
    // The game added or removed rows above these.
    viewport.place(position.top + shiftOf(last.rows, rows, ...range()) * ROW_PX);
  }
  const selected = selection.value;
  if (selected !== last.selected && viewport.height > 0) {
    const inView = rows.slice(...range()).find(({ id }) => id === selected);
    const index = selected === null ? -1 : (inView?.index ?? rows.indexOf(selected));
    if (inView) viewport.place(topShowing(index, position.top, viewport.height));
    else if (index >= 0) viewport.place(index * ROW_PX - (viewport.height - ROW_PX) / 2);
    if (sceneCursor !== null) setSceneCursor(null);
    Object.assign(last, { selected, index });
  }
  Object.assign(last, { pass, rows, wanted, order });

  const shown = rows.slice(...range());
  const cursorId = sceneCursor ?? selected;
  const cursor = shown.find(({ id }) => id === cursorId);
  // If the game takes the cursor's row away, the keys go on from where it was.
  if (cursor) last.index = cursor.index;

  const goTo = (index: number) => {
    const row = rows.at(Math.max(0, Math.min(index, rows.count - 1)));
    if (!row) return;
    last.index = row.index;
    setSceneCursor(isScene(row.id) ? row.id : null);
    if (!isScene(row.id)) selection.value = row.id;
    viewport.jump(topShowing(row.index, position.top, viewport.height));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const element = viewport.ref.current;
    if (!element || event.target !== element || event.altKey) return;
    const from = last.index < 0 ? range()[0] - 1 : last.index;
    const outcome =
      rowAfterKey(event.key, from, rows.count, viewport.height) ?? onKey(event.key, rows.at(last.index), element);
    if (outcome === false) return;
    event.preventDefault();
    pass.hold();
    if (outcome !== true) goTo(outcome);
  };

  const view: InView = {
    rows: shown,
    left: position.left,
    width: viewport.size.width,
    attributes: (row) => ({
      id: row === cursor ? CURSOR_ID : undefined,
      'aria-selected': isScene(row.id) ? undefined : row.id === selected,
      onPointerMove: () => (hovered.value = isScene(row.id) ? null : row.id),
      onPointerLeave: unhover,
      onClick(event: MouseEvent) {
        if (!(event.target as Element).closest('a, button')) goTo(row.index);
      },
    }),
  };

  // The rows stay in a sticky window and are moved by hand, so a fast scroll never shows a blank.
  return (
    <div
      {...aria}
      ref={viewport.ref}
      class="entities-list"
      role={role}
      aria-label="Entities"
      aria-activedescendant={cursor && CURSOR_ID}
      tabIndex={0}
      onScroll={viewport.onScroll}
      onKeyDown={onKeyDown}
      onPointerMove={pass.hold}
      onPointerLeave={unhover}
      onWheel={pass.hold}
      onDragOver={pass.hold}
    >
      <div role="presentation" style={{ height: `${viewport.contentHeight}px`, width: `${contentWidth ?? 1}px` }}>
        <div
          role="presentation"
          class="entities-window"
          style={{
            width: `${viewport.size.width}px`,
            height: `${Math.min(viewport.size.height, viewport.contentHeight)}px`,
          }}
        >
          {header?.(view)}
          <div
            role={role === 'grid' ? 'rowgroup' : 'presentation'}
            style={{ marginTop: `${-(position.top % ROW_PX)}px` }}
          >
            {children(view)}
          </div>
        </div>
      </div>
    </div>
  );
}
