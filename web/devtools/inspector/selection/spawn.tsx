import { useState } from 'preact/hooks';
import type { SpawnOptions } from '../../../protocol/inspect-types';
import { useLive, usePanel } from '../../ui/context';

export function Spawn() {
  const panel = usePanel();
  const selected = panel.selection.value;
  const inPast = panel.past.value !== null;
  const [prefab, setPrefab] = useState('');
  const [chosenScene, setScene] = useState(0);
  const { components, scenes, parent } = useLive(
    (reader) => ({
      components: reader.description.components,
      scenes: reader.scenes(),
      parent: reader.summary(selected)?.id,
    }),
    [selected],
  );
  const scene = (scenes.find(({ id }) => id === chosenScene) ?? scenes[0])?.id ?? 0;
  const spawn = (place: SpawnOptions) =>
    void panel.attempt(async () => panel.reveal(await panel.game.inspect.spawn(prefab ? { ...place, prefab } : place)));

  return (
    <div class="toolbar selection-spawn">
      <select aria-label="Prefab to spawn" value={prefab} onChange={(event) => setPrefab(event.currentTarget.value)}>
        <option value="">No prefab</option>
        {components.map(
          ({ name, prefab: isPrefab, relation }) => isPrefab && !relation && <option key={name}>{name}</option>,
        )}
      </select>
      {scenes.length > 1 && (
        <select
          aria-label="Scene to spawn in"
          value={scene}
          onChange={(event) => setScene(Number(event.currentTarget.value))}
        >
          {scenes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name === null ? 'World' : `${name} ${id}`}
            </option>
          ))}
        </select>
      )}
      <button type="button" disabled={inPast} onClick={() => spawn({ scene })}>
        Spawn
      </button>
      <button type="button" disabled={inPast || parent === undefined} onClick={() => spawn({ parent: parent ?? null })}>
        Spawn child
      </button>
    </div>
  );
}
