// The Save button, and what saving and drafts have to say.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { usePanel } from '../../context';
import { useEditor } from '../use-editor';
import { draftsOf } from './drafts';
import { saverOf } from './saver';
import { download } from '../../download';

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
  const state = saver.state.value;
  if (state.step === 'naming') return <Naming />;
  if (!('path' in state)) return null;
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
  const drafts = draftsOf(panel);
  const [found, unsaved] = [drafts.found.value, useEditor().unsaved.value];
  if (unsaved && drafts.blocked.value) {
    return <Notice warning text="The browser keeps no draft, so a reload would lose unsaved work." />;
  }
  if (!found) return null;
  const { name } = found.opening;
  const discard = <button onClick={() => void panel.attempt(() => drafts.discard(found))}>Discard</button>;
  if (found.outcome === 'refused') {
    return (
      <Notice warning text={`Unsaved work no longer fits the game, and the next edit replaces it. ${found.reason}`}>
        <button onClick={() => download(name, found.json, 'application/json')}>Download</button>
        {discard}
      </Notice>
    );
  }
  const outdated = found.outcome === 'outdated';
  const text = outdated ? `Restored unsaved work, but ${name} has changed since.` : 'Restored unsaved work.';
  return unsaved ? (
    <Notice warning={outdated} text={text}>
      {discard}
      {!outdated && <button onClick={() => (drafts.found.value = null)}>Keep</button>}
    </Notice>
  ) : null;
}

export function Notices() {
  return (
    <>
      <DraftNotice />
      <SaveNotice />
    </>
  );
}
