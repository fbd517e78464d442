// The components and behaviours that the selected entities have in common.
import { useRef } from 'preact/hooks';
import { catalogueOf } from '../../../runtime/scenes/catalogue';
import { useLive, usePanel } from '../../ui/context';
import { fieldsOf, inherited } from '../model/fields';
import { own } from '../model/nodes';
import type { NodeKey } from '../types';
import { useEditor } from '../use-editor';
import { Field } from './field';
import { Adder, Card } from './parts';
import { scrub } from './scrub';

export function Entities({ keys }: { keys: readonly NodeKey[] }) {
  const panel = usePanel();
  const { inspect } = panel.game;
  const editor = useEditor();
  const file = editor.document.value ?? { version: 1 };
  const nodes = keys.flatMap((key) => editor.places.value.get(key)?.node ?? []);
  const read = useLive(
    () => {
      const attached = new Map(inspect.behaviours().map((each) => [`${each.entity} ${each.name}`, each]));
      return keys.flatMap((key) => {
        const entity = inspect.entity(editor.entityOf(key), { children: false });
        return entity ? [{ ...entity, behaviour: (name: string) => attached.get(`${entity.id} ${name}`) }] : [];
      });
    },
    [keys, editor.reloads.value],
    keys.length > 100 ? 1000 : 100,
  );
  // In the middle of a reload the old entities have gone and the new ones are not yet known, so the last values stay.
  const last = useRef(read);
  if (read.length === keys.length || editor.playing.value) last.current = read;
  const live = last.current;
  if (live.length !== keys.length) {
    return editor.playing.value ? (
      <p class="empty">The game has destroyed what is selected. Stop brings it back.</p>
    ) : null;
  }

  const { description } = inspect;
  const catalogue = catalogueOf(description);
  const all = [...catalogue.components.values()];
  const common = all.filter(({ name }) => live.every(({ components }) => Object.hasOwn(components, name)));
  // Long components, such as Sprite, would push a game's own out of sight.
  const rank = ({ name, prefab, columns }: (typeof all)[number]) =>
    name === 'Transform' || name === 'Transform3D' ? -2 : prefab ? -1 : columns.size;
  const isOpen = live.every(({ prefab }) => prefab === null || catalogue.prefabs.get(prefab)?.open);
  const isDerived = ({ name, columns }: (typeof all)[number]) =>
    columns.size > 0 && fieldsOf(description, 'components', name).length === 0;
  const isAdded = (name: string) =>
    nodes.every(
      (node, at) => own(node.components, name) && !inherited(description, file, node, live[at]?.prefab).has(name),
    ) && !common.some((other) => other.name !== name && other.brings.has(name));
  const behaviours = [...catalogue.behaviours.keys()];
  const optionsOf = (name: string) => live.map((entity) => entity.behaviour(name));
  const attached = behaviours.filter((name) => optionsOf(name).every(Boolean));

  return (
    <>
      {common
        .filter((component) => !isDerived(component) && !(component.prefab && component.columns.size === 0))
        .sort((a, b) => rank(a) - rank(b))
        .map(({ name: owner }) => (
          <Card
            key={owner}
            name={owner}
            onRemove={isOpen && isAdded(owner) ? () => editor.removeComponent(keys, owner) : undefined}
          >
            {fieldsOf(description, 'components', owner).map(({ name, kind }) => {
              const path = `${owner}.${name}`;
              const values = live.map(({ components }) => components[owner]?.[name]);
              return (
                <Field
                  key={`${name} ${keys[0]} ${keys.length}`}
                  {...{ owner, name, kind, values }}
                  overridden={nodes.some((node) => own(own(node.components, owner), name) !== undefined)}
                  onSet={(to, burst) =>
                    editor.set(
                      keys.map((key, at) => ({ key, path, value: to[at] })),
                      `Set ${path}`,
                      burst,
                    )
                  }
                  onReset={() => editor.reset(keys, path)}
                  onScrub={(event) => scrub(panel, event, path, keys, values as number[])}
                />
              );
            })}
          </Card>
        ))}
      {attached.map((owner) => (
        <Card
          key={`behaviour ${owner}`}
          name={owner}
          badge="behaviour"
          onRemove={
            nodes.some((node) => own(node.behaviours, owner)) ? () => editor.removeBehaviour(keys, owner) : undefined
          }
        >
          {fieldsOf(description, 'behaviours', owner).map(({ name, kind }) => (
            <Field
              key={`${name} ${keys[0]} ${keys.length}`}
              {...{ owner, name, kind }}
              values={optionsOf(owner).map((each) => (each?.options as Record<string, unknown>)[name])}
              overridden={nodes.some((node) => own(own(node.behaviours, owner), name) !== undefined)}
              onSet={(to) => editor.setOption(keys, owner, name, to)}
              onReset={() => editor.setOption(keys, owner, name, [])}
            />
          ))}
        </Card>
      ))}
      <div class="editor-adders">
        <Adder
          label="Add a component"
          names={all
            .filter((each) => isOpen && !each.prefab && !common.includes(each) && !isDerived(each))
            .map(({ name }) => name)}
          onAdd={(name) => editor.addComponent(keys, name)}
        />
        <Adder
          label="Add a behaviour"
          names={behaviours.filter((name) => !attached.includes(name))}
          onAdd={(name) => editor.addBehaviour(keys, name)}
        />
        {!isOpen && <p class="dim">A prefab takes more components only if it is declared with .open = true.</p>}
      </div>
    </>
  );
}
