// The hooks that many declarations have, as function pointers.
import { entityOf, type Entity } from './entity';
import { STOA_TAKES_ENTITY, STOA_TAKES_ONE, STOA_TAKES_WORLD } from './native/abi';
import { Callbacks } from './native/callbacks';
import { sceneLoadOf, type SceneLoad } from './scene-load';
import { world, type World } from './world';

/** Game code that is told about the world. */
export type WorldHook = (world: World) => unknown;
/** Game code that is told about an entity. */
export type EntityHook = (world: World, entity: Entity) => unknown;
/** Game code that is told about a load of a scene. */
export type SceneHook = (world: World, scene: SceneLoad) => unknown;

export class Hooks extends Callbacks {
  world(hook: WorldHook | undefined): number {
    return this.add(STOA_TAKES_WORLD, hook, (body) => body(world));
  }

  entity(hook: EntityHook | undefined): number {
    return this.add(STOA_TAKES_ENTITY, hook, (body, slot, generation) => body(world, entityOf(slot, generation)));
  }

  scene(hook: SceneHook | undefined): number {
    return this.add(STOA_TAKES_ONE, hook, (body, id) => body(world, sceneLoadOf(id)));
  }
}
