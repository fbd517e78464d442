// An entity's components, and adding and removing them.
import type { EntityInfo, SystemInfo } from '../../../protocol/inspect-types';
import type { ComponentDescription } from '../../../protocol/description';
import { usePanel } from '../../ui/context';
import { IconButton } from '../../ui/icon-button';
import { Section } from '../../ui/section';
import { Column } from './column';

/** These follow from the transforms, and are seldom what a person is after. */
const DERIVED = ['WorldTransform', 'WorldTransform3D'];

interface Props {
  readonly entity: EntityInfo;
  readonly systems: readonly SystemInfo[];
  readonly alive: boolean;
  readonly onEdited: () => void;
}

function AddComponent({ entity }: { entity: EntityInfo }) {
  const { game, reader, attempt } = usePanel();
  const absent = reader().description.components.filter(
    ({ name, prefab }) => !prefab && !Object.hasOwn(entity.components, name),
  );
  if (absent.length === 0) return null;
  return (
    <form
      class="selection-footer"
      onSubmit={(event) => {
        event.preventDefault();
        const name = event.currentTarget.querySelector('select')?.value ?? '';
        void attempt(() => game.inspect.add(entity.id, name));
      }}
    >
      <select aria-label="Component to add">
        {absent.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <button>Add component</button>
    </form>
  );
}

export function Components({ entity, systems, alive, onEdited }: Props) {
  const { game, reader, attempt } = usePanel();
  const { components, columns } = reader().description;
  const rank = ({ name, prefab }: ComponentDescription) => (prefab ? -1 : Number(DERIVED.includes(name)));
  const own = components.filter(({ name }) => Object.hasOwn(entity.components, name)).sort((a, b) => rank(a) - rank(b));
  const open = own.every((component) => !component.prefab || component.open);

  const remover = (component: ComponentDescription) => {
    if (!alive || !open || component.prefab) return null;
    const needs = own.find((other) => !other.prefab && other.has.includes(components.indexOf(component)));
    return (
      <>
        {needs && <span class="dim">needed by {needs.name}</span>}
        <IconButton
          icon="close"
          label={`Remove ${component.name}`}
          disabled={needs !== undefined}
          onClick={() => void attempt(() => game.inspect.remove(entity.id, component.name))}
        />
      </>
    );
  };

  return (
    <>
      {own.map((component) => {
        const { name, prefab } = component;
        if (component.columns.length === 0) {
          return prefab ? null : (
            <div key={name} class="selection-tag">
              <b>{name}</b> <span class="badge">tag</span> <span class="selection-spacer" /> {remover(component)}
            </div>
          );
        }
        return (
          <Section key={name} title={name} collapsed={DERIVED.includes(name)} actions={remover(component)}>
            {component.columns
              .flatMap((index) => columns[index] ?? [])
              .map((column) => (
                <Column
                  key={column.name}
                  entity={entity}
                  component={name}
                  column={column}
                  systems={systems}
                  alive={alive}
                  onEdited={onEdited}
                />
              ))}
          </Section>
        );
      })}
      {alive && open && <AddComponent entity={entity} />}
      {alive && !open && !own[0]?.relation && (
        <p class="selection-footer dim">
          Components can't be added or removed, because {entity.prefab} is not declared with .open = true.
        </p>
      )}
    </>
  );
}
