// Alters a module of a TypeScript game, so that what would differ between runs is made exact, found or refused.
// No line moves. It takes any ESTree, and so serves the playground too.

/** The globals that a game takes from `stoaGuards`, of web/api/game/guards/globals.ts. */
const GLOBALS = [
  ...['Math', 'Date', 'console', 'performance', 'crypto', 'fetch'],
  ...['setTimeout', 'setInterval', 'requestAnimationFrame', 'queueMicrotask'],
  // It has none of these, with which a game would run on the page's thread and fail in a worker.
  ...['window', 'document', 'localStorage', 'sessionStorage', 'navigator', 'location'],
];

export interface SyntaxNode {
  readonly type: string;
  readonly start: number;
  readonly end: number;
}

type Node = SyntaxNode & Readonly<Record<string, unknown>>;

/** Code that no game can have. */
export class Refusal extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** A function's or the module's variables, and the names that the functions inside it use. */
interface Scope {
  readonly variables: { readonly name: string; readonly statement: Node }[];
  readonly captured: Set<string>;
}

const isNode = (value: unknown): value is Node => typeof (value as Partial<Node> | null)?.type === 'string';
const childrenOf = (node: Node, keys = Object.keys(node)) => keys.flatMap((key) => [node[key]].flat().filter(isNode));
/** The number of arguments that each takes before its locale. */
const BY_LOCALE = new Map([
  ['toLocaleString', 0],
  ['toLocaleUpperCase', 0],
  ['toLocaleLowerCase', 0],
  ['localeCompare', 1],
]);

function namesBoundBy(node: Node): string[] {
  if (node.type === 'Identifier') return [node.name as string];
  if (/(Statement|Expression)$/.test(node.type)) return [];
  const parts = 'declaration declarations specifiers local id properties elements value left argument'.split(' ');
  return childrenOf(node, parts).flatMap(namesBoundBy);
}

/** `file` is the name to report it under, or undefined for a library, whose variables are its own business. */
export function guard(source: string, program: SyntaxNode, file: string | undefined): string {
  const edits: [start: number, end: number, text: string][] = [];
  const [scopes, used] = [[] as Scope[], new Set<unknown>()];
  const insert = (at: number, text: string) => edits.push([at, at, text]);
  const lineOf = ({ start }: Node) => source.slice(0, start).split('\n').length;
  const textOf = ({ start, end }: Node) => source.slice(start, end);

  /** Returns what is to be inserted after the node's children. */
  function exponent(node: Node): string {
    const [left, right] = [node.left as Node, node.right as Node];
    const between = source
      .slice(left.end, right.start)
      .replace(/\/\*[^]*?\*\/|\/\/.*/g, (text) => ' '.repeat(text.length));
    const at = left.end + between.indexOf('**');
    if (node.operator === '**') {
      insert(node.start, ' stoaGuards.power(');
      edits.push([at, at + 2, ',']);
    } else {
      if (/[(=\n]|\+\+|--/.test(textOf(left))) throw new Refusal('Write this as `a = a ** b`.', lineOf(node));
      edits.push([at, at + 3, `= stoaGuards.power(${textOf(left)},`]);
    }
    return ')';
  }

  function call(node: Node): void {
    const method = ((node.callee as Node).property as Node | undefined)?.name as string;
    const args = node.arguments as Node[];
    const last = args.at(-1);
    if (BY_LOCALE.get(method) === args.length) insert(last?.end ?? node.end - 1, last ? ", 'en-US'" : "'en-US'");
    if (/^(sort|toSorted)$/.test(method) && last && /\brandom\(/.test(textOf(last))) {
      throw new Refusal('Sorting at random gives each browser another order. Use world.shuffle().', lineOf(node));
    }
  }

  function enter(node: Node, statement: Node | undefined): string {
    if (node.type === 'Identifier') {
      used.add(node.name);
      for (const scope of scopes.slice(0, -1)) scope.captured.add(node.name as string);
    }
    if (node.type === 'MemberExpression' && GLOBALS.includes((node.property as Node).name as string)) {
      const { name, start, end } = node.object as Node;
      if (name === 'globalThis') edits.push([start, end, 'stoaGuards']);
    }
    if (node.operator === '**' || node.operator === '**=') return exponent(node);
    if (node.type === 'CallExpression') call(node);
    if (file !== undefined && (node.async === true || node.type === 'AwaitExpression')) {
      throw new Refusal(
        "A game's code can't wait for a promise. Use a sequence(), or a command from the page.",
        lineOf(node),
      );
    }
    if (statement && /^(Variable|Class)Declaration$/.test(node.type) && !node.declare) {
      scopes.at(-1)?.variables.push(...namesBoundBy(node).map((name) => ({ name, statement })));
    }
    return '';
  }

  function leave({ variables, captured }: Scope): void {
    for (const { name, statement } of file === undefined ? [] : variables) {
      // Another module may change what this one exports.
      if (scopes.length > 0 && !captured.has(name)) continue;
      const place = JSON.stringify(`${String(file)}:${lineOf(statement)}`);
      insert(statement.end, `;stoaGuards.watch?.("${name}", ${place}, () => ${name});`);
    }
  }

  /** `statement` is the node or its export, if something can be inserted after that. */
  function visit(node: Node, statement?: Node): void {
    if (node.type === 'TSModuleDeclaration' && node.declare) return;
    const after = enter(node, statement);
    const isScope = /^(Program|Function(Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type);
    if (isScope) scopes.push({ variables: [], captured: new Set() });
    const keys = Object.keys(node).filter((key) => node.computed === true || (key !== 'property' && key !== 'key'));
    const isBlock = node.type === 'Program' || node.type === 'BlockStatement';
    for (const child of childrenOf(node, keys)) {
      visit(child, isBlock ? child : node.type.startsWith('Export') ? statement : undefined);
    }
    if (isScope) leave(scopes.pop() as Scope);
    if (after) insert(node.end, after);
  }

  visit(program as Node);
  const statements = childrenOf(program as Node, ['body']);
  const own = statements.flatMap(namesBoundBy);
  const shadowed = GLOBALS.filter((name) => used.has(name) && !own.includes(name));
  const first = statements.find((statement) => !statement.directive)?.start ?? 0;
  if (shadowed.length > 0) edits.unshift([first, first, `const { ${shadowed.join(', ')} } = stoaGuards;`]);
  let [result, done] = ['', 0];
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}
