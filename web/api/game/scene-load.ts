import { STOA_WORLD_SCENE } from '../../protocol/constants';
import { infoOf, type INFO } from './declarations';
import { stoa_scene } from './native/abi';
import { c, running, textAt } from './native/memory';
import { readMember } from './native/structs';
import type { AnyState } from './values';
import { plainPlace, viewOf } from './views';

/** One load of a scene. There is one object for each, so `===` compares them. */
export class SceneLoad {
  /** A number that no other load has had, for a `u32` column or state. `world.sceneLoad()` takes it. */
  readonly id: number;

  /** @internal */
  constructor(id: number) {
    this.id = id;
  }

  /** The name of the scene that it was loaded from, or "" for the world's own. */
  get name(): string {
    const scene = this.id === STOA_WORLD_SCENE ? 0 : c.stoa_scene_declaration(running(), this.id);
    return scene ? textAt(readMember(stoa_scene, scene, 'name')) : '';
  }

  /** Whether it has not been unloaded. */
  get loaded(): boolean {
    return c.stoa_scene_loaded(running(), this.id) !== 0;
  }

  /** Whether it is loaded, and no longer waits for its assets. */
  get mounted(): boolean {
    return c.stoa_scene_mounted(running(), this.id) !== 0;
  }

  /** While it is paused, its time, systems, behaviours, sequences, timelines and bodies wait. It is still drawn. */
  get paused(): boolean {
    return c.stoa_scene_paused(running(), this.id) !== 0;
  }

  set paused(paused: boolean) {
    c.stoa_pause_scene(running(), this.id, Number(paused));
  }

  /** Its own clock, in seconds: the world's, less the time that it has spent paused. */
  get time(): number {
    return c.stoa_scene_time(running(), this.id);
  }

  /** This load's copy of a state that its scene, or one of that scene's systems, owns. */
  state<Of extends AnyState>(state: Of): Omit<Of, typeof INFO> {
    const { codec, address } = infoOf(state, 'state');
    return viewOf(
      codec,
      plainPlace(() => c.stoa_state_in(running(), address, this.id)),
    ) as Of;
  }

  /** Destroys its entities, and ends its systems and sequences. */
  unload(): void {
    c.stoa_unload_scene(running(), this.id);
  }
}

const loads = new Map<number, SceneLoad>();
let pruneAt = 64;

export function sceneLoadOf(id: number): SceneLoad {
  let load = loads.get(id);
  if (load) return load;
  if (loads.size >= pruneAt) {
    for (const old of loads.values()) if (!old.loaded) loads.delete(old.id);
    pruneAt = 2 * loads.size + 64;
  }
  loads.set(id, (load = new SceneLoad(id)));
  return load;
}
