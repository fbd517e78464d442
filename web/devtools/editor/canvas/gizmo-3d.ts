// Moving, turning and scaling the selection in space, with three.js's handles.
import { effect } from '@preact/signals';
import type * as THREE from 'three';
import type { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Space } from '../../space/controls';
import type { FreeCamera } from '../../space/free-camera';
import { localPose3D, poseNearest, poseOf, setPose, worldMatrix, type Pose3D } from '../../space/matrices';
import { everyFrame } from '../../ui/clock';
import type { Change, Drag, NodeKey } from '../types';
import type { EditCanvas } from './state';

const LABELS = { translate: 'Move', rotate: 'Rotate', scale: 'Scale' };
const STEPS = { distance: 0.5, angle: Math.PI / 12, scale: 0.25 };

interface Held {
  readonly key: NodeKey;
  readonly local: Pose3D;
  readonly parent: THREE.Matrix4;
  readonly world: THREE.Matrix4;
}

function selected({ editor, panel }: EditCanvas, { three }: Space, most = Infinity): Held[] {
  const reader = panel.reader();
  const keys = editor.topmost(editor.selection.peek()).filter((key) => localPose3D(reader, editor.entityOf(key)));
  return keys.slice(0, most).map((key) => {
    const entity = editor.entityOf(key);
    const parent = worldMatrix(three, reader, reader.summary(entity)?.parent ?? null);
    return { key, local: localPose3D(reader, entity) as Pose3D, parent, world: worldMatrix(three, reader, entity) };
  });
}

/** The handles are on the first of the selection, and the rest keep their places relative to it. */
export function addGizmo(canvas: EditCanvas, space: Space, free: FreeCamera, signal: AbortSignal): TransformControls {
  const { editor, panel, surface, grip3d, snapping, grid } = canvas;
  const { three, scene } = space;
  const [frame, handle] = [new three.Group(), new three.Object3D()];
  frame.matrixAutoUpdate = false;
  const gizmo = new space.TransformControls(free.camera, surface ?? undefined);
  const helper = gizmo.getHelper();
  let drag: { readonly edit: Drag; readonly held: readonly Held[]; readonly touched: Set<string> } | undefined;

  const show = () => {
    if (gizmo.dragging || drag) return;
    const [lead] = selected(canvas, space, 1);
    // Its own objects would have the picture drawn again in each frame.
    if (!lead) scene.remove(frame, gizmo.detach().getHelper());
    if (!lead) return;
    frame.matrix.copy(lead.parent);
    setPose(handle, lead.local);
    if (!helper.parent) scene.add(frame.add(handle), gizmo.attach(handle).getHelper());
    frame.updateMatrixWorld(true);
    gizmo.camera = space.drawn();
  };

  gizmo.addEventListener('mouseDown', () => {
    free.orbit.enabled = false;
    if (space.drawn() instanceof three.PerspectiveCamera) free.hold();
    void panel.attempt(
      () => (drag = { edit: editor.drag(LABELS[gizmo.mode]), held: selected(canvas, space), touched: new Set() }),
    );
  });
  gizmo.addEventListener('objectChange', () => {
    const [lead] = drag?.held ?? [];
    if (!drag || !lead) return;
    const { edit, held, touched } = drag;
    handle.updateMatrix();
    const change = lead.parent.clone().multiply(handle.matrix).multiply(lead.world.clone().invert());
    const changes = held.flatMap((each): Change[] => {
      const within = each.parent.clone().invert().multiply(change).multiply(each.world);
      const pose = each === lead ? poseOf(handle) : poseNearest(three, within, each.local);
      // Only what differs goes into the file, but a value that comes back must be set again.
      return Object.entries(pose).flatMap(([name, value]) => {
        if (gizmo.mode === 'translate' && name.length > 1) return [];
        if (Math.abs(value - each.local[name as keyof Pose3D]) > 1e-5 * Math.max(1, Math.abs(value)))
          touched.add(`${each.key} ${name}`);
        return touched.has(`${each.key} ${name}`) ? [{ key: each.key, path: `Transform3D.${name}`, value }] : [];
      });
    });
    void panel.attempt(() => edit.set(changes));
  });
  gizmo.addEventListener('mouseUp', () => {
    free.orbit.enabled = true;
    void panel.attempt(() => drag?.edit.commit()).then(() => (drag = undefined));
  });

  const stops = [
    everyFrame(show),
    effect(() => {
      gizmo.mode = grip3d.value;
      gizmo.translationSnap = snapping.value ? (grid.value ?? STEPS.distance) : null;
      gizmo.rotationSnap = snapping.value ? STEPS.angle : null;
      gizmo.scaleSnap = snapping.value ? STEPS.scale : null;
    }),
  ];
  signal.addEventListener('abort', () => {
    for (const stop of stops) stop();
    void panel.attempt(() => drag?.edit.cancel());
    scene.remove(frame, helper);
    gizmo.dispose();
  });
  return gizmo;
}
