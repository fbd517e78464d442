// The operations on a scene. Each makes the next scene from the last, and hands it to `commit`.
import type * as THREE from 'three';
import { localPose3D, poseNearest, worldMatrix } from '../../space/matrices';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import type { Scene, SceneFile, SceneNode, Stored } from '../../../runtime/scenes/document';
import { toStored } from '../../../runtime/scenes/stored';
import type { Change, Editor, NodeKey } from '../types';
import { IDENTITY } from '../../ui/poses';
import { inherited, kindOfField } from './fields';
import { childrenOf, editNodes, insert, keyed, keyOfNode, lineage, nameOf, namer } from './nodes';
import { own, placeIn, placesOf, put, topmost, withPart } from './nodes';
import { localPose, poseWithin, worldPose } from './poses';
import { relink, speller, type Target } from './references';
import type { Stage } from './stage';

export interface EditContext {
  readonly reader: SnapshotReader;
  readonly stage: Stage;
  /** In a 3D game. */
  readonly three: () => typeof THREE | undefined;
  /** Throws if nothing can be edited now. */
  readonly current: () => { readonly file: SceneFile; readonly scene: Scene };
  readonly commit: (
    label: string,
    scene: Scene,
    how?: { select?: NodeKey[]; merge?: string | undefined },
  ) => Promise<void>;
}

type Edits = Pick<
  Editor,
  | ('place' | 'set' | 'reset' | 'rename' | 'duplicate' | 'move' | 'delete' | 'setOption' | 'setSystemOption')
  | `${'add' | 'remove'}${'Component' | 'Behaviour' | 'System'}`
>;

function withValue(node: SceneNode, group: 'components' | 'behaviours', owner: string, name: string, value?: Stored) {
  return withPart(node, group, put(node[group], owner, put(own(node[group], owner), name, value)));
}

function split(path: string): [component: string, column: string] {
  const [component = '', column = ''] = path.split('.');
  return [component, column];
}

function refuseMade(nodes: readonly SceneNode[], verb: string): void {
  if (nodes.some(({ existing }) => existing !== undefined)) {
    throw new Error(`An entity that its parent's prefab or template makes can't be ${verb}`);
  }
}

export function createEdits({ reader, stage, three, current, commit }: EditContext): Edits {
  function targetOf(entity: number): Target {
    const key = stage.keyAt(entity);
    if (key !== null) return { key, below: [] };
    const { parent = null, name = null } = reader.summary(entity) ?? {};
    if (parent === null) throw new Error('A file can refer only to the entities of its own scene');
    const above = targetOf(parent);
    const isOnlyOne = name !== null && reader.named(name, { parent }).length === 1;
    return { ...above, below: [...above.below, isOnlyOne ? name : reader.query({ parent }).indexOf(entity)] };
  }

  /** Lets `edit` turn values into what the file holds, and adds the ids that their references need. */
  function storing(edit: (scene: Scene, stored: (kind: string, value: unknown) => Stored | undefined) => Scene): Scene {
    const { file, scene } = current();
    let links: ReturnType<typeof speller> | undefined;
    const spell = (entity: number) => (links ??= speller(file, scene)).spell(targetOf(entity));
    const edited = edit(scene, (kind, value) =>
      value === undefined ? undefined : toStored(reader.description, kind, value, spell),
    );
    return links?.finish(edited) ?? edited;
  }

  /** Leaves out the parts that `was` already has, so that the file says only what changed. */
  function withPose(
    node: SceneNode,
    pose: Record<string, number>,
    was: Record<string, number>,
    component = 'Transform',
  ): SceneNode {
    return Object.entries(pose).reduce((posed, [name, value]) => {
      if (Math.abs(value - (was[name] ?? NaN)) < 1e-6) return posed;
      const stored = toStored(reader.description, 'f32', value);
      return withValue(posed, 'components', component, name, stored);
    }, node);
  }

  const frameOf = (parent: NodeKey | null) => (parent === null ? IDENTITY : worldPose(reader, stage.entityOf(parent)));

  const intoSpaceOf = (space: typeof THREE, parent: NodeKey | null) =>
    worldMatrix(space, reader, parent === null ? null : stage.entityOf(parent)).invert();

  /** With the transform that keeps it where it is. */
  function reparented(node: SceneNode, entity: number | null, parent: NodeKey | null): SceneNode {
    const [flat, solid, space] = [localPose(reader, entity), localPose3D(reader, entity), three()];
    if (flat) node = withPose(node, poseWithin(frameOf(parent), worldPose(reader, entity)), flat);
    if (!solid || !space) return node;
    const within = intoSpaceOf(space, parent).multiply(worldMatrix(space, reader, entity));
    return withPose(node, poseNearest(space, within, solid), solid, 'Transform3D');
  }

  const toggle =
    (group: 'components' | 'behaviours', add: boolean) => async (keys: readonly NodeKey[], name: string) => {
      const edit = (node: SceneNode) =>
        withPart(node, group, put(node[group], name, add ? (own(node[group], name) ?? {}) : undefined));
      await commit(`${add ? 'Add' : 'Remove'} ${name}`, editNodes(current().scene, keys, edit));
    };
  const toggleSystem = (add: boolean) => async (name: string) => {
    const { scene } = current();
    const systems = put(scene.systems, name, add ? (own(scene.systems, name) ?? {}) : undefined);
    await commit(`${add ? 'Add' : 'Remove'} ${name}`, withPart(scene, 'systems', systems));
  };

  return {
    async place({ prefab, template, at, parent = null }) {
      if (at && parent !== null && stage.isBusy()) await stage.settled();
      const { file, scene } = current();
      const { description } = reader;
      let node: SceneNode = { ...(prefab !== undefined && { prefab }), ...(template !== undefined && { template }) };
      const isBare = prefab === undefined && template === undefined;
      const transform = at?.z === undefined ? 'Transform' : 'Transform3D';
      if (isBare && description.components.some(({ name }) => name === transform))
        node = { components: { [transform]: {} } };
      const isPlaced = at && (node.components ?? inherited(description, file, node).has(transform));
      const space = three();
      if (isPlaced && at.z !== undefined && space) {
        const { x, y, z } = new space.Vector3(at.x, at.y, at.z).applyMatrix4(intoSpaceOf(space, parent));
        node = withPose(node, { x, y, z }, {}, transform);
      } else if (isPlaced) {
        const { x, y } = poseWithin(frameOf(parent), { ...IDENTITY, x: at.x, y: at.y });
        node = withPose(node, { x, y }, {});
      }
      node = keyed(node);
      const edited = relink(description, file, scene, insert(scene, [node], parent));
      await commit(`Place ${template ?? prefab ?? 'an entity'}`, edited, { select: [keyOfNode(node)] });
      return keyOfNode(node);
    },

    async set(changes, label = `Set ${changes[0]?.path ?? ''}`, merge) {
      const byKey = new Map<NodeKey, Change[]>();
      for (const change of changes) if (!byKey.get(change.key)?.push(change)) byKey.set(change.key, [change]);
      const edited = storing((scene, stored) =>
        editNodes(scene, byKey.keys(), (node, key) =>
          (byKey.get(key) ?? []).reduce((changed, { path, value }) => {
            const [component, column] = split(path);
            const kind = kindOfField(reader.description, 'components', component, column);
            return withValue(changed, 'components', component, column, stored(kind, value));
          }, node),
        ),
      );
      await commit(label, edited, { merge });
    },

    async reset(keys, path) {
      const { file, scene } = current();
      const [component, column] = split(path);
      const edited = editNodes(scene, keys, (node, key) => {
        const values = own(node.components, component);
        if (own(values, column) === undefined) return node;
        const rest = put(values, column, undefined);
        // An empty entry stays if it is what gives the entity the component.
        const given = inherited(reader.description, file, node, reader.summary(stage.entityOf(key))?.prefab);
        const isIdle = Object.keys(rest).length === 0 && given.has(component);
        return withPart(node, 'components', put(node.components, component, isIdle ? undefined : rest));
      });
      await commit(`Reset ${path}`, edited);
    },

    addComponent: toggle('components', true),
    removeComponent: toggle('components', false),
    addBehaviour: toggle('behaviours', true),
    removeBehaviour: toggle('behaviours', false),
    addSystem: toggleSystem(true),
    removeSystem: toggleSystem(false),

    async setOption(keys, behaviour, option, values) {
      const byKey = new Map(keys.map((key, at) => [key, values[at]]));
      const kind = kindOfField(reader.description, 'behaviours', behaviour, option);
      const edited = storing((scene, stored) =>
        editNodes(scene, keys, (node, key) =>
          withValue(node, 'behaviours', behaviour, option, stored(kind, byKey.get(key))),
        ),
      );
      await commit(`${values.length === 0 ? 'Reset' : 'Set'} ${behaviour}.${option}`, edited);
    },

    async setSystemOption(system, option, value) {
      const kind = kindOfField(reader.description, 'systems', system, option);
      const edited = storing((scene, stored) => {
        const options = put(own(scene.systems, system), option, stored(kind, value));
        return withPart(scene, 'systems', put(scene.systems, system, options));
      });
      await commit(`${value === undefined ? 'Reset' : 'Set'} ${system}.${option}`, edited);
    },

    async rename(key, name) {
      const { file, scene } = current();
      refuseMade([placeIn(scene, key).node], 'renamed');
      const edited = editNodes(scene, [key], (node) =>
        withPart(node, 'name', name === '' ? undefined : (name ?? undefined)),
      );
      await commit('Rename', relink(reader.description, file, scene, edited));
    },

    async duplicate(keys) {
      const { file, scene } = current();
      const tops = topmost(placesOf(scene), keys);
      refuseMade(
        tops.map(({ node }) => node),
        'duplicated',
      );
      const originals = new Map<NodeKey, NodeKey>();
      const namers = new Map<NodeKey | null, (wanted: string) => string>();
      const select: NodeKey[] = [];
      const edited = editNodes(
        scene,
        tops.map(({ key }) => key),
        (node, key) => {
          const { parent } = placeIn(scene, key);
          const fresh =
            namers.get(parent) ??
            namer(
              childrenOf(scene, parent).map((each) => nameOf(file, each)),
              ' ',
            );
          namers.set(parent, fresh);
          const copy = keyed(node, (each, original) => {
            originals.set(keyOfNode(each), keyOfNode(original));
            return withPart(each, 'id', undefined);
          });
          select.push(keyOfNode(copy));
          const name = nameOf(file, node);
          return [node, name === undefined ? copy : { ...copy, name: fresh(name) }];
        },
      );
      await commit('Duplicate', relink(reader.description, file, scene, edited, originals), { select });
      return select;
    },

    async move(keys, parent, before = null) {
      if (stage.isBusy()) await stage.settled();
      const { file, scene } = current();
      const places = placesOf(scene);
      const tops = topmost(places, keys);
      const moved = new Set(tops.map(({ key }) => key));
      refuseMade(
        tops.map(({ node }) => node),
        'moved',
      );
      if (lineage(places, parent).some(({ key }) => moved.has(key)))
        throw new Error("An entity can't go inside itself");
      const nodes = tops.map(({ key, node, parent: from }) =>
        from === parent ? node : reparented(node, stage.entityOf(key), parent),
      );
      const siblings = childrenOf(scene, parent).map(keyOfNode);
      const next = before === null ? null : siblings.slice(siblings.indexOf(before)).find((key) => !moved.has(key));
      const edited = insert(
        editNodes(scene, moved, () => []),
        nodes,
        parent,
        next,
      );
      const label = tops.every((top) => top.parent === parent) ? 'Reorder' : 'Reparent';
      await commit(label, relink(reader.description, file, scene, edited));
    },

    async delete(keys) {
      const { file, scene } = current();
      await commit(
        'Delete',
        relink(
          reader.description,
          file,
          scene,
          editNodes(scene, keys, () => []),
        ),
        { select: [] },
      );
    },
  };
}
