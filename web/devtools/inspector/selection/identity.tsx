// What an entity is called, and where it is among the others.
import type { EntityInfo } from '../../../protocol/inspect-types';
import { formatEntity } from '../../../protocol/entity-text';
import { usePanel } from '../../ui/context';
import { EntityLink } from '../../ui/entity-link';
import { IconButton } from '../../ui/icon-button';
import { ValueEditor, ValueView } from '../../ui/values';
import { TextField } from '../../ui/values/text-field';

const CHILDREN_SHOWN = 12;

interface Props {
  readonly entity: EntityInfo;
  readonly path: string;
  readonly alive: boolean;
  readonly onEdited: () => void;
}

export function Identity({ entity, path, alive, onEdited }: Props) {
  const panel = usePanel();
  const { inspect } = panel.game;
  const { id, name, prefab, scene, parent, children } = entity;
  const load = panel
    .reader()
    .scenes()
    .find((each) => each.id === scene);
  const editable = alive && !panel.past.value;
  const isPair = panel.reader().description.components.some((each) => each.name === prefab && each.relation);
  const more = children.length - CHILDREN_SHOWN;
  return (
    <div class="selection-identity">
      <div class="selection-title">
        {editable ? (
          <TextField
            text={name ?? ''}
            label="Name"
            placeholder={`Unnamed ${prefab ?? 'entity'}`}
            onCommit={(text) => inspect.rename(id, text || null).then(onEdited)}
          />
        ) : alive ? (
          <b>{name ?? prefab}</b>
        ) : (
          <s>{name ?? prefab}</s>
        )}
        <span class="dim mono">{formatEntity(id)}</span>
        <IconButton
          icon="trash"
          label={children.length > 0 ? 'Destroy, with its children' : 'Destroy'}
          disabled={!editable}
          onClick={() => void panel.attempt(() => inspect.destroy(id))}
        />
      </div>
      <dl class="selection-place">
        {parent !== null && (
          <div class="selection-wide">
            <dt>Path</dt>
            <dd class="mono">{path}</dd>
          </div>
        )}
        <div>
          <dt>{isPair ? 'Relation' : 'Prefab'}</dt>
          <dd>{prefab ?? <span class="dim">none</span>}</dd>
        </div>
        <div>
          <dt>Scene</dt>
          <dd>{load?.name === null ? 'World' : `${load?.name ?? 'Unloaded'} ${scene}`}</dd>
        </div>
        {!isPair && (
          <div class="selection-parent">
            <dt>Parent</dt>
            <dd title={editable ? 'An id or a path, or null' : undefined}>
              {editable ? (
                <ValueEditor
                  kind="entity"
                  value={parent}
                  label="Parent"
                  onCommit={(to) => inspect.setParent(id, to as number | null).then(onEdited)}
                />
              ) : (
                <ValueView kind="entity" value={parent} />
              )}
            </dd>
          </div>
        )}
        {children.length > 0 && (
          <div class="selection-wide">
            <dt>Children</dt>
            <dd class="selection-children">
              {children.slice(0, CHILDREN_SHOWN).map((child) => (
                <EntityLink key={child} id={child} />
              ))}
              {more > 0 && <span class="dim">and {more.toLocaleString('en')} more</span>}
            </dd>
          </div>
        )}
      </dl>
    </div>
  );
}
