// Runs what is typed at the prompt. It may await, and its declarations last, because they are rewritten into a scope.
import { parse, type Pattern, type Program, type Statement, type ModuleDeclaration } from 'acorn';
import { parseEntity } from '../../../protocol/entity-text';

export type Scope = Record<string, unknown>;

type Compiled = (this: Scope) => Promise<unknown>;

export const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|(['"`])(?:\\[^]?|(?!\1)[^\\])*(\1)?/g;
const ENTITY_OR_NO_CODE = new RegExp(`${COMMENT_OR_STRING.source}|(#\\d+(?:v\\d+)?\\b)`, 'g');

/** Puts each entity's number in the place of its spelling, such as #12v3. */
export const withEntityNumbers = (source: string) =>
  source.replace(ENTITY_OR_NO_CODE, (text, _quote, _end, entity) => (entity ? `(${parseEntity(text)})` : text));

function parseScript(source: string): Program {
  return parse(source, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true });
}

function parses(source: string): boolean {
  try {
    parseScript(source);
    return true;
  } catch {
    return false;
  }
}

/** At a prompt, braces are more often an object than a block. */
function preferObject(source: string): string {
  const wrapped = `(${source.replace(/;\s*$/, '')}\n)`;
  return /^\s*\{/.test(source) && parses(wrapped) ? wrapped : source;
}

/** Whether more lines could make it valid, so that Enter should add one. */
export function isUnfinished(source: string): boolean {
  const endsEarly = (text: string) => {
    try {
      parseScript(text);
      return false;
    } catch (thrown) {
      const { pos, message } = thrown as SyntaxError & { pos: number };
      return pos >= text.trimEnd().length || /^Unterminated (template|comment)/.test(message);
    }
  };
  if (parses(preferObject(source))) return false;
  return endsEarly(source) || (/^\s*\{/.test(source) && endsEarly(`(${source}`));
}

/** Throws a SyntaxError that gives the line and column. */
export function parseInput(source: string): Program['body'] {
  return parseScript(preferObject(source)).body.filter(({ type }) => type !== 'EmptyStatement');
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function rewrite(source: string): { body: string; declared: string[] } {
  const statements = parseInput(source);
  const text = ({ start, end }: { start: number; end: number }) => source.slice(start, end);
  const declared: string[] = [];
  const hoisted: string[] = [];
  const translate = (node: Statement | ModuleDeclaration): string => {
    if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
      declared.push(node.id.name);
      const assignment = `${node.id.name} = ${text(node)};`;
      if (node.type === 'ClassDeclaration') return assignment;
      hoisted.push(assignment);
      return '';
    }
    if (node.type === 'VariableDeclaration') {
      declared.push(...node.declarations.flatMap(({ id }) => namesIn(id)));
      const bare = node.kind === 'var' ? '' : ' = undefined';
      return node.declarations.map((each) => `(${text(each)}${each.init ? '' : bare});`).join('');
    }
    const isResult = node.type === 'ExpressionStatement' && node === statements.at(-1);
    return isResult ? `return ${text(node)}` : `${text(node)};`;
  };
  const lines = statements.map(translate);
  return { body: [...hoisted, ...lines].join('\n'), declared };
}

function compile(body: string): Compiled {
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- running the user's own code is what a prompt is for
  return new Function(`with (this) return (async () => {\n${body}\n})();`) as Compiled;
}

/** False under a content security policy that forbids eval. Asking is itself reported as a violation. */
export function canEvaluate(): boolean {
  try {
    compile('');
    return true;
  } catch {
    return false;
  }
}

/** Resolves with the value of the last statement, if that is an expression. A promise is awaited. */
export async function evaluate(source: string, scope: Scope): Promise<unknown> {
  const { body, declared } = rewrite(preferObject(source));
  const run = compile(body);
  for (const name of declared) {
    // A declaration hides a helper of the same name, which the scope inherits.
    if (!Object.hasOwn(scope, name)) Object.defineProperty(scope, name, { writable: true, enumerable: true });
  }
  return run.call(scope);
}
