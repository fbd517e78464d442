// The entry of stoa-engine/game.
export { atlas, font, image, type Asset, type ImageOptions, type Picture } from './assets';
export * from './batches';
export { behaviour, type Actor, type BehaviourOptions } from './behaviours';
export { bundle, type Bundle, type BundleOptions } from './bundles';
export * from './changes';
export type { Chunk, ChunkBasics, Terms } from './chunks';
export { component, instance, prefab, type ComponentOptions, type PrefabOptions } from './components';
export type { Attached, Entity } from './entity';
export { event, on, type Event, type Heard, type HeardBy } from './events';
export { game, type GameDeclaration, type GameOptions, type Rename } from './game';
export { scratch } from './guards/watch';
export type { EntityHook, SceneHook, WorldHook } from './hooks';
export { action, canvasSize, steering, zooming, type Action, type ActionOptions, type Control } from './input';
export * from './kinds';
export { channel, command, type Channel, type Command, type CommandOptions } from './messages';
export { clamp, lerp, wrapAngle } from './numbers';
export type { SpawnOptions } from './parts';
export { query, type QueryOptions } from './queries';
export * from './relations';
export * from './saves';
export type { SceneLoad } from './scene-load';
export * from './scene-files';
export { scene, type Scene, type SceneOptions } from './scenes';
export { sequence, type Late, type Sequence, type SequenceCall, type Steps } from './sequences';
export { state } from './states';
export { external, pass, system, task, type Pass, type Phase, type System, type SystemOptions } from './systems';
export { optional, pending, read, target, update, type Term } from './terms';
export type {
  Behaviour,
  Column,
  Component,
  Field,
  Fields,
  Inputs,
  Part,
  Point,
  Selection,
  State,
  ValueOf,
  Values,
} from './values';
export { world, type ColumnValues, type World } from './world';
