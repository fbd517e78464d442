// The Save button, and what saving and drafts have to say.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { openUnfinished } from '../files';
import { namedFiles } from '../model/unshipped';
import { useEditor } from '../use-editor';
import { blocked } from './draft-store';
import { draftsOf } from './drafts';
import { saverOf } from './saver';
import { download } from '../../ui/download';

const EXTENSION = '.scene.json';

export function Save() {
  const panel = usePanel();
  const saver = saverOf(panel);
  const title = panel.saveUrl === null ? 'Download the file (Ctrl+S)' : 'Write the file in assets/ (Ctrl+S)';
  return (
    <button type="button" title={title} disabled={useEditor().document.value === null} onClick={() => saver.save()}>
      Save
    </button>
  );
}

function Notice({ warning, text, children }: { warning?: boolean; text: string; children?: ComponentChildren }) {
  return (
    <div class="saving-notice" role={warning ? 'alert' : 'status'}>
      <span>{text}</span>
      {children}
    </div>
  );
}

function Naming() {
  const saver = saverOf(usePanel());
  const name = useEditor().source.value?.name;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), []);
  return (
    <form
      class="saving-notice"
      onKeyDown={(event) => {
        if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 's') return;
        event.preventDefault();
        event.currentTarget.requestSubmit();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        const typed = field.current?.value.trim() ?? '';
        saver.save(typed.replace(/(\.scene)?(\.json)?$/, EXTENSION));
      }}
    >
      <label>
        Save in assets/ as <input ref={field} required spellcheck={false} defaultValue={name} />
      </label>
      <button>Create</button>
      <button type="button" onClick={saver.dismiss}>
        Cancel
      </button>
    </form>
  );
}

function SaveNotice() {
  const saver = saverOf(usePanel());
  const [state, unsaved] = [saver.state.value, useEditor().unsaved.value];
  if (state.step === 'naming') return <Naming />;
  if (state.step === 'saving')
    return (
      <div class="saving-slow">
        <Notice text="Saving…" />
      </div>
    );
  if (state.step === 'mistyped') return <Notice warning text="Not saved. What was just typed was refused." />;
  // An edit may have come while the file was on its way.
  if (!('path' in state) || (state.step === 'saved' && unsaved)) return null;
  if (!('reason' in state)) {
    return <Notice text={state.step === 'saved' ? `Saved assets/${state.path}.` : `Downloaded ${state.path}.`} />;
  }
  return (
    <Notice warning text={`Not saved. ${state.reason}`}>
      {state.step === 'conflict' && <button onClick={() => saver.save(state.path, true)}>Overwrite</button>}
      <button onClick={saver.download}>Download</button>
      <button onClick={saver.dismiss}>Cancel</button>
    </Notice>
  );
}

function DraftNotice() {
  const panel = usePanel();
  const editor = useEditor();
  const drafts = draftsOf(panel);
  const restored = drafts.restored.value;
  if (editor.unsaved.value && blocked.value) {
    return <Notice warning text="The browser keeps no draft, so a reload would lose unsaved work." />;
  }
  // Restoring is the last step until the next edit, so undoing it drops nothing else, and redo brings it back.
  if (restored?.document !== editor.document.value) return null;
  const { isOutdated } = restored;
  const but = isOutdated ? `, but ${editor.source.value?.name ?? ''} has changed since` : '';
  return (
    <Notice warning={isOutdated} text={`Restored unsaved work${but}.`}>
      <button onClick={() => void panel.attempt(() => editor.stop().then(editor.undo))}>Discard</button>
      {!isOutdated && <button onClick={() => (drafts.restored.value = null)}>Keep</button>}
    </Notice>
  );
}

function OtherDraftNotice() {
  const panel = usePanel();
  const drafts = draftsOf(panel);
  const [other, ...rest] = drafts.others.value;
  if (!other) return null;
  const { name, json, time, reason, key } = other;
  const when = time ? ` from ${new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}` : '';
  const later = <button onClick={() => (drafts.others.value = rest)}>Later</button>;
  if (reason === undefined) {
    return (
      <Notice text={`This file has other unsaved work${when}.`}>
        <button onClick={() => void panel.attempt(() => openUnfinished(panel, other, key))}>Switch to it</button>
        {later}
      </Notice>
    );
  }
  return (
    <Notice warning text={`Unsaved work${when} no longer fits the game. ${reason}`}>
      <button onClick={() => download(name, json, 'application/json')}>Download</button>
      <button onClick={() => confirm('Delete this unsaved work for good?') && drafts.discard(other)}>Delete</button>
      {later}
    </Notice>
  );
}

function UnnamedNotice() {
  const panel = usePanel();
  const path = useEditor().source.value?.path;
  if (!path || namedFiles(panel).includes(path)) return null;
  const [name, file] = [path.slice(0, -EXTENSION.length).replace(/\W|^(?=\d)/g, '_'), JSON.stringify(path)];
  const ways = `sceneFile("${name}", ${file}) in TypeScript, or in C STOA_SCENE_FILE(${name}, ${file}) under .assets`;
  return <Notice text={`The game loads this file once it names it: ${ways}.`} />;
}

export function Notices() {
  return (
    <>
      <UnnamedNotice />
      <DraftNotice />
      <OtherDraftNotice />
      <SaveNotice />
    </>
  );
}
