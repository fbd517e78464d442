// The properties of the selection, or of the scene while nothing is selected.
import { usePanel } from '../../ui/context';
import { Icon } from '../../ui/icons';
import { TextField } from '../../ui/values/text-field';
import { EntityControl } from '../../ui/values/value-editor';
import { layersOf } from '../model/nodes';
import { titleOf } from '../outline/rows';
import { useEditor } from '../use-editor';
import { countedEntities } from '../../ui/numbers';
import { Entities } from './entities';
import { Reference } from './reference';
import { Systems } from './systems';

function Heading() {
  const { document, scene, places, selection, playing, rename, renameScene } = useEditor();
  const keys = selection.value;
  const place = keys.length === 1 ? places.value.get(keys[0] ?? 0) : undefined;
  if (!place || !document.value) {
    return (
      <>
        <Icon name="tree" />
        {keys.length > 0 || playing.value ? (
          <b>{keys.length > 0 ? countedEntities(keys.length) : scene.value}</b>
        ) : (
          <TextField text={scene.value ?? ''} label="Name of the scene" onCommit={(to) => renameScene(to.trim())} />
        )}
        <span class="dim">{keys.length > 0 ? 'what they have in common' : countedEntities(places.value.size)}</span>
      </>
    );
  }
  const { key, node } = place;
  const { name, sort } = titleOf(document.value, place);
  const sources = layersOf(document.value, node).flatMap((layer) => layer.template ?? layer.prefab ?? []);
  return (
    <>
      <Icon name={node.template !== undefined ? 'template' : node.prefab !== undefined ? 'prefab' : 'node'} />
      {playing.value || node.existing !== undefined ? (
        <b>{name ?? sort}</b>
      ) : (
        <TextField
          key={key}
          text={name ?? ''}
          label="Name"
          placeholder="No name"
          onCommit={(to) => rename(key, to.trim())}
        />
      )}
      {sources.length > 0 && <span class="badge">{sources.join(' › ')}</span>}
    </>
  );
}

function SceneOptions() {
  const { attempt } = usePanel();
  const { document, scene, playing, setFirstScene, deleteScene } = useEditor();
  const { scenes = {}, firstScene } = document.value ?? {};
  return (
    <div class="editor-adders">
      <label>
        <input
          type="checkbox"
          checked={firstScene === scene.value}
          disabled={playing.value}
          onChange={({ currentTarget }) => void attempt(() => setFirstScene(currentTarget.checked))}
        />{' '}
        Load at the start
      </label>
      <button
        type="button"
        disabled={playing.value || Object.keys(scenes).length < 2}
        onClick={() => void attempt(deleteScene)}
      >
        Remove the scene
      </button>
    </div>
  );
}

export function Properties() {
  const { selection, scene } = useEditor();
  return (
    <div class="editor-properties" role="group" aria-label="Properties">
      <div class="editor-heading">
        <Heading />
      </div>
      {selection.value.length === 0 && <SceneOptions />}
      <EntityControl.Provider value={Reference}>
        {selection.value.length > 0 ? <Entities keys={selection.value} /> : <Systems key={scene.value} />}
      </EntityControl.Provider>
    </div>
  );
}
