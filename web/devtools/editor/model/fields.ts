// What the game's description says of components, behaviours and systems, as the editor needs it.
import { catalogueOf, type Member } from '../../../runtime/scenes/catalogue';
import type { SceneFile, SceneNode } from '../../../runtime/scenes/document';
import { storedMembers } from '../../../runtime/scenes/stored';
import { kindOf, type Description } from '../../ui/values/kinds';
import { layersOf } from './nodes';

export type Group = 'components' | 'behaviours' | 'systems';

function membersOf(description: Description, group: Group, owner: string) {
  const catalogue = catalogueOf(description);
  return group === 'components' ? catalogue.components.get(owner)?.columns : catalogue[group].get(owner);
}

/** The columns or options that a file can hold. */
export function fieldsOf(description: Description, group: Group, owner: string): Member[] {
  return storedMembers(description, membersOf(description, group, owner) ?? new Map());
}

export function kindOfField(description: Description, group: Group, owner: string, name: string): string {
  const field = membersOf(description, group, owner)?.get(name);
  if (!field) throw new Error(`${owner} has no field "${name}"`);
  return field.kind;
}

export function holdsEntities(description: Description, kindName: string | undefined): boolean {
  const { form, element, fields = [] } = kindOf(description, kindName);
  if (form === 'nullable' || form === 'array') return holdsEntities(description, element);
  return form === 'entity' || (form === 'struct' && fields.some(({ kind }) => holdsEntities(description, kind)));
}

/** The components that the node's prefab and templates give it. `made` is the prefab of an `existing` node's entity. */
export function inherited(description: Description, file: SceneFile, node: SceneNode, made?: string | null) {
  const layers = layersOf(file, node);
  const listed = layers.slice(1).flatMap(({ components = {} }) => Object.keys(components));
  const names = [...listed, layers.at(-1)?.prefab ?? made ?? ''];
  return new Set(names.flatMap((name) => [...(catalogueOf(description).components.get(name)?.brings ?? [])]));
}
