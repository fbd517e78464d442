// Names that could finish the word at the caret.
import type { Description } from '../../../protocol/description';

const MOST_SUGGESTIONS = 8;

export interface Suggestion {
  readonly name: string;
  readonly detail: string;
  /** The whole text once it is accepted, and where the caret goes. */
  readonly text: string;
  readonly caret: number;
}

function candidates({ components, columns, kinds }: Description, before: string, word: string) {
  const fields = columns.map(({ name, component, kind }) => ({
    name: `${components[component]?.name ?? ''}.${name}`,
    detail: kind,
  }));
  const compared = /([\w.]+)\s*(?:[<>=]=?|!=)\s*$/.exec(before)?.[1];
  if (compared !== undefined) {
    const kind = fields.find(({ name }) => name === compared)?.detail ?? '';
    const names = kinds[kind]?.form === 'bool' ? ['true', 'false'] : (kinds[kind]?.names ?? []);
    return names.map((name) => ({ name, detail: kind }));
  }
  if (word === '' || /^\d/.test(word)) return [];
  return [
    ...components.map(({ name, prefab, relation }) => ({
      name,
      detail: relation ? 'relation' : prefab ? 'prefab' : 'component',
    })),
    ...fields,
  ];
}

export function suggest(description: Description, text: string, caret: number): Suggestion[] {
  const word = /[\w.]*$/.exec(text.slice(0, caret))?.[0] ?? '';
  const before = text.slice(0, caret - word.length);
  const after = text.slice(caret).replace(/^[\w.]*/, '');
  const inQuotes = before.split('"').length % 2 === 0;
  const names = inQuotes ? [] : candidates(description, before, word);
  // A finished word needs no list in front of the rows.
  if (names.some(({ name }) => name === word)) return [];

  const lower = word.toLowerCase();
  const atStart = names.filter(({ name }) => name.toLowerCase().startsWith(lower));
  const byField = names.filter(({ name }) => name.toLowerCase().includes(`.${lower}`));
  return [...new Set([...atStart, ...byField])].slice(0, MOST_SUGGESTIONS).map(({ name, detail }) => ({
    name,
    detail,
    text: before + name + after,
    caret: before.length + name.length,
  }));
}
