// The errors of the editor's code, marked in it and listed under it.
import { byId, element } from '../dom';
import type { Editor } from './editor';
import type { Problem } from './messages';
import { checkTypes } from './typing/client';

const MOST = 5;

export class ProblemList {
  readonly #editor: Editor;
  #ofRun: Problem[] = [];
  /** These don't keep the code from running. */
  #ofTypes: Problem[] = [];

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  clear(): void {
    [this.#ofRun, this.#ofTypes] = [[], []];
    this.#show();
  }

  /** An error in a system comes again each second, with another tick, so a line has one at most. */
  add(problem: Problem): void {
    if (this.#ofRun.length >= MOST || this.#ofRun.some(({ line }) => line === problem.line)) return;
    this.#ofRun.push(problem);
    this.#show();
  }

  async checkTypes(): Promise<void> {
    const { code } = this.#editor;
    const found = await checkTypes(code);
    if (code !== this.#editor.code) return;
    this.#ofTypes = found;
    this.#show();
  }

  #show(): void {
    this.#editor.mark([...this.#ofRun, ...this.#ofTypes]);
    const others = this.#ofTypes.filter(({ line }) => !this.#ofRun.some((each) => each.line === line));
    const items = [...this.#ofRun, ...others].slice(0, MOST).map(({ line, message, span }) => {
      const place = line ? [element('button', { onclick: () => this.#editor.goTo(line) }, `Line ${line}`)] : [];
      return element('li', { className: span ? 'of-types' : '' }, ...place, element('span', {}, message));
    });
    byId('play-problems').replaceChildren(...items);
  }
}
