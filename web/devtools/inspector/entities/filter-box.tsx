// The box that takes a filter or a search, with its suggestions.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { interpret } from './interpret';
import { useEntitiesState } from './state';
import { suggest, type Suggestion } from './suggest';

/** In a world this large a pass is felt, so it waits for a pause in the typing. */
const MANY_ENTITIES = 20_000;
const TYPING_PAUSE_MS = 200;

export const PROBLEM_ID = 'entities-problem';

const reveal = (option: Element | null) => option?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** Keeps `wanted` and `problem` in line with the panel's filter, whoever sets that. */
function useMeaning(text: string) {
  const panel = usePanel();
  const { wanted, problem } = useEntitiesState();
  const apply = () => {
    const meaning = interpret(panel.reader(), panel.filter.peek());
    problem.value = 'problem' in meaning ? meaning.problem : null;
    if ('wanted' in meaning && JSON.stringify(meaning.wanted) !== JSON.stringify(wanted.value)) {
      wanted.value = meaning.wanted;
    }
  };
  useLayoutEffect(() => {
    const timer = setTimeout(apply, panel.reader().count() > MANY_ENTITIES ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [text]);
  return apply;
}

/** `onLeave` is called for a down arrow that no suggestion takes. */
export function FilterBox({ onLeave }: { readonly onLeave: () => void }) {
  const panel = usePanel();
  const state = useEntitiesState();
  const input = useRef<HTMLInputElement>(null);
  const suggestions = state.suggestions.value;
  const [active, setActive] = useState(-1);
  const apply = useMeaning(panel.filter.value);
  const open = suggestions.length > 0;
  const invalid = !open && state.problem.value !== null;

  const offer = (list: Suggestion[]) => {
    state.suggestions.value = list;
    setActive(-1);
  };
  useLayoutEffect(() => () => offer([]), []);
  const accept = ({ text, caret }: Suggestion) => {
    if (input.current) input.current.value = text;
    input.current?.setSelectionRange(caret, caret);
    panel.filter.value = text;
    offer([]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    const chosen = suggestions[key === 'Tab' && !event.shiftKey ? Math.max(0, active) : active];
    if (event.isComposing) return;
    if (chosen && (key === 'Enter' || key === 'Tab')) accept(chosen);
    else if (open && key === 'ArrowDown') setActive((active + 1) % suggestions.length);
    else if (open && key === 'ArrowUp') setActive((active <= 0 ? suggestions.length : active) - 1);
    else if (open && (key === 'Escape' || key === 'Enter')) offer([]);
    else if (key === 'Escape' && panel.filter.value !== '') panel.filter.value = '';
    else if (key === 'ArrowDown') onLeave();
    else if (key === 'Enter') apply();
    else {
      if (open && ['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) offer([]);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <div class="entities-filter">
      <input
        ref={input}
        class="mono"
        role="combobox"
        aria-label="Filter or search entities"
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls="entities-suggestions"
        aria-activedescendant={active < 0 ? undefined : `entities-suggestion-${active}`}
        aria-invalid={invalid}
        aria-describedby={invalid ? PROBLEM_ID : undefined}
        placeholder="Name, id, or Orc !Dead Health.hp < 20"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={panel.filter.value}
        onInput={({ currentTarget: { value, selectionStart } }) => {
          panel.filter.value = value;
          offer(suggest(panel.reader().description, value, selectionStart ?? value.length));
        }}
        onKeyDown={onKeyDown}
        onClick={() => offer([])}
        onBlur={() => offer([])}
      />
      <div id="entities-suggestions" class="entities-suggestions" role="listbox" aria-label="Names" hidden={!open}>
        {suggestions.map((suggestion, index) => (
          <div
            key={suggestion.name}
            id={`entities-suggestion-${index}`}
            role="option"
            ref={index === active ? reveal : undefined}
            aria-selected={index === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => accept(suggestion)}
          >
            <span class="mono">{suggestion.name}</span> <span class="dim">{suggestion.detail}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
