// Whether what was typed is a filter or a search.
import { messageOf } from '../../../protocol/errors';
import type { SnapshotReader } from '../../../protocol/inspect-types';

export interface Wanted {
  readonly filter?: string;
  readonly search?: string;
}

export type Meaning = { readonly wanted: Wanted } | { readonly problem: string };

function looksLikeFilter(reader: SnapshotReader, text: string): boolean {
  const components = new Set(reader.description.components.map(({ name }) => name));
  return /[!<>=|]/.test(text) || text.split(/\s+/).some((word) => components.has(word.split(/[.(]/)[0] ?? ''));
}

/** A valid filter is a filter, and text in quotes is a search. So is anything else, unless it was meant as a filter. */
export function interpret(reader: SnapshotReader, typed: string): Meaning {
  const text = typed.trim();
  const quoted = /^["“„](.*?)["“”]?$/.exec(text)?.[1];
  if (text === '' || quoted === '') return { wanted: {} };
  if (quoted !== undefined) return { wanted: { search: quoted } };
  try {
    reader.archetypes({ filter: text });
    return { wanted: { filter: text } };
  } catch (error) {
    // A name may hold anything, operators too.
    if (!looksLikeFilter(reader, text) || reader.count({ search: text, limit: 1 }) > 0)
      return { wanted: { search: text } };
    return { problem: messageOf(error) };
  }
}
