// Scenes: each is declared once, in code or in a scene file, and loaded any number of times.
import { claim, claimAll, declare, INFO, infoOf, type Declaration } from './declarations';
import { encoded } from './fields';
import { Hooks, type SceneHook } from './hooks';
import { stoa_scene } from './native/abi';
import { checkOptions } from './native/errors';
import { c, running, scoped } from './native/memory';
import { newStruct } from './native/structs';
import { sceneLoadOf, type SceneLoad } from './scene-load';
import type { AnyComponent, AnyState, Input } from './values';

/** What a scene has. */
export interface SceneOptions<Own extends AnyState> {
  /** Those that only it uses, whose assets are then held only while it is loaded. */
  readonly prefabs?: readonly AnyComponent[];
  /** Held while it is loaded. */
  readonly assets?: readonly Declaration<'asset'>[];
  /** Run for each load, on its entities. */
  readonly systems?: readonly Declaration<'system'>[];
  /** A state that each load has a copy of. */
  readonly state?: Own;
  /** Spawns its first entities, once its assets are in. */
  readonly onMount?: SceneHook;
  /** Runs while they are still alive. */
  readonly onUnmount?: SceneHook;
}

/** A scene. */
export interface Scene<Own extends AnyState = AnyState> extends Declaration<'scene'> {
  /** Loads it, with the first values of its state. It mounts now, or else once its assets are in. */
  load(state?: Input<Omit<Own, typeof INFO>>): SceneLoad;
  /** Holds its assets, so that it can mount at once later, or with false lets them go. */
  preload(hold?: boolean): void;
  /** The share of its assets that are in, from 0 to 1. Logic that reads it depends on the network's timing. */
  readonly progress: number;
}

/** Declares a scene: `scene('Cave', { prefabs: [Orc], onMount: fillCave })`. */
export function scene<Own extends AnyState>(name: string, options: SceneOptions<Own> = {}): Scene<Own> {
  checkOptions(name, options, SCENE_OPTIONS);
  return declareScene(name, options);
}

export const SCENE_OPTIONS = 'prefabs assets systems state onMount onUnmount';

export function declareScene<Own extends AnyState>(
  name: string,
  options: SceneOptions<Own>,
  more?: () => Partial<stoa_scene>,
): Scene<Own> {
  const info = declare('scene', name, (title) => {
    const hooks = new Hooks(name);
    return newStruct(stoa_scene, {
      ...more?.(),
      name: title,
      prefabs: claimAll(options.prefabs, 'prefab'),
      assets: claimAll(options.assets, 'asset'),
      systems: claimAll(options.systems, 'system'),
      state: claim(options.state, 'state'),
      on_mount: hooks.scene(options.onMount),
      on_unmount: hooks.scene(options.onUnmount),
      user: hooks.user,
    });
  });
  const codec = options.state && infoOf(options.state, 'state').codec;
  return {
    [INFO]: info,
    load: (state) =>
      sceneLoadOf(
        scoped((at) => c.stoa_load_scene(at, info.address, codec && state ? encoded(codec, state, name) : 0)),
      ),
    preload: (hold = true) => c.stoa_preload_scene(running(), info.address, Number(hold)),
    get progress() {
      return c.stoa_scene_progress(running(), info.address);
    },
  };
}
