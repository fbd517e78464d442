// One row of the properties: a column or an option, of one entity or of several.
import { useRef } from 'preact/hooks';
import { usePanel } from '../../context';
import { IconButton } from '../../ui/icon-button';
import { kindOf, ValueEditor, ValueView } from '../../values';
import { isSame } from '../model/fields';
import { useEditor } from '../use-editor';

interface Props {
  readonly owner: string;
  readonly name: string;
  readonly kind: string;
  /** One for each entity. */
  readonly values: readonly unknown[];
  /** Whether the file gives it a value. */
  readonly overridden: boolean;
  /** Edits with the same `burst` came in quick succession, as from a colour picker or a held key. */
  readonly onSet: (value: unknown, burst: string) => Promise<void>;
  readonly onReset: () => Promise<void>;
  readonly onScrub?: ((event: PointerEvent) => void) | undefined;
}

const BURST_MS = 400;
/** These start a line, so that their other halves are beside them. */
const FIRST_OF_PAIR = /(^|_)(x|width)$/;

export function Field({ owner, name, kind, values, overridden, onSet, onReset, onScrub }: Props) {
  const { attempt, reader } = usePanel();
  const playing = useEditor().playing.value;
  const burst = useRef({ began: 0, last: -Infinity }).current;
  const path = `${owner}.${name}`;
  const [value] = values;
  const mixed = values.some((other) => !isSame(value, other));
  const { form } = kindOf(reader().description, kind);
  const scrubs = onScrub && form === 'float' && !playing;
  const onCommit = (to: unknown) => {
    const now = performance.now();
    if (now - burst.last > BURST_MS) burst.began = now;
    burst.last = now;
    return onSet(to, `${path} ${burst.began}`);
  };
  return (
    <div class="editor-field" data-overridden={overridden} data-leads={FIRST_OF_PAIR.test(name)}>
      <span
        class="editor-label"
        title={`${name}: ${kind}`}
        data-scrubs={scrubs}
        onPointerDown={scrubs ? onScrub : undefined}
      >
        {name}
        {mixed && ['struct', 'array', 'nullable'].includes(form) && <span class="dim"> (mixed)</span>}
      </span>
      {!playing ? (
        <ValueEditor kind={kind} value={value} mixed={mixed} label={path} onCommit={onCommit} />
      ) : mixed ? (
        <span class="value dim">mixed</span>
      ) : (
        <ValueView kind={kind} value={value} />
      )}
      {overridden && !playing && (
        <IconButton icon="undo" label={`Reset ${path}`} onClick={() => void attempt(onReset)} />
      )}
    </div>
  );
}
