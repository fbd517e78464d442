// Scenes and templates from scene files.
import { declareAsset, type Asset } from './assets';
import { entityWithId, type Entity } from './entity';
import { stoa_spawn_desc } from './native/abi';
import { allocate, c, scoped, text } from './native/memory';
import { attachBehaviours, writeSpawn, type SpawnOptions } from './parts';
import { sceneLoadOf, type SceneLoad } from './scene-load';
import type { Part } from './values';

/** Declares a file of scenes and templates: `sceneFile('level', 'level.scene.json')`. Its `firstScene` loads at the start. */
export function sceneFile(name: string, file: string): Asset {
  return declareAsset('scene', name, file, { declares: c.stoa_declared_stoa_scene_files.value });
}

/** Loads the scene of this name, from code or from a scene file. */
export function loadScene(name: string): SceneLoad {
  return scoped((at) => {
    const found = c.stoa_find_scene(at, text(name));
    return sceneLoadOf(found && c.stoa_load_scene(at, found, 0));
  });
}

/** Spawns a scene file's template, with its children. The rest is as for `world.spawn()`, with no prefab. */
export function spawnTemplate(name: string, ...parts: (Part | SpawnOptions)[]): Entity {
  return scoped((at) => {
    const desc = allocate(stoa_spawn_desc.size);
    const behaviours = writeSpawn(desc, parts);
    const root = c.stoa_spawn_from_template(at, text(name), desc);
    if (behaviours && root) attachBehaviours(root, parts);
    return entityWithId(Number(root));
  });
}
