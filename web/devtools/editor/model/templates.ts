// Making a template of a node.
import type { SceneFile, SceneNode } from '../../../runtime/scenes/document';
import { isSame } from '../../ui/values/equal';
import type { Description } from '../../ui/values/kinds';
import type { NodeKey } from '../types';
import { editNodes, own, placeIn, put, withPart } from './nodes';
import { relink } from './references';

/** These stay with the node, since each use of the template has a place of its own. */
const PLACES = ['Transform', 'Transform3D'];
const AXES = ['x', 'y', 'z'];

function splitPlace({ components = {} }: SceneNode, isPlace: boolean): SceneNode['components'] {
  const parts = Object.entries(components).flatMap(([name, values]) => {
    const kept = Object.entries(values).filter(
      ([column]) => (PLACES.includes(name) && AXES.includes(column)) === isPlace,
    );
    return isPlace && kept.length === 0 ? [] : [[name, Object.fromEntries(kept)] as const];
  });
  return Object.fromEntries(parts);
}

export function withTemplate(
  description: Description,
  file: SceneFile,
  sceneName: string,
  key: NodeKey,
  name: string,
): SceneFile {
  const scene = own(file.scenes, sceneName) ?? {};
  const { node } = placeIn(scene, key);
  if (name === '') throw new Error('A template needs a name');
  if (own(file.templates, name)) throw new Error(`The file already has a template "${name}"`);
  if (node.existing !== undefined || node.spawned)
    throw new Error("An entity that a hook or its parent makes can't be a template");

  const template = withPart(withPart(node, 'name', undefined), 'components', splitPlace(node, false));
  const moved = ['prefab', 'relations', 'behaviours', 'children'] as const;
  const use = moved.reduce<SceneNode>((left, part) => withPart(left, part, undefined), { ...node, template: name });
  const edited = editNodes(scene, [key], () => withPart(use, 'components', splitPlace(node, true)));
  if (!isSame(relink(description, file, scene, edited), edited)) {
    throw new Error(
      'Another entity refers to one of its children, which would leave the scene. Clear that reference first',
    );
  }
  return { ...file, templates: put(file.templates, name, template), scenes: put(file.scenes, sceneName, edited) };
}
