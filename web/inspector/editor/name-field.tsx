import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly label: string;
  readonly name: string;
  /** Called once: with the text at Enter or on leaving the field, or with null at Escape. */
  readonly onDone: (name: string | null) => void;
}

/** A field that appears in the place of a name, with the focus. */
export function NameField({ label, name, onDone }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const ended = useRef(false);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);
  const end = (text: string | null) => {
    if (ended.current) return;
    ended.current = true;
    onDone(text?.trim() ?? null);
  };
  return (
    <input
      ref={field}
      class="editor-name-field"
      aria-label={label}
      defaultValue={name}
      spellcheck={false}
      onBlur={({ currentTarget }) => end(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        event.preventDefault();
        end(event.key === 'Enter' ? event.currentTarget.value : null);
      }}
    />
  );
}
