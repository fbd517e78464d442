// What the canvas, its toolbar and the palette share.
import { effect, signal, type Signal } from '@preact/signals';
import type { Viewpoint, Point } from '../../../protocol/geometry-types';
import type { Panel } from '../../ui/context';
import { recall, remember } from '../../ui/memory';
import type { Editor, NodeKey } from '../types';
import { editorOf } from '../use-editor';

const CANVAS = Symbol('edit canvas');

/** Something in the palette. With neither a prefab nor a template, it is a bare Transform. */
export interface Item {
  readonly label: string;
  readonly prefab?: string;
  readonly template?: string;
}

/** Points are the canvas's. */
export interface EditCanvas {
  readonly panel: Panel;
  readonly editor: Editor;
  readonly snapping: Signal<boolean>;
  /** In world units. Null follows the zoom. */
  readonly grid: Signal<number | null>;
  /** Null while the view is the camera's. */
  readonly viewpoint: Signal<Viewpoint | null>;
  /** What the next press on the canvas will place, and where it would land. */
  readonly carried: Signal<Item | null>;
  readonly landing: Signal<Point | null>;
  readonly hovered: Signal<NodeKey | null>;
  readonly marquee: Signal<readonly [Point, Point] | null>;
  /** The figures of the drag in progress. */
  readonly readout: Signal<{ readonly at: Point; readonly text: string } | null>;
  /** Whether the canvas edits a 3D game's space, or else sprites. */
  readonly edits3d: Signal<boolean>;
  readonly grip3d: Signal<'translate' | 'rotate' | 'scale'>;
  /** While it edits space. A null point is the middle of the view. */
  inSpace: {
    readonly frame: () => void;
    readonly reset: () => void;
    readonly groundAt: (point: Point | null) => Point & { readonly z: number };
  } | null;
  /** The element over the game's canvas, while it is there. */
  surface: HTMLElement | null;
}

export function canvasOf(panel: Panel): EditCanvas {
  return panel.state(CANVAS, (_, closed) => {
    const gridKey = `grid:${panel.id}` as const;
    const grid = recall(gridKey);
    const canvas: EditCanvas = {
      panel,
      editor: editorOf(panel),
      snapping: signal(recall('snapping') !== false),
      grid: signal(typeof grid === 'number' && grid > 0 ? grid : null),
      viewpoint: signal(null),
      carried: signal(null),
      landing: signal(null),
      hovered: signal(null),
      marquee: signal(null),
      readout: signal(null),
      edits3d: signal(panel.game.three !== null),
      grip3d: signal('translate'),
      inSpace: null,
      surface: null,
    };
    const stops = [
      effect(() => {
        remember('snapping', canvas.snapping.value);
        remember(gridKey, canvas.grid.value);
      }),
      canvas.editor.scene.subscribe(() => (canvas.viewpoint.value = null)),
    ];
    closed.addEventListener('abort', () => stops.forEach((stop) => stop()));
    return canvas;
  });
}
