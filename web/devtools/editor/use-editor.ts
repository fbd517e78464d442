import { usePanel, type Panel } from '../ui/context';
import { createEditor } from './model/editor';
import type { Editor } from './types';

const EDITOR = Symbol('editor');

export function editorOf(panel: Panel): Editor {
  return panel.state(EDITOR, ({ game }, closed) => createEditor(game, closed));
}

export function useEditor(): Editor {
  return editorOf(usePanel());
}
