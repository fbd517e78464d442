// The editor in the gallery's colours. The rest of its look is in page.css.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: tags.comment, color: '#8b91bd' },
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--violet)' },
  { tag: tags.string, color: 'var(--mint)' },
  { tag: tags.number, color: 'var(--rose)' },
  { tag: [tags.typeName, tags.className], color: 'var(--cyan)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--amber)' },
  { tag: tags.propertyName, color: '#b9dcff' },
  { tag: [tags.punctuation, tags.operator], color: 'var(--quiet)' },
]);

export const theme = [EditorView.theme({}, { dark: true }), syntaxHighlighting(colours)];
