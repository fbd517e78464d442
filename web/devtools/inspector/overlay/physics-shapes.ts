// A snapshot's colliders and joints as figures in the world. They follow the columns of stoa/physics.h.
import type { Point, ViewInfo } from '../../../protocol/geometry-types';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { viewShows } from '../../../protocol/view-scenes';
import { POSE_COLUMNS, transformPoint, type Pose } from '../../ui/poses';

export type ColliderState = 'static' | 'kinematic' | 'dynamic' | 'asleep' | 'trigger' | 'disabled';

/** Everything within `radius` of a point (a circle), of a line (a capsule), or of an outline. */
export interface ColliderShape {
  readonly entity: number;
  readonly state: ColliderState;
  readonly points: readonly Point[];
  readonly radius: number;
  readonly closed: boolean;
  readonly rotation: number;
}

export interface JointShape {
  readonly entity: number;
  /** The body's origin, its anchor, the other anchor or the target, and the other body's origin if there is one. */
  readonly points: readonly Point[];
}

const SIZES = ['width', 'height', 'radius', 'offset_x', 'offset_y', 'rotation', 'loop', 'trigger', 'enabled'] as const;

export function hasPhysics({ description }: SnapshotReader): boolean {
  return description.systems.some(({ name }) => name === 'stoa_simulate');
}

/** A component's name, and those of its instances. */
function namesOf({ description: { components } }: SnapshotReader, component: string): string[] {
  const index = components.findIndex(({ name }) => name === component);
  return components.filter((each, at) => at === index || each.instanceOf === index).map(({ name }) => name);
}

function bodyOf(reader: SnapshotReader, entity: number): number | null {
  let at: number | null = entity;
  while (at !== null && reader.value(at, 'RigidBody.type') === undefined) at = reader.summary(at)?.parent ?? null;
  return at;
}

function stateOf(reader: SnapshotReader, entity: number, enabled: boolean, trigger: boolean): ColliderState {
  const body = bodyOf(reader, entity);
  if (!enabled || reader.value(body, 'RigidBody.enabled') === false) return 'disabled';
  if (trigger) return 'trigger';
  const type = (reader.value(body, 'RigidBody.type') ?? 'static') as ColliderState;
  return type === 'dynamic' && !reader.value(body, 'RigidBody.awake') ? 'asleep' : type;
}

function outlineOf(shape: string, pose: Pose, size: Record<(typeof SIZES)[number], number>, text: () => string) {
  const [across, up] = [size.width / 2, size.height / 2];
  const [wide, tall] = [Math.abs(pose.scale_x), Math.abs(pose.scale_y)];
  if (shape === 'circle') return { points: [transformPoint(pose, 0, 0)], radius: size.radius * Math.max(wide, tall) };
  if (shape === 'capsule') {
    const radius = Math.min(across * wide, up * tall);
    const unscaled = { ...pose, scale_x: 1, scale_y: 1 };
    const end = (sign: number) =>
      transformPoint(unscaled, sign * (across * wide - radius), sign * (up * tall - radius));
    return { points: [end(-1), end(1)], radius };
  }
  const numbers =
    shape === 'box'
      ? [-across, -up, across, -up, across, up, -across, up]
      : (text().match(/[^\s,]+/g) ?? []).map(Number);
  const point = (_: unknown, i: number) => transformPoint(pose, numbers[2 * i] ?? 0, numbers[2 * i + 1] ?? 0);
  return { points: Array.from({ length: numbers.length >> 1 }, point), radius: 0 };
}

/** Whether a figure's bounds touch the circle around a view. One with a NaN does not. */
function isInView(view: ViewInfo, points: readonly Point[], radius: number): boolean {
  const reach = radius + Math.hypot(view.width, view.height) / view.scale / 2;
  return (['x', 'y'] as const).every((axis) => {
    const along = points.map((point) => point[axis] - view[axis]);
    return Math.min(...along) <= reach && Math.max(...along) >= -reach;
  });
}

/** A query for each instance of a component, in each scene that the view shows. */
function queriesOf(reader: SnapshotReader, view: ViewInfo, component: string) {
  const hasCamera = (scene: number) => reader.count({ all: ['Camera'], scene }) > 0;
  const scenes = reader.scenes().filter(({ id }) => viewShows(view, id, hasCamera));
  return namesOf(reader, component).flatMap((name) => scenes.map(({ id }) => ({ all: [name] as const, scene: id })));
}

export function collidersIn(reader: SnapshotReader, view: ViewInfo): ColliderShape[] {
  return queriesOf(reader, view, 'Collider').flatMap((query) => {
    const [component] = query.all;
    const rowsOf = <Field extends string>(owner: string, fields: readonly Field[]) => {
      const columns = fields.map((field) => reader.column(`${owner}.${field}`, query).values as ArrayLike<number>);
      return (row: number) =>
        Object.fromEntries(fields.map((field, at) => [field, columns[at]?.[row]])) as Record<Field, number>;
    };
    const [poseAt, sizeAt] = [rowsOf('WorldTransform', POSE_COLUMNS), rowsOf(component, SIZES)];
    const { entities, values: shapes } = reader.column(`${component}.shape`, query);

    return Array.from(entities).flatMap((entity, row) => {
      const [owner, size, shape] = [poseAt(row), sizeAt(row), (shapes as string[])[row] ?? ''];
      const rotation = owner.rotation + (owner.scale_x * owner.scale_y < 0 ? -size.rotation : size.rotation);
      const pose = { ...owner, ...transformPoint(owner, size.offset_x, size.offset_y), rotation };
      const text = () => reader.value(entity, `${component}.points`) as string;
      const { points, radius } = outlineOf(shape, pose, size, text);
      if (!(radius >= 0) || !isInView(view, points, radius)) return [];
      const state = stateOf(reader, entity, size.enabled === 1, size.trigger === 1);
      return { entity, state, points, radius, rotation, closed: shape !== 'chain' || size.loop === 1 };
    });
  });
}

export function jointsIn(reader: SnapshotReader, view: ViewInfo): JointShape[] {
  const poseOf = (body: number | null) =>
    reader.summary(body)
      ? (Object.fromEntries(
          POSE_COLUMNS.map((part) => [part, reader.value(body, `WorldTransform.${part}`)]),
        ) as never as Pose)
      : null;

  return queriesOf(reader, view, 'Joint').flatMap(({ all: [component], scene }) =>
    reader.query({ all: [component], scene, filter: `${component}.enabled` }).flatMap((entity) => {
      const read = (field: string) => reader.value(entity, `${component}.${field}`);
      const pointOf = (pose: Pose | null, field: string): Point => {
        const [x, y] = [read(`${field}_x`) as number, read(`${field}_y`) as number];
        return pose ? transformPoint(pose, x, y) : { x, y };
      };
      const type = read('type');
      const body = poseOf((read('body') as number | null) ?? bodyOf(reader, entity));
      const other = type === 'mouse' ? null : poseOf(read('other') as number | null);
      if (!body) return [];
      const anchor = pointOf(body, 'anchor');
      // Until the first step has fitted a joint, most types have no other anchor.
      const pinned = read('fit') && type !== 'distance' ? anchor : pointOf(other, 'other_anchor');
      const end = type === 'mouse' || type === 'motor' ? pointOf(other, 'target') : pinned;
      const points = [body, anchor, end, ...(other ? [other] : [])];
      return isInView(view, points, 0) ? { entity, points } : [];
    }),
  );
}
