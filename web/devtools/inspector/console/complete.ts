// What could come next at the prompt. It follows properties, and never calls a function.
import type { Description } from '../../../protocol/description';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { COMMENT_OR_STRING, type Scope } from './evaluate';
import { pathsBeside } from './paths';

export interface Suggestion {
  readonly text: string;
  /** What it is, or what it takes. */
  readonly detail: string;
}

export interface Completion {
  /** How many characters before the caret a suggestion replaces. */
  readonly typed: number;
  readonly suggestions: readonly Suggestion[];
}

const MOST_SUGGESTIONS = 50;
/** Only the end of a long paste is matched, as these patterns take quadratic time. */
const LOOK_BACK = 300;
const NAME = /^[A-Za-z_$][\w$]*$/;
const CHAIN = /(?<![\w$.])((?:[A-Za-z_$][\w$]*(?:\[\d+\])*\??\.)*)([A-Za-z_$][\w$]*)?$/;
const COMMAND_FIELD = /commands(?:\.(\w+)|\[\s*['"`](\w+)['"`]\s*\])\(\s*\{(?:[^{}]*,)?\s*(\w*)$/;

function argumentsOf({ commands, kinds }: Description, command: string | undefined): Suggestion[] {
  const args = commands.find(({ name }) => name === command)?.args;
  return (args ? (kinds[args]?.fields ?? []) : []).map(({ name, kind }) => ({ text: name, detail: kind }));
}

function commandsOf(description: Description): Suggestion[] {
  return description.commands
    .filter(({ internal }) => !internal)
    .map(({ name }) => {
      const fields = argumentsOf(description, name).map(({ text }) => text);
      return { text: name, detail: fields.length > 0 ? `({ ${fields.join(', ')} })` : '()' };
    });
}

/** The game's names that suit a string that follows `before`. */
function namesOf(description: Description, before: string): Suggestion[] {
  const { components, columns, channels, systems } = description;
  const named = (list: readonly { name: string }[], detail: string) => list.map(({ name }) => ({ text: name, detail }));
  if (/\bcommands\[\s*$/.test(before)) return commandsOf(description);
  if (/\bchannels\[\s*$/.test(before)) return named(channels, 'channel');
  if (/\benableSystem\(\s*$/.test(before)) return named(systems, 'system');
  const paths = columns.map(({ name, component, kind }) => ({
    text: `${components[component]?.name ?? ''}.${name}`,
    detail: kind,
  }));
  if (/(\bcolumn\(|\b(get|set|value)\([^,]*,)\s*$/.test(before)) return paths;
  return [...components.map(({ name, prefab }) => ({ text: name, detail: prefab ? 'prefab' : 'component' })), ...paths];
}

function propertiesOf(value: unknown): Suggestion[] {
  const found = new Map<string, string>();
  let holder = value === null || value === undefined ? null : (Object(value) as object | null);
  // Listing a million indices would take seconds.
  if (Array.isArray(value) || ArrayBuffer.isView(value) || typeof value === 'string') {
    found.set('length', '');
    holder = Object.getPrototypeOf(holder) as object;
  }
  for (; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder) as object | null) {
    for (const name of Object.getOwnPropertyNames(holder).sort()) {
      if (found.has(name) || !NAME.test(name) || name === 'constructor') continue;
      found.set(name, typeof Object.getOwnPropertyDescriptor(holder, name)?.value === 'function' ? '()' : '');
    }
  }
  return [...found].map(([text, detail]) => ({ text, detail }));
}

function membersOf(chain: string, scope: Scope, description: Description): Suggestion[] {
  const keys = chain.match(/[\w$]+/g);
  if (!keys) return [...propertiesOf(scope), ...propertiesOf(globalThis).filter(({ text }) => !(text in scope))];
  try {
    const root = keys[0] in scope ? scope : globalThis;
    const value = keys.reduce<unknown>((holder, key) => (holder as Scope)[key], root);
    return value === scope.commands ? commandsOf(description) : propertiesOf(value);
  } catch {
    return [];
  }
}

function narrow(candidates: Suggestion[], typed: string): Completion {
  const wanted = typed.toLowerCase();
  const rank = ({ text }: Suggestion) => (text === typed ? 0 : text.startsWith(typed) ? 1 : 2);
  const matches = candidates
    .filter(({ text }) => text.toLowerCase().startsWith(wanted))
    .sort((a, b) => rank(a) - rank(b));
  const finished = matches.length === 1 && matches[0]?.text === typed;
  return { typed: typed.length, suggestions: finished ? [] : matches.slice(0, MOST_SUGGESTIONS) };
}

/** `source` is all that comes before the caret. */
export function complete(source: string, scope: Scope, reader: SnapshotReader): Completion {
  const { description } = reader;
  const tail = source.slice(-LOOK_BACK);
  const last = [...source.matchAll(COMMENT_OR_STRING)].at(-1);
  if (last && last.index + last[0].length === source.length) {
    const [, quote, closed] = last;
    const typed = /[\w.]*$/.exec(tail)?.[0] ?? '';
    // In a filter, a comparison is followed by a value, and a space may be followed by anything.
    const wantsName = typed ? !/[<>=]\s*[\w.]*$/.test(tail) : /['"`!]$/.test(tail);
    const before = source.slice(Math.max(0, last.index - LOOK_BACK), last.index);
    if (quote && !closed && /\bfind\(\s*$/.test(before)) {
      const path = last[0].slice(1);
      return narrow(
        pathsBeside(reader, path).map((text) => ({ text, detail: 'entity' })),
        path,
      );
    }
    return narrow(quote && !closed && wantsName ? namesOf(description, before) : [], typed);
  }
  const field = COMMAND_FIELD.exec(tail);
  if (field) return narrow(argumentsOf(description, field[1] ?? field[2]), field[3] ?? '');
  const [, chain = '', typed = ''] = CHAIN.exec(tail) ?? [];
  return narrow(chain || typed ? membersOf(chain, scope, description) : [], typed);
}
