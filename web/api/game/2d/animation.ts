// Timelines: constant tracks of keys over columns. An entity holds only which timeline it plays, and from when.
import { engineComponent } from '../components';
import { declare, INFO, infoOf, type Declaration } from '../declarations';
import { handleOf, type Entity } from '../entity';
import { engineEvent } from '../events';
import { encoded } from '../fields';
import { afterDeclaring } from '../game';
import { EASINGS, stoa_animate_desc, stoa_keyframe, stoa_timeline, stoa_track } from '../native/abi';
import type * as Engine from '../native/engine';
import { checkOptions, indexOf } from '../native/errors';
import { c, data, getU32, running, scoped, text } from '../native/memory';
import { newStruct, newStructs } from '../native/structs';
import type { AnyComponent, Column, ColumnInfo, Input } from '../values';
import { Sprite } from './sprites';

/** How a value travels to a key from the one before. 'in' starts slowly, and 'out' ends slowly. */
export type Easing = (typeof EASINGS)[number];

/** Plays a timeline on its entity. With `instance()`, an entity can play several at once. */
export const Animator = /* @__PURE__ */ engineComponent<Engine.Animator>('Animator');

/** Is sent to an entity in the step after its timeline finished. */
export const TimelineFinished = /* @__PURE__ */ engineEvent<Engine.TimelineFinished>('TimelineFinished');

/** The keys of one column. */
export interface Track {
  /** @internal */
  readonly members: stoa_track;
  /** The name of the column. */
  readonly column: string;
}

/** What any timeline may have. */
export interface TimelineOptions {
  /** What it does at its end. By default 'once', which leaves its last values. */
  readonly repeat?: 'once' | 'loop' | 'pingPong';
  /** In seconds. By default, up to the last key or the end of the clip. */
  readonly duration?: number;
  /** Drives this instance's columns, in place of its component's. */
  readonly instance?: AnyComponent;
  /** Columns that it drives. */
  readonly tracks?: readonly Track[];
}

/** Which frames a clip shows: `count` from `first` on, or else an atlas's Aseprite tag or TexturePacker animation. */
export type ClipOptions = TimelineOptions &
  (
    | { readonly first?: number; readonly count: number; readonly fps: number }
    | { readonly atlas: Declaration<'asset'>; readonly tag: string; readonly fps?: number }
  );

/** How to play a timeline. */
export interface AnimateOptions {
  /** By default 1. Below zero, it runs backwards from the end. */
  readonly speed?: number;
  /** Seconds of the timeline to leave out. Below zero, to wait. */
  readonly skip?: number;
  /** Changes nothing if the animator has this timeline already. */
  readonly keep?: boolean;
  /** An instance of Animator. By default, Animator itself. */
  readonly animator?: AnyComponent;
}

/** A timeline. */
export interface Timeline extends Declaration<'timeline'> {
  /** What `Animator.timeline` and TimelineFinished call it. */
  readonly name: string;
  /** Starts it now, in place of the one that was playing. The entity gets the animator if it lacks it. */
  play(entity: Entity, options?: AnimateOptions): void;
  /** What it gives a column so many seconds after its start, or NaN. */
  sample(column: Column, seconds: number): number;
}

const easingOf = (easing: Easing) => indexOf('An easing', EASINGS, easing);
const componentOrNone = (component: AnyComponent | undefined) =>
  component ? infoOf(component, 'component').address : 0;

/** How far an easing has come at `t`, which is kept between 0 and 1. */
export function ease(easing: Easing, t: number): number {
  return c.stoa_ease(easingOf(easing), t);
}

/** A colour, a bool or a name is kept as the number that its column has. */
function keyValue({ codec, name }: ColumnInfo, value: unknown): number {
  if (typeof value === 'number') return value;
  const cell = encoded(codec, value, name);
  return codec.size === 4 ? getU32(cell) : data.getUint16(cell, true);
}

/** A column and its keys, in order of time: `track(Transform.y, [0, 0], [0.5, 20, 'outQuad'])`. */
export function track<Value>(
  column: Column<Value>,
  ...keys: (readonly [seconds: number, value: Input<NoInfer<Value>>, easing?: Easing])[]
): Track {
  const info = infoOf(column, 'column');
  const frames = keys.map(([time, value, easing = 'linear']) => ({
    time,
    value: keyValue(info, value),
    easing: easingOf(easing),
  }));
  return {
    column: info.name,
    members: { column: info.address, keys: newStructs(stoa_keyframe, frames), key_count: keys.length },
  };
}

const OPTIONS = 'repeat duration instance tracks';

function declareTimeline(name: string, options: TimelineOptions, more: object): Timeline {
  const { tracks, repeat = 'once', duration } = options;
  const info = declare('timeline', name, (title) =>
    newStruct(stoa_timeline, {
      ...more,
      name: title,
      tracks:
        tracks &&
        newStructs(
          stoa_track,
          tracks.map(({ members }) => members),
        ),
      repeat: indexOf('`repeat`', ['once', 'loop', 'pingPong'], repeat),
      duration,
      instance: componentOrNone(options.instance),
    }),
  );
  // So that a scene file or a save can name one that no code has played.
  afterDeclaring.push(() => c.stoa_timeline_id_of(running(), info.address));
  return {
    [INFO]: info,
    name,
    play(entity, given = {}) {
      checkOptions('A timeline', given, 'speed skip keep animator');
      const { speed, skip, keep, animator } = given;
      const desc = { speed, skip, keep, timeline: info.address, animator: componentOrNone(animator) };
      scoped((world) => c.stoa_animate_entity(world, handleOf(entity), newStruct(stoa_animate_desc, desc)));
    },
    sample: (column, seconds) => c.stoa_sample_column(info.address, infoOf(column, 'column').address, seconds),
  };
}

/** Declares a timeline: `timeline('bob', { repeat: 'pingPong', tracks: [track(Transform.y, [0, 0], [0.5, 20])] })`. */
export function timeline(name: string, options: TimelineOptions): Timeline {
  checkOptions(name, options, OPTIONS);
  return declareTimeline(name, options, {});
}

/** Declares a timeline that shows frames of a sprite's sheet: `clip('walk', { first: 4, count: 6, fps: 12 })`. */
export function clip(name: string, options: ClipOptions): Timeline {
  checkOptions(name, options, `${OPTIONS} first count fps atlas tag`);
  const frames = { ...options, column: Sprite.frame[INFO].address };
  if (!('atlas' in options)) return declareTimeline(name, options, { clip: frames });
  return declareTimeline(name, options, {
    clip: frames,
    atlas: infoOf(options.atlas, 'asset').address,
    tag: text(options.tag),
    sample_atlas: getU32(c.stoa_script_sample_atlas.value),
  });
}

/** Changes an animator's speed without a jump. Zero pauses it. */
export function setAnimationSpeed(entity: Entity, speed: number, animator?: AnyComponent): void {
  c.stoa_set_animation_speed(running(), handleOf(entity), componentOrNone(animator), speed);
}
