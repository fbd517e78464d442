// The file's templates and the game's prefabs, to be put into the scene.
import { useRef, useState } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { aim, place, putDown } from './placing';
import { canvasOf, type EditCanvas, type Item } from './state';
import { pointOf } from './view';

const MOST_LISTED = 200;
/** A press that strays farther is a drag. */
const SLOP_PX = 5;

const folded = (text: string) => text.normalize('NFKC').toLowerCase();

/** The point of the canvas that is under the pointer, if the canvas is. */
function over(canvas: EditCanvas, event: PointerEvent) {
  const root = canvas.surface?.getRootNode() as ShadowRoot | undefined;
  const isOver = canvas.surface?.contains(root?.elementFromPoint(event.clientX, event.clientY) ?? null);
  return isOver ? pointOf(canvas, event) : null;
}

function Entry({ canvas, item }: { canvas: EditCanvas; item: Item }) {
  const { carried, editor } = canvas;
  const press = useRef<{ x: number; y: number; dragged: boolean } | null>(null);
  const isCarried = () => carried.value?.label === item.label && carried.value.template === item.template;
  return (
    <button
      type="button"
      class={item.template === undefined ? undefined : 'palette-template'}
      title={item.template !== undefined ? 'Template' : item.prefab ? 'Prefab' : 'An entity with only a Transform'}
      aria-pressed={isCarried()}
      disabled={editor.playing.value}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        press.current = { x: event.clientX, y: event.clientY, dragged: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const from = press.current;
        if (!from || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
        if (!from.dragged && Math.hypot(event.clientX - from.x, event.clientY - from.y) > SLOP_PX) {
          from.dragged = true;
          carried.value = item;
        }
        if (from.dragged && isCarried()) aim(canvas, over(canvas, event), event);
      }}
      onPointerUp={(event) => {
        if (!press.current?.dragged) return;
        const point = isCarried() && over(canvas, event);
        putDown(canvas);
        if (!point) return;
        place(canvas, item, point, event);
        canvas.surface?.focus({ preventScroll: true });
      }}
      onPointerCancel={() => putDown(canvas)}
      onClick={(event) => {
        // A click that a key made has no count.
        if (event.detail === 0 || !canvas.surface) place(canvas, item, null, event);
        else if (!press.current?.dragged) carried.value = isCarried() ? null : item;
        press.current = null;
      }}
    >
      {item.label}
    </button>
  );
}

export function Palette() {
  const panel = usePanel();
  const canvas = canvasOf(panel);
  const [search, setSearch] = useState('');
  const file = canvas.editor.document.value;
  if (!file) return null;
  const prefabs = panel
    .reader()
    .description.components.filter(({ prefab, relation, internal }) => prefab && !relation && !internal);
  const byLabel = (a: Item, b: Item) => a.label.localeCompare(b.label);
  const items: Item[] = [
    ...Object.keys(file.templates ?? {})
      .map((template) => ({ label: template, template }))
      .sort(byLabel),
    ...prefabs.map(({ name }) => ({ label: name, prefab: name })).sort(byLabel),
    { label: 'Empty entity' },
  ];
  const wanted = folded(search.trim());
  const found = items.filter(({ label }) => folded(label).includes(wanted));
  const best = found.find(({ label }) => folded(label) === wanted) ?? found[0];
  return (
    <div
      class="palette"
      role="group"
      aria-label="Palette"
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || !canvas.carried.value) return;
        event.preventDefault();
        putDown(canvas);
      }}
    >
      <input
        type="search"
        placeholder="Place…"
        aria-label="Search the palette"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && !event.isComposing && wanted && best) place(canvas, best, null, event);
        }}
      />
      {found.slice(0, MOST_LISTED).map((item) => (
        <Entry key={JSON.stringify(item)} canvas={canvas} item={item} />
      ))}
      {found.length === 0 && <span class="dim">No prefab or template has that name.</span>}
      {found.length > MOST_LISTED && <span class="dim">Search to see {found.length - MOST_LISTED} more.</span>}
    </div>
  );
}
