import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { complete, type Completion, type Suggestion } from './complete';
import { canEvaluate, isUnfinished, withEntityNumbers } from './evaluate';
import { useConsole } from './session';

const MOST_ROWS = 8;

/** `chosen` tells that the arrows were used, after which Enter takes the suggestion instead of running the line. */
type Menu = Completion & { readonly at: number; readonly chosen: boolean; readonly column: number };

function Suggestions({ menu, onTake }: { menu: Menu; onTake: (suggestion: Suggestion) => void }) {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.children[menu.at]?.scrollIntoView({ block: 'nearest' }), [menu]);
  return (
    <ul
      ref={list}
      id="console-menu"
      class="console-menu"
      role="listbox"
      aria-label="Suggestions"
      tabIndex={-1}
      style={{ '--column': menu.column }}
      onPointerDown={(event) => event.preventDefault()}
    >
      {menu.suggestions.map((each, at) => (
        <li
          key={each.text}
          id={`console-option-${at}`}
          role="option"
          aria-selected={at === menu.at}
          onClick={() => onTake(each)}
        >
          {each.text} <span class="dim">{each.detail}</span>
        </li>
      ))}
    </ul>
  );
}

export function Prompt() {
  const panel = usePanel();
  const { scope, history, draft, allowed, transcript, run } = useConsole();
  const field = useRef<HTMLTextAreaElement>(null);
  const [menu, setMenu] = useState<Menu | null>(null);

  function suggest({ value, selectionStart }: HTMLTextAreaElement): void {
    const before = value.slice(0, selectionStart);
    const found = complete(before, scope, panel.reader());
    const column = before.length - before.lastIndexOf('\n') - 1 - found.typed;
    setMenu(found.suggestions.length > 0 ? { ...found, at: 0, chosen: false, column } : null);
  }

  function replace(text: string, start: number, end: number): void {
    field.current?.setRangeText(text, start, end, 'end');
    draft.value = field.current?.value ?? '';
    setMenu(null);
  }

  function take(suggestion: Suggestion | undefined): void {
    const caret = field.current?.selectionStart ?? 0;
    if (menu && suggestion) replace(suggestion.text, caret - menu.typed, caret);
  }

  /** Each of these two returns whether it used the key. */
  function menuKey({ key, shiftKey }: KeyboardEvent, { suggestions, at, chosen }: Menu): boolean {
    const by = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? suggestions.length - 1 : null;
    if (by !== null) setMenu((open) => open && { ...open, at: (open.at + by) % suggestions.length, chosen: true });
    else if (!shiftKey && (key === 'Tab' || (key === 'Enter' && chosen))) take(suggestions[at]);
    else if (key === 'Escape') setMenu(null);
    else {
      if (/^(Arrow|Home|End|Page)/.test(key)) setMenu(null);
      return false;
    }
    return true;
  }

  function promptKey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent, input: HTMLTextAreaElement): boolean {
    const { value, selectionStart, selectionEnd } = input;
    if (key === 'Enter' && !shiftKey) {
      if (!ctrlKey && !metaKey && isUnfinished(withEntityNumbers(value))) return false;
      if (!value.trim() || !allowed.value) return true;
      replace('', 0, value.length);
      void run(value);
    } else if ((key === 'ArrowUp' || key === 'ArrowDown') && !shiftKey) {
      const beyond = key === 'ArrowUp' ? value.slice(0, selectionStart) : value.slice(selectionEnd);
      const recalled = beyond.includes('\n') ? null : history.move(key === 'ArrowUp' ? 1 : -1, value);
      if (recalled === null) return false;
      allowed.value ??= canEvaluate();
      replace(recalled, 0, value.length);
    } else if (ctrlKey && key === ' ') suggest(input);
    else if (ctrlKey && key === 'l') transcript.clear();
    else return false;
    return true;
  }

  return (
    <div class="console-prompt mono">
      {menu && <Suggestions menu={menu} onTake={take} />}
      {allowed.value === false && (
        <p class="console-refusal" role="alert">
          This page's content security policy forbids eval, so the prompt can't run code. The rest of the panel works,
          and so does the browser's own console.
        </p>
      )}
      <textarea
        ref={field}
        data-first-focus
        aria-label="Prompt"
        aria-autocomplete="list"
        aria-controls={menu ? 'console-menu' : undefined}
        aria-activedescendant={menu ? `console-option-${menu.at}` : undefined}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="send"
        rows={Math.min(MOST_ROWS, draft.value.split('\n').length)}
        value={draft.value}
        onBlur={() => setMenu(null)}
        onPointerDown={() => setMenu(null)}
        onInput={({ currentTarget }) => {
          draft.value = currentTarget.value;
          if ((allowed.value ??= canEvaluate())) suggest(currentTarget);
        }}
        onKeyDown={(event) => {
          if (event.isComposing) return;
          if ((menu && menuKey(event, menu)) || promptKey(event, event.currentTarget)) event.preventDefault();
        }}
      />
    </div>
  );
}
