// CodeMirror, for one TypeScript file.
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, Prec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, type DecorationSet } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import type { Problem } from './messages';
import { theme } from './theme';
import { complete, tooltips } from './typing/client';

const setFaultyLines = StateEffect.define<DecorationSet>();
const faultyLine = Decoration.line({ class: 'faulty' });
const faultyLines = StateField.define({
  create: () => Decoration.none,
  update: (lines, { effects, changes }) =>
    effects.find((effect): effect is StateEffect<DecorationSet> => effect.is(setFaultyLines))?.value ??
    lines.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly #view: EditorView;
  readonly #extensions;

  /** `onEdit` hears the visitor's changes. `shortcuts` are by CodeMirror's names for keys. */
  constructor(parent: HTMLElement, onEdit: (code: string) => void, shortcuts: Record<string, () => void>) {
    const bindings = Object.entries(shortcuts).map(([key, act]) => ({ key, run: () => (act(), true) }));
    this.#extensions = [
      Prec.high(keymap.of(bindings)),
      basicSetup,
      keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
      javascript({ typescript: true }),
      autocompletion({ override: [complete] }),
      tooltips,
      theme,
      faultyLines,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Code', 'aria-describedby': 'editor-keys' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.code)),
    ];
    this.#view = new EditorView({ parent });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows other code, with a history of its own. */
  open(code: string): void {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  mark(problems: readonly Problem[]): void {
    const { length } = this.#view.state.doc;
    const diagnostics = problems.flatMap(({ line, message, span }): Diagnostic[] => {
      if (span) return span.to > length ? [] : [{ ...span, message, severity: 'warning' }];
      return line ? [{ ...this.#span(line), message, severity: 'error' }] : [];
    });
    const faulty = problems.flatMap(({ line, span }) =>
      line && !span ? faultyLine.range(this.#span(line).start) : [],
    );
    const lines = Decoration.set(faulty, true);
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), { effects: setFaultyLines.of(lines) });
  }

  goTo(line: number): void {
    const { from } = this.#span(line);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    this.#view.focus();
  }

  /** A line's start, and its text without the indent. */
  #span(number: number) {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { start: from, from: to - text.trimStart().length, to };
  }
}
