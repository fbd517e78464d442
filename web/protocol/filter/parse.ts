// From the text of a filter, such as `Orc !Dead Health.hp < 20`, to its tests. docs/inspect.md has the grammar.
import type { Kind, Schema } from '../codec/schema';
import { parseEntity } from '../entity-text';
import { STOA_MAX_FILTER_LENGTH, STOA_MAX_FILTER_STEPS, STOA_MAX_FILTER_TESTS } from '../constants';
import { coded, show, unknownName } from '../errors';
import { isCompound, resolveOperand, type Operand, type Scalar } from './operand';

const COMPARISONS = {
  '=': 'equal',
  '==': 'equal',
  '!=': 'unequal',
  '<': 'less',
  '<=': 'at_most',
  '>': 'greater',
  '>=': 'at_least',
} as const;

type Comparison = (typeof COMPARISONS)[keyof typeof COMPARISONS];

export type Test =
  | {
      readonly comparison: 'has' | 'lacks';
      readonly component: number;
      readonly operand?: undefined;
      /** Only a relation has this: an entity, or null for any. */
      readonly target?: number | null;
    }
  | {
      readonly comparison: Comparison;
      readonly component: number;
      readonly operand: Operand;
      readonly value: Scalar;
      readonly target?: undefined;
    };

/** An entity matches if it passes a test of each clause. */
export type Filter = readonly (readonly Test[])[];

const TOKEN = /"(?:[^"\\]|\\.)*"|'[^']*'|[“„”][^“”]*[“”]|‘[^’]*’|[=!<>]=|[=<>!|]|[^\s=<>!|"'“„”‘]+|\S/g;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$|^0x[\da-f]+$/i;
/** How other languages join terms, and what a filter has in its place. */
const CONNECTIVES = [
  [/^(&&?|and|,)$/i, 'a space'],
  [/^or$/i, '|'],
  [/^not$/i, '!'],
] as const;
const INTEGER = /^-?\d+$|^0x[\da-f]+$/i;

function unquote(word: string): string | null {
  // Phones curl the quotes that are typed on them.
  if (/^['“„”‘]/.test(word)) return word.length > 1 ? word.slice(1, -1) : null;
  try {
    return word.startsWith('"') ? (JSON.parse(word) as string) : word;
  } catch {
    return null;
  }
}

function wideInteger({ form }: Kind, word: string): bigint | undefined {
  if (!INTEGER.test(word)) return undefined;
  const value = BigInt(word);
  return value === (form === 'int' ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)) ? value : undefined;
}

/** The value that a word spells, or undefined, with what would have done. */
function literal(kind: Kind, word: string): [value: Scalar | undefined, wanted: string] {
  const number = NUMBER.test(word) ? Number(word) : undefined;
  switch (kind.form) {
    case 'bool':
      return [word === 'true' ? 1 : word === 'false' ? 0 : undefined, 'true or false'];
    case 'string': {
      const text = unquote(word);
      return [text === null || /[\0\p{Surrogate}]/u.test(text) ? undefined : text, 'a word, or text in quotes'];
    }
    case 'enum':
    case 'table': {
      const index = kind.names.indexOf(unquote(word) ?? word);
      if (index < 0) throw unknownName(`${kind.name} has nothing`, word, kind.names);
      return [index, ''];
    }
    case 'entity':
      return [Number.isNaN(parseEntity(word)) ? undefined : parseEntity(word) || null, "an entity's number or null"];
    case 'color': {
      const hex = /^#([\da-f]{6}|[\da-f]{8})$/i.exec(word)?.[1];
      return [hex ? parseInt(hex.padEnd(8, 'f'), 16) : number, 'a colour such as #ff8000'];
    }
    case 'float': {
      const value = /^(NaN|-?Infinity)$/.test(word) ? Number(word) : number;
      // So that 0.1 finds the f32 that was written as 0.1.
      return [value !== undefined && kind.size === 4 ? Math.fround(value) : value, 'a number'];
    }
    case 'int':
    case 'uint':
      return kind.size === 8
        ? [wideInteger(kind, word), `a whole number that fits ${kind.name}`]
        : [number, 'a number'];
    default:
      return [undefined, isCompound(kind) ? 'nothing: name a member or an element, as in .x or [0]' : 'null'];
  }
}

function compare(operand: Operand, sign: keyof typeof COMPARISONS, word: string): Test {
  const { path, kind, guards, steps, column } = operand;
  if (steps.length > STOA_MAX_FILTER_STEPS)
    throw coded('LIMIT', `${path} goes more than ${STOA_MAX_FILTER_STEPS} levels into its column`);
  const nullable = guards.length > 0 || kind.form === 'entity' || kind.form === 'object';
  const [value, wanted] = word === 'null' && nullable ? [null, ''] : literal(kind, word);
  if (value === undefined)
    throw coded('BAD_FILTER', `${path} can't be compared with ${show(word)}. It takes ${wanted}`);
  if (/[<>]/.test(sign) && (value === null || typeof value === 'string' || Number.isNaN(value))) {
    throw coded('BAD_FILTER', `${path} ${sign} ${word} has no meaning; use == or !=`);
  }
  return { comparison: COMPARISONS[sign], component: column.component, operand, value };
}

/** The test for a component, a prefab or a relation, or for one target as in `Likes(#5)`. */
export function presence(schema: Schema, comparison: 'has' | 'lacks', term: string): Test {
  const [, name = term, rest] = /^(\w+)\((.*)/.exec(term) ?? [];
  const component = schema.component(name);
  const { relation } = schema.description.components[component] ?? {};
  if (rest === undefined) return { comparison, component, ...(relation && { target: null }) };
  const target = rest.endsWith(')') ? parseEntity(rest.slice(0, -1)) : NaN;
  if (relation && target) return { comparison, component, target };
  throw coded('BAD_FILTER', `${show(term)} must be a relation and an entity's number, such as Likes(#5)`);
}

export function parseFilter(schema: Schema, text: string): Filter {
  if (text.length > STOA_MAX_FILTER_LENGTH)
    throw coded('LIMIT', `A filter has at most ${STOA_MAX_FILTER_LENGTH} characters`);
  const tokens = [...text.matchAll(TOKEN)];
  let at = 0;
  const take = (token: string) => tokens[at]?.[0] === token && ++at > 0;
  const missing = (wanted: string) => {
    const token = tokens[at];
    const place = token ? `character ${token.index + 1}, not ${show(token[0])}` : 'its end';
    return coded('BAD_FILTER', `The filter needs ${wanted} at ${place}`);
  };
  const word = (wanted: string) => {
    const token = tokens[at]?.[0];
    if (token === undefined || /^[=<>!|]/.test(token)) throw missing(wanted);
    at++;
    return token;
  };

  function test(): Test {
    const negated = take('!');
    const name = word(negated ? 'a component' : 'a component or a column');
    const instead = CONNECTIVES.find(([pattern]) => pattern.test(name))?.[1];
    if (instead && !schema.description.components.some((component) => component.name === name)) {
      throw coded('BAD_FILTER', `A filter has ${instead} in place of ${show(name)}`);
    }
    if (!name.includes('.')) return presence(schema, negated ? 'lacks' : 'has', name);
    const operand = resolveOperand(schema, name);
    const sign = (Object.keys(COMPARISONS) as (keyof typeof COMPARISONS)[]).find(take);
    if (sign && negated)
      throw coded('BAD_FILTER', `A comparison can't follow "!"; turn ${name} ${sign} around instead`);
    if (sign) return compare(operand, sign, word('a value'));
    if (operand.kind.form === 'bool') return compare(operand, '==', String(!negated));
    throw missing(`==, !=, <, <=, > or >= after ${name}`);
  }

  const clauses: Test[][] = [];
  for (let count = 0; at < tokens.length; count++) {
    if (count === STOA_MAX_FILTER_TESTS) throw coded('LIMIT', `A filter has at most ${STOA_MAX_FILTER_TESTS} terms`);
    const clause = clauses.at(-1);
    if (clause && take('|')) clause.push(test());
    else clauses.push([test()]);
  }
  return clauses;
}
