// What the canvas shows. A point of the canvas is in fractions of it from the bottom left, like a pointer's value.
import { engineComponent } from '../components';
import { handleOf, type Entity } from '../entity';
import { stoa_view } from '../native/abi';
import type * as Engine from '../native/engine';
import { allocate, c, running, scoped } from '../native/memory';
import { point, pointFrom } from '../native/points';
import { readStruct } from '../native/structs';
import { engineState } from '../states';
import type { Point } from '../values';
import { worldPoint } from './world-point';

/** Frames the picture. The design size is a rectangle of the world that each view shows whole at zoom 1. */
export const Stage = /* @__PURE__ */ engineState<Engine.Stage>('Stage');

/** Fills a view, centred on its entity. With no active camera, the canvas shows every scene around the origin. */
export const Camera = /* @__PURE__ */ engineComponent<Engine.Camera>('Camera');

/** Shakes a camera's picture by up to `strength` world units, dying away over `seconds`. */
export function shake(camera: Entity, strength: number, seconds: number): void {
  c.stoa_shake(running(), handleOf(camera), strength, seconds);
}

function viewAddress(world: number, camera: Entity): number {
  const view = allocate(stoa_view.size);
  c.stoa_view_of(view, world, handleOf(camera));
  return view;
}

/** The part of the world that a camera shows. `size` is along the view's own axes. */
export function viewOf(camera: Entity): { readonly centre: Point; readonly size: Point; readonly rotation: number } {
  const { centre, size, rotation } = scoped((world) => readStruct(stoa_view, viewAddress(world, camera)));
  return { centre, size, rotation };
}

/** The world point at a point of the canvas, as a camera sees it, or else as the topmost view there does. */
export function canvasToWorld(place: Point, camera?: Entity): Point {
  return pointFrom((result, world) => {
    if (camera) c.stoa_view_to_world(result, viewAddress(world, camera), point(place));
    else c.stoa_canvas_to_world(result, world, point(place));
  });
}

/** The point of the canvas at which a camera, or else the first view, has a world point. */
export function worldToCanvas(place: Point, camera?: Entity): Point {
  return pointFrom((result, world) => {
    if (camera) c.stoa_world_to_view(result, viewAddress(world, camera), worldPoint(place));
    else c.stoa_world_to_canvas(result, world, worldPoint(place));
  });
}
