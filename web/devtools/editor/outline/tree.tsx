// The nodes of the scene. Only the rows in view exist.
import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { usePanel, usePanelState } from '../../ui/context';
import { ROW_PX, rowAfterKey, topShowing } from '../../inspector/entities/scale';
import { useViewport } from '../../inspector/entities/viewport';
import { Icon } from '../../ui/icons';
import { lineage } from '../model/nodes';
import { NameField } from '../name-field';
import type { NodeKey, Place } from '../types';
import { useEditor } from '../use-editor';
import { destinationAt, destinationBy, rowsOf, titleOf, type Destination, type Zone } from './rows';

const TREE = Symbol('outline');
const CURSOR_ID = 'editor-cursor';
const INDENT_PX = 14;

export function Tree({ search }: { search: string }) {
  const { attempt } = usePanel();
  const editor = useEditor();
  const { closed, position } = usePanelState(TREE, () => ({
    closed: signal<ReadonlySet<NodeKey>>(new Set()),
    position: { top: 0, left: 0 },
  }));
  const file = editor.document.value ?? { version: 1 };
  const [places, keys, playing] = [editor.places.value, editor.selection.value, editor.playing.value];
  const rows = useMemo(() => rowsOf(file, places, closed.value, search), [places, closed.value, search]);
  const selected = useMemo(() => new Set(keys), [keys]);
  const viewport = useViewport(position, rows.length, 0);
  const [renaming, setRenaming] = useState<NodeKey | null>(null);
  const [drop, setDrop] = useState<{ key: NodeKey; zone: Zone } | null>(null);
  const held = useRef({ anchor: 0, dragged: [] as readonly NodeKey[] }).current;
  const cursor = places.get(keys.at(-1) ?? 0);
  const at = useMemo(() => (cursor ? rows.indexOf(cursor) : -1), [rows, cursor]);

  const setOpen = (each: readonly NodeKey[], open: boolean) => {
    closed.value = new Set(open ? [...closed.value].filter((key) => !each.includes(key)) : [...closed.value, ...each]);
  };
  // What is selected elsewhere, or moved, is brought into view.
  useLayoutEffect(() => {
    const above = lineage(places, cursor?.parent ?? null).map(({ key }) => key);
    if (above.some((key) => closed.value.has(key))) setOpen(above, true);
  }, [cursor?.key, cursor?.parent]);
  useLayoutEffect(() => {
    if (at >= 0 && viewport.height > 0) viewport.jump(topShowing(at, position.top, viewport.height));
  }, [cursor?.key, cursor?.order, at < 0, search, viewport.height > 0]);

  const choose = (index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent) => {
    const row = rows[index];
    if (!row) return;
    const anchor = selected.has(held.anchor) ? rows.findIndex(({ key }) => key === held.anchor) : at;
    if (shiftKey && anchor >= 0) {
      const run = rows.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).map(({ key }) => key);
      held.anchor = rows[anchor]?.key ?? 0;
      editor.select(index < anchor ? run.reverse() : run);
    } else {
      editor.select([(held.anchor = row.key)], ctrlKey || metaKey ? 'toggle' : 'replace');
    }
  };
  const move = (moved: readonly NodeKey[], to: Destination | undefined) => {
    if (to) void attempt(() => editor.move(moved, to.parent, to.before));
  };
  const isOpen = ({ key, node }: Place) =>
    node.children?.length ? Boolean(search) || !closed.value.has(key) : undefined;

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const target = rowAfterKey(key, at, rows.length, viewport.height);
    if (event.altKey && key.startsWith('Arrow')) {
      const tops = editor.topmost(keys).flatMap((top) => places.get(top) ?? []);
      if (tops[0]) move(keys, destinationBy(places, tops[0], tops.at(-1) ?? tops[0], key));
    } else if (target !== undefined) {
      choose(target, event);
    } else if (cursor && key === 'ArrowRight') {
      if (isOpen(cursor)) choose(at + 1, event);
      else setOpen([cursor.key], true);
    } else if (cursor && key === 'ArrowLeft') {
      if (isOpen(cursor) && !search) setOpen([cursor.key], false);
      else if (cursor.parent !== null) editor.select([cursor.parent]);
    } else if (cursor && !playing && (key === 'F2' || key === 'Enter')) {
      viewport.jump(topShowing(at, position.top, viewport.height));
      setRenaming(cursor.key);
    } else return;
    event.preventDefault();
  };

  /** Below the last row, it is the end of the scene. Null where the dragged nodes can't go. */
  const dropAt = ({ clientY }: DragEvent) => {
    const offset = (clientY - (viewport.ref.current?.getBoundingClientRect().top ?? 0) + position.top) / ROW_PX;
    const row = rows[Math.floor(offset)];
    const last = row ?? rows.findLast(({ depth }) => depth === 0);
    if (!last || held.dragged.length === 0) return null;
    const zone: Zone = !row
      ? 'after'
      : offset % 1 < 0.27
        ? 'before'
        : offset % 1 < 0.73 || isOpen(row)
          ? 'inside'
          : 'after';
    const inner = lineage(places, zone === 'inside' ? last.key : last.parent);
    return inner.some(({ key }) => held.dragged.includes(key)) ? null : { key: last.key, zone };
  };
  const endDrag = () => {
    held.dragged = [];
    setDrop(null);
  };

  const first = Math.floor(position.top / ROW_PX);
  const shown = rows.slice(first, Math.ceil((position.top + viewport.height) / ROW_PX));
  const renderRow = (place: Place, index: number) => {
    const { key, node, depth } = place;
    const { name, sort } = titleOf(file, place);
    const onName = async (to: string) => (to === (name ?? '') ? undefined : editor.rename(key, to));
    const onNamed = () => {
      setRenaming(null);
      if (viewport.ref.current?.matches(':focus-within')) viewport.ref.current.focus();
    };
    return (
      <div
        key={key}
        id={place === cursor ? CURSOR_ID : undefined}
        class="entities-row editor-row"
        role="treeitem"
        aria-level={depth + 1}
        aria-selected={selected.has(key)}
        aria-expanded={isOpen(place)}
        data-drop={drop?.key === key ? drop.zone : undefined}
        style={{ '--indent': `${depth * INDENT_PX}px` }}
        draggable={!playing && renaming !== key}
        onDragStart={({ dataTransfer }) => {
          if (!selected.has(key)) editor.select([key]);
          held.dragged = editor.selection.value;
          dataTransfer?.setData('application/x-stoa-node', String(key));
        }}
        onClick={(event) => renaming !== key && choose(first + index, event)}
      >
        <span
          class="entities-twisty"
          onClick={(event) => {
            if (isOpen(place) === undefined) return;
            event.stopPropagation();
            setOpen([key], closed.value.has(key));
          }}
        />
        <Icon name={node.template !== undefined ? 'template' : node.prefab !== undefined ? 'prefab' : 'node'} />
        {renaming === key ? (
          <NameField label="New name" name={name ?? ''} onName={onName} onDone={onNamed} />
        ) : (
          <span class="editor-title" onDblClick={() => setRenaming(playing ? null : key)}>
            {name ?? sort} {name !== undefined && name !== sort && <span class="dim">{sort}</span>}
          </span>
        )}
      </div>
    );
  };

  return (
    <div class="editor-tree">
      <div
        ref={viewport.ref}
        class="entities-list"
        role="tree"
        aria-label="Outline"
        aria-multiselectable
        aria-activedescendant={cursor && shown.includes(cursor) ? CURSOR_ID : undefined}
        tabIndex={0}
        onScroll={viewport.onScroll}
        onKeyDown={onKeyDown}
        onClick={({ target }) => (target as Element).closest('[role=treeitem]') ?? editor.select([])}
        onDragOver={(event) => {
          const over = dropAt(event);
          if (over) event.preventDefault();
          if (over?.key !== drop?.key || over?.zone !== drop?.zone) setDrop(over);
        }}
        onDragLeave={() => setDrop(null)}
        onDragEnd={endDrag}
        onDrop={(event) => {
          event.preventDefault();
          const over = dropAt(event);
          const place = places.get(over?.key ?? 0);
          if (over && place) move(held.dragged, destinationAt(places, place, over.zone));
          endDrag();
        }}
      >
        <div role="presentation" style={{ height: `${viewport.contentHeight}px` }}>
          <div
            role="presentation"
            class="entities-window"
            style={{ height: `${Math.min(viewport.size.height, viewport.contentHeight)}px` }}
          >
            <div role="presentation" style={{ marginTop: `${-(position.top % ROW_PX)}px` }}>
              {shown.map(renderRow)}
            </div>
          </div>
        </div>
      </div>
      {rows.length === 0 && <p class="empty">{search ? 'No entity matches.' : 'The scene is empty.'}</p>}
    </div>
  );
}
