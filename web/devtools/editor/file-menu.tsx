// Choosing the file and the scene: in the toolbar, and on the page that shows while no file is open.
import { useRef, useState } from 'preact/hooks';
import { usePanel } from '../ui/context';
import { IconButton } from '../ui/icon-button';
import { openFromDisk, openNew, openShipped, openUnfinished, fileListOf } from './files';
import { NameField } from './name-field';
import { useEditor } from './use-editor';

/** No path in assets/ starts with a slash. */
const [OPEN, DISK, NEW] = ['/open', '/disk', '/new'];

function useDisk() {
  const panel = usePanel();
  const input = useRef<HTMLInputElement>(null);
  return {
    choose: () => input.current?.click(),
    element: (
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void panel.attempt(() => openFromDisk(panel, file));
          currentTarget.value = '';
        }}
      />
    ),
  };
}

/** The scene files that the game refuses, and why. */
export function Refusals() {
  return fileListOf(usePanel()).unshipped.value.map(
    (each) =>
      'problem' in each && (
        <div key={each.path} class="saving-notice" role="alert">
          <span>
            <b>{each.path}</b> can't be loaded. {each.problem}
          </span>
        </div>
      ),
  );
}

export function Welcome() {
  const panel = usePanel();
  const disk = useDisk();
  const paths = fileListOf(panel).paths.value;
  const unfinished = fileListOf(panel).unfinished.value;
  const { commands, scenes } = panel.game.inspect.description;
  const maps = [...new Set(scenes.flatMap(({ map }) => map ?? []))];
  if (!commands.some(({ name }) => name === 'stoaSceneLoad')) {
    return (
      <p class="empty">
        This game can't load scene files. In C, list <code>stoa_scene_files</code> under its <code>.bundles</code>. In
        TypeScript, save <code>{'{ "version": 1 }'}</code> as <code>assets/main.scene.json</code>, and declare it with{' '}
        <code>sceneFile('main', 'main.scene.json')</code>.
      </p>
    );
  }
  if (!paths) return <p class="empty">Reading the game's scene files…</p>;
  return (
    <div class="empty editor-welcome">
      <Refusals />
      {maps.length > 0 && (
        <p>
          Edit {maps.join(', ')} in Tiled or LDtk. The build makes scenes of those maps, so they can't be saved from
          here.
        </p>
      )}
      {paths.length > 0 && <p>Editing pauses the game, and puts the scene back as its file has it.</p>}
      {paths.length === 0 && fileListOf(panel).unshipped.value.length === 0 && (
        <p>This game has no scene file. A new one can place its prefabs beside what is there.</p>
      )}
      <div>
        {unfinished && !paths.includes(unfinished.path ?? '') && (
          <button class="editor-primary" onClick={() => void panel.attempt(() => openUnfinished(panel, unfinished))}>
            Resume {unfinished.name}
          </button>
        )}
        {paths.map((path) => (
          <button key={path} class="editor-primary" onClick={() => void panel.attempt(() => openShipped(panel, path))}>
            Edit {path}
          </button>
        ))}
        <button onClick={() => void panel.attempt(() => openNew(panel))}>New file</button>
        <button onClick={disk.choose}>Open from disk…</button>
      </div>
      {disk.element}
    </div>
  );
}

export function FileMenu() {
  const panel = usePanel();
  const { source, unsaved } = useEditor();
  const disk = useDisk();
  const paths = fileListOf(panel).paths.value ?? [];
  const { path = null, name } = source.value ?? {};
  const current = path !== null && paths.includes(path) ? path : OPEN;
  return (
    <>
      {unsaved.value && <span class="editor-unsaved" role="img" aria-label="Unsaved changes" title="Unsaved changes" />}
      <select
        class="editor-file"
        aria-label="File"
        value={current}
        onChange={({ currentTarget }) => {
          const choice = currentTarget.value;
          currentTarget.value = current;
          if (choice === DISK) disk.choose();
          else void panel.attempt(() => (choice === NEW ? openNew(panel) : openShipped(panel, choice)));
        }}
      >
        {current === OPEN && <option value={OPEN}>{name}</option>}
        {paths.map((each) => (
          <option key={each}>{each}</option>
        ))}
        <option value={DISK}>Open from disk…</option>
        <option value={NEW}>New file</option>
      </select>
      {disk.element}
    </>
  );
}

export function SceneMenu() {
  const { attempt } = usePanel();
  const { document, scene, playing, showScene, addScene } = useEditor();
  const [naming, setNaming] = useState(false);
  if (naming) {
    const onName = async (name: string) => (name ? addScene(name) : undefined);
    return <NameField label="Name of the new scene" name="" onName={onName} onDone={() => setNaming(false)} />;
  }
  return (
    <>
      <select
        class="editor-scene"
        aria-label="Scene"
        value={scene.value ?? ''}
        disabled={playing.value}
        onChange={({ currentTarget }) => void attempt(() => showScene(currentTarget.value))}
      >
        {Object.keys(document.value?.scenes ?? {}).map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <IconButton icon="plus" label="Add a scene" disabled={playing.value} onClick={() => setNaming(true)} />
    </>
  );
}
