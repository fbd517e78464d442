// Scenes and the hierarchy, or the matches of a filter with their parents.
import { useRef, useState } from 'preact/hooks';
import { formatEntity } from '../../../protocol/entity-text';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { useLive, usePanel } from '../../ui/context';
import { markChange } from '../rewind/changes';
import { List, type InView } from './list';
import type { Listing } from './listing';
import type { Pass } from './passes';
import { isOpen, isScene, openAncestors, parentRow, sceneOfRow } from './rows';
import { useEntitiesState } from './state';

const INDENT_PX = 14;
/** Deeper rows are indented no further, so that their names stay in view. */
const DEEPEST_INDENT = 16;
/** Not text/plain, so that a row dropped elsewhere types nothing. */
const DRAG_TYPE = 'application/x-stoa-entity';

function describe(reader: SnapshotReader, id: number, nested: boolean) {
  if (isScene(id)) {
    const scene = sceneOfRow(id);
    const { name, paused, time = 0 } = reader.scenes().find((each) => each.id === scene) ?? {};
    const count = reader.count({ scene });
    const details = [name && `scene ${scene}`, count.toLocaleString('en'), paused && `paused at ${time.toFixed(1)} s`];
    const detail = details.filter(Boolean).join(' · ');
    return { title: name ?? 'World', detail, opens: count > 0, style: 'entities-scene' };
  }
  const entity = reader.summary(id);
  if (!entity) return { title: 'Destroyed', detail: formatEntity(id), opens: false, style: 'entities-gone' };
  const parent = nested || entity.parent === null ? null : reader.summary(entity.parent);
  const details = [
    entity.name && entity.prefab,
    formatEntity(id),
    parent && `in ${parent.name ?? formatEntity(parent.id)}`,
  ];
  return {
    title: entity.name ?? entity.prefab ?? 'Entity',
    detail: details.filter(Boolean).join(' '),
    opens: nested && entity.hasChildren,
    style: entity.name === null ? '' : 'entities-named',
  };
}

/** What a row's mark stands for: an entity's birth, name and parent, or a scene's count. */
function standing(reader: SnapshotReader, id: number): string | undefined {
  if (isScene(id)) return reader.count({ scene: sceneOfRow(id) }).toLocaleString('en');
  const entity = reader.summary(id);
  return entity
    ? `${entity.name ?? 'unnamed'}${entity.parent === null ? '' : `, in ${formatEntity(entity.parent)},`}`
    : undefined;
}

/** A drop on an entity makes a child of it, and a drop on one's own scene makes a root. */
function useReparenting(pass: Pass<Listing>) {
  const panel = usePanel();
  const { toggled } = useEntitiesState();
  const dragged = useRef<number | null>(null);
  const [target, setTarget] = useState<number | null>(null);

  const accepts = (id: number) => {
    const entity = dragged.current === null ? null : panel.reader().summary(dragged.current);
    if (!entity) return false;
    return isScene(id) ? entity.parent !== null && entity.scene === sceneOfRow(id) : id !== entity.id;
  };
  const move = async (child: number, onto: number) => {
    await panel.game.inspect.setParent(child, isScene(onto) ? null : onto);
    toggled.value = openAncestors(panel.reader(), toggled.value, child);
    pass.refresh();
  };
  const onDragOver = (id: number) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes(DRAG_TYPE) || !accepts(id)) return;
    event.preventDefault();
    setTarget(id);
  };

  return (id: number) => ({
    draggable: !isScene(id) && !panel.past.value,
    'data-target': id === target || undefined,
    onDragStart(event: DragEvent) {
      dragged.current = id;
      event.dataTransfer?.setData(DRAG_TYPE, String(id));
    },
    onDragEnter: onDragOver(id),
    onDragOver: onDragOver(id),
    onDragLeave: () => setTarget((current) => (current === id ? null : current)),
    onDrop(event: DragEvent) {
      event.preventDefault();
      const child = dragged.current;
      setTarget(null);
      if (child !== null) void panel.attempt(() => move(child, id));
    },
  });
}

interface ItemsProps {
  readonly view: InView;
  readonly pass: Pass<Listing>;
  readonly toggle: (id: number) => void;
}

function Items({ view, pass, toggle }: ItemsProps) {
  const { nested } = pass.result;
  const toggled = useEntitiesState().toggled.value;
  const dragging = useReparenting(pass);
  const panel = usePanel();
  const items = useLive(
    (reader) =>
      view.rows.map((row) => {
        const mark =
          panel.past.value && markChange(panel, standing(reader, row.id), (before) => standing(before, row.id));
        return { row, mark, ...describe(reader, row.id, nested) };
      }),
    [view],
  );
  return (
    <>
      {items.map(({ row, mark, title, detail, opens, style }) => (
        <div
          key={row.index}
          {...view.attributes(row)}
          {...dragging(row.id)}
          {...mark}
          class={`entities-row entities-item ${style}`}
          role="treeitem"
          aria-level={row.depth + 1}
          aria-posinset={row.position + 1}
          aria-setsize={row.siblings}
          aria-expanded={opens ? isOpen(toggled, row.id) : undefined}
          style={{ paddingLeft: `${Math.min(row.depth, DEEPEST_INDENT) * INDENT_PX}px` }}
          onDblClick={() => opens && toggle(row.id)}
        >
          <span
            class="entities-twisty"
            onDblClick={(event) => event.stopPropagation()}
            onClick={(event) => {
              if (!opens) return;
              event.stopPropagation();
              toggle(row.id);
            }}
          />
          <span class="entities-title">{title}</span> <span class="dim">{detail}</span>
        </div>
      ))}
    </>
  );
}

export function Tree({ pass }: { readonly pass: Pass<Listing> }) {
  const panel = usePanel();
  const { toggled, scroll } = useEntitiesState();
  const { rows, nested } = pass.result;

  const toggle = (id: number) => {
    const next = new Set(toggled.value);
    if (!next.delete(id)) next.add(id);
    toggled.value = next;
  };

  return (
    <List
      role="tree"
      pass={pass}
      position={scroll.tree}
      onKey={(key, row) => {
        if (!row || !nested || !['ArrowRight', 'ArrowLeft', 'Enter'].includes(key)) return false;
        const reader = panel.reader();
        const { opens } = describe(reader, row.id, nested);
        const open = opens && isOpen(toggled.value, row.id);
        if (key === 'ArrowRight' && open) return row.index + 1;
        if (key === 'ArrowLeft' && !open) {
          const parent = parentRow(reader, row.id);
          const index = parent === null ? -1 : rows.indexOf(parent);
          return index < 0 || index;
        }
        if (opens) toggle(row.id);
        return true;
      }}
    >
      {(view) => <Items view={view} pass={pass} toggle={toggle} />}
    </List>
  );
}
