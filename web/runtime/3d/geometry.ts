// Where models are drawn, for inspect.pick() and inspect.outline().
import { Box3, Matrix4, Ray, Raycaster, Vector2, Vector3, type Camera } from 'three';
import type { SpaceGeometry } from '../../protocol/asset-metrics';
import { STOA_WORLD_SCENE } from '../../protocol/constants';
import type { Outline, Point, ViewInfo } from '../../protocol/geometry-types';
import { entityIn, locate, readCell, type Place } from '../../protocol/snapshot/entities';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import { contains } from '../geometry/views';
import { Cameras } from './cameras';
import { readList, type Batch, type View } from './list';
import type { Template, Templates } from './templates';

/** The columns of WorldTransform3D, by their places in a Matrix4. */
const ELEMENTS = Object.entries({
  xx: 0,
  xy: 1,
  xz: 2,
  yx: 4,
  yy: 5,
  yz: 6,
  zx: 8,
  zy: 9,
  zz: 10,
  x: 12,
  y: 13,
  z: 14,
});
/** A way along all the edges of a box, whose corners' bits are their sides. */
const EDGES = [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4, 0];

interface Seen {
  readonly view: View;
  readonly info: ViewInfo;
  readonly camera: Camera;
}

const has = (snapshot: Snapshot, chunk: number, path: string) =>
  snapshot.archetypeOf(chunk).columns.includes(snapshot.schema.column(path).index);

/** Gives a function that reads a row's matrix, into one that it keeps. */
function matricesOf(snapshot: Snapshot, chunk: number): (row: number) => Matrix4 {
  const matrix = new Matrix4();
  const pages = ELEMENTS.map(
    ([name, at]) => [snapshot.columnPage(chunk, snapshot.schema.column(`WorldTransform3D.${name}`).index), at] as const,
  );
  return (row) => {
    for (const [page, at] of pages) matrix.elements[at] = snapshot.heap.data.getFloat32(page + 4 * row, true);
    return matrix;
  };
}

function toCanvas({ info, camera }: Seen, inView: Vector3): Point {
  const { x, y } = inView.clone().applyMatrix4(camera.projectionMatrix);
  return { x: info.left + ((1 + x) / 2) * info.width, y: info.top + ((1 - y) / 2) * info.height };
}

export class Geometry implements SpaceGeometry {
  readonly #templates: Templates;
  readonly #boxes = new WeakMap<Template, Box3>();
  /** The canvas's, in CSS pixels. */
  size = { cssWidth: 0, cssHeight: 0 };

  constructor(templates: Templates) {
    this.#templates = templates;
  }

  pick(snapshot: Snapshot, x: number, y: number, tolerance: number): number[] {
    const seen = this.#views(snapshot).findLast(({ info }) => contains(info, x, y));
    if (!seen) return [];
    const { info, camera, view } = seen;
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(((x - info.left) / info.width) * 2 - 1, 1 - ((y - info.top) / info.height) * 2),
      camera,
    );
    const ray = new Ray().copy(caster.ray);
    const [inverse, point] = [new Matrix4(), new Vector3()];
    const hits: { id: number; near: boolean; distance: number }[] = [];
    for (const chunk of this.#chunks(snapshot, view)) {
      const matrixAt = matricesOf(snapshot, chunk);
      const templateAt = this.#templatesOf(snapshot, chunk, true);
      const animated = has(snapshot, chunk, 'ModelAnimator.time');
      for (let row = 0; row < snapshot.layouts.chunk.count(chunk); row++) {
        const [matrix, template] = [matrixAt(row), templateAt(row)];
        let met =
          template &&
          caster.ray.copy(ray).applyMatrix4(inverse.copy(matrix).invert()).intersectBox(this.#box(template), point);
        // A template is at rest, and so says little of where a moving model's triangles are.
        if (template && met && !animated) met = caster.intersectObject(template.root)[0]?.point;
        const distance = met?.applyMatrix4(matrix).distanceTo(ray.origin);
        const depth = -point.setFromMatrixPosition(matrix).applyMatrix4(camera.matrixWorldInverse).z;
        const at = distance === undefined && depth > view.near && toCanvas(seen, point);
        const near = at && Math.hypot(at.x - x, at.y - y) <= tolerance;
        if (!near && distance === undefined) continue;
        hits.push({ id: entityIn(snapshot, snapshot.entityPage(chunk), row), near, distance: distance ?? depth });
      }
    }
    return hits.sort((a, b) => a.distance - b.distance).map(({ id }) => id);
  }

  outline(snapshot: Snapshot, { chunk, row }: Place): Outline[] {
    return this.#views(snapshot).flatMap((seen) => {
      if (!this.#chunks(snapshot, seen.view).includes(chunk)) return [];
      const template = this.#templatesOf(snapshot, chunk, false)(row);
      const { min, max } = template ? this.#box(template) : { min: new Vector3(), max: new Vector3() };
      const matrix = matricesOf(snapshot, chunk)(row).premultiply(seen.camera.matrixWorldInverse);
      const path = EDGES.map((bits) =>
        new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z).applyMatrix4(matrix),
      );
      // Each edge is cut where it passes behind the camera.
      const limit = -seen.view.near;
      const kept = path.flatMap((to, index) => {
        const from = path[index - 1] ?? to;
        const cut = from.z < limit === to.z < limit ? [] : [from.clone().lerp(to, (limit - from.z) / (to.z - from.z))];
        return to.z < limit ? [...cut, to] : cut;
      });
      const corners = kept.map((corner) => toCanvas(seen, corner));
      const centre = new Vector3().setFromMatrixPosition(matrix);
      const origin = centre.z < limit ? toCanvas(seen, centre) : corners[0];
      return origin
        ? { view: seen.info, component: template ? 'Model' : 'Transform3D', shape: null, corners, origin }
        : [];
    });
  }

  boundsOf(snapshot: Snapshot, entity: number): Box3 | undefined {
    const place = locate(snapshot, entity);
    if (!place || !has(snapshot, place.chunk, 'Transform3D.x')) return undefined;
    const template = this.#templatesOf(snapshot, place.chunk, false)(place.row);
    return template ? this.#box(template).clone() : new Box3(new Vector3(), new Vector3());
  }

  #box(template: Template): Box3 {
    const box = this.#boxes.get(template) ?? new Box3().setFromObject(template.root, true);
    this.#boxes.set(template, box);
    return box;
  }

  #views(snapshot: Snapshot): Seen[] {
    const { cssWidth, cssHeight } = this.size;
    return (readList(snapshot)?.views ?? []).map((view) => {
      const { camera, scene, viewport } = view;
      const [width, height] = [viewport.width * cssWidth, viewport.height * cssHeight];
      const area = { left: viewport.left * cssWidth, top: (1 - viewport.bottom) * cssHeight - height, width, height };
      const info = { camera, scene, layers: 0xffff, overlay: false, ...area, x: 0, y: 0, rotation: 0, scale: 1 };
      return { view, info, camera: new Cameras().aim(view, width / height, 1) };
    });
  }

  #chunks(snapshot: Snapshot, { scene }: View): number[] {
    const shows = (own: number) => !scene || own === scene || own === STOA_WORLD_SCENE;
    return snapshot
      .items('chunk')
      .filter((chunk) => has(snapshot, chunk, 'Transform3D.x') && shows(snapshot.layouts.chunk.scene(chunk)));
  }

  #templatesOf(snapshot: Snapshot, chunk: number, onlyVisible: boolean): (row: number) => Template | undefined {
    if (!has(snapshot, chunk, 'Model.asset')) return () => undefined;
    const { schema, heap } = snapshot;
    const assets = snapshot.columnPage(chunk, schema.column('Model.asset').index);
    const [shapes, visible] = [schema.column('Model.shape'), schema.column('Model.visible')];
    return (row) => {
      const place = { id: 0, chunk, row };
      if (onlyVisible && !readCell(snapshot, place, visible)) return undefined;
      const asset = heap.data.getUint16(assets + 2 * row, true);
      const shape = asset ? 'box' : (readCell(snapshot, place, shapes) as Batch['shape']);
      return this.#templates.of({ asset, shape, texture: 0, coarseness: 0 });
    };
  }
}
