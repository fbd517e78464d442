// The Edit tab: a toolbar, the scene's outline, and the properties of the selection.
import { useLayoutEffect, useState } from 'preact/hooks';
import { every } from '../ui/clock';
import { usePanel } from '../ui/context';
import { IconButton } from '../ui/icon-button';
import { Icon } from '../ui/icons';
import { Split } from '../ui/split';
import { Palette } from './canvas/palette';
import { Tools } from './canvas/tools';
import { FileMenu, Refusals, Welcome } from './file-menu';
import { inheritFocus } from './focus';
import { onEditKey } from './keys';
import { Outline } from './outline/outline';
import { Properties } from './properties/properties';
import { Notices, Save } from './saving/save';
import { useEditor } from './use-editor';

/** A phone has room for one at a time. */
const PANES = ['Palette', 'Outline', 'Properties'];

function Toolbar() {
  const { attempt, canvas } = usePanel();
  const { playing, undoLabel, redoLabel, play, stop, undo, redo } = useEditor();
  const start = () => play().then(() => canvas?.focus({ preventScroll: true }));
  return (
    <div class="toolbar editor-toolbar">
      <button
        type="button"
        class="editor-primary editor-play"
        title={playing.value ? 'Return to the scene as it was edited' : 'Run the scene'}
        onClick={() => void attempt(playing.value ? stop : start)}
      >
        <Icon name={playing.value ? 'stop' : 'play'} />
        {playing.value ? 'Stop' : 'Play'}
      </button>
      <span class="editor-group">
        <IconButton
          icon="undo"
          label={undoLabel.value === null ? 'Undo' : `Undo: ${undoLabel.value}`}
          disabled={playing.value || undoLabel.value === null}
          onClick={() => void attempt(undo)}
        />
        <IconButton
          icon="redo"
          label={redoLabel.value === null ? 'Redo' : `Redo: ${redoLabel.value}`}
          disabled={playing.value || redoLabel.value === null}
          onClick={() => void attempt(redo)}
        />
      </span>
      <Tools />
      <span class="editor-spacer" />
      <FileMenu />
      <Save />
    </div>
  );
}

export function EditTab() {
  const panel = usePanel();
  const editor = useEditor();
  const [pane, setPane] = useState('Outline');
  useLayoutEffect(() => {
    panel.selection.value = null;
    editor.follow();
    return every(100, editor.follow);
  }, [panel, editor]);
  // While the scene plays, the game's canvas has the keys.
  useLayoutEffect(() => {
    const life = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      if (['enter', 's'].includes(event.key.toLowerCase())) onEditKey(panel, event);
      if (event.defaultPrevented) event.stopImmediatePropagation();
    };
    panel.canvas?.addEventListener('keydown', onKey, { capture: true, signal: life.signal });
    return () => life.abort();
  }, [panel]);
  if (editor.load.value === null) return <Welcome />;
  // While playing, the properties are read-only anyway, and show the past's values.
  if (panel.past.value && !editor.playing.value) {
    return <p class="empty">The past is read-only. Return to the present to edit the scene.</p>;
  }
  return (
    <div
      ref={inheritFocus}
      class="editor"
      data-pane={pane}
      data-playing={editor.playing.value}
      tabIndex={-1}
      onKeyDown={(event) => onEditKey(panel, event)}
    >
      <Toolbar />
      <Refusals />
      <Notices />
      <div class="editor-panes" role="group" aria-label="Pane">
        {PANES.map((each) => (
          <button key={each} type="button" aria-pressed={each === pane} onClick={() => setPane(each)}>
            {each}
          </button>
        ))}
      </div>
      <div class="editor-body">
        <Palette />
        <Split share={0.36} first={<Outline />} second={<Properties />} />
      </div>
    </div>
  );
}
