// The scene's pane: its menu, a search, and the tree of its nodes.
import { useState } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { IconButton } from '../../ui/icon-button';
import { SceneMenu } from '../file-menu';
import { NameField } from '../name-field';
import { useEditor } from '../use-editor';
import { Tree } from './tree';

export function Outline() {
  const { attempt } = usePanel();
  const editor = useEditor();
  const [search, setSearch] = useState('');
  const [naming, setNaming] = useState(false);
  const keys = editor.selection.value;
  const [top, another] = editor.topmost(keys);
  const disabled = editor.playing.value || keys.length === 0;
  return (
    <>
      <div class="toolbar editor-outline-bar">
        <SceneMenu />
        {naming && top !== undefined ? (
          <NameField
            label="Name of the new template"
            name={editor.places.value.get(top)?.node.name ?? ''}
            onName={async (name) => (name ? editor.makeTemplate(top, name) : undefined)}
            onDone={() => setNaming(false)}
          />
        ) : (
          <input
            type="search"
            placeholder="Search"
            aria-label="Search the scene"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
        <IconButton
          icon="template"
          label="Make a template"
          disabled={disabled || another !== undefined}
          onClick={() => setNaming(true)}
        />
        <IconButton
          icon="copy"
          label="Duplicate"
          disabled={disabled}
          onClick={() => void attempt(() => editor.duplicate(keys))}
        />
        <IconButton
          icon="trash"
          label="Delete"
          disabled={disabled}
          onClick={() => void attempt(() => editor.delete(keys))}
        />
      </div>
      <Tree search={search} />
    </>
  );
}
