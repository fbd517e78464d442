// Reads what an entry of the package exports, from the declarations that its users get.
import { relative } from 'node:path';
import ts from 'typescript';

export interface Member {
  readonly name: string;
  /** One for each overload. */
  readonly signatures: string[];
  readonly doc: string;
}

export interface Declaration {
  readonly name: string;
  /** False for a type that only the exported ones name. */
  readonly exported: boolean;
  /** Its file under the folder of declarations, without an extension. */
  readonly module: string;
  /** All of it but its members. */
  readonly head: string;
  readonly doc: string;
  readonly members: Member[];
  /** Of a union of strings. Each is a promise of its own, so that adding one breaks nothing. */
  readonly words: string[];
}

const printer = ts.createPrinter({ removeComments: true });

function oneLine(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replaceAll('; }', ' }')
    .replace(/^export |declare |;$/g, '')
    .trim();
}

function print(node: ts.Node): string {
  return oneLine(printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()));
}

function docOf(node: ts.Node): string {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.comment;
  return (ts.getTextOfJSDocComment(comment) ?? '').replace(/\s+/g, ' ');
}

function membersOf(node: ts.InterfaceDeclaration | ts.ClassDeclaration): Member[] {
  const members = new Map<string, Member>();
  for (const member of node.members) {
    if (member.name && ts.isPrivateIdentifier(member.name)) continue;
    const name = member.name?.getText().replaceAll("'", '') ?? (ts.isConstructorDeclaration(member) ? 'new' : '[]');
    if (!members.has(name)) members.set(name, { name, signatures: [], doc: docOf(member) });
    members.get(name)?.signatures.push(print(member));
  }
  return [...members.values()];
}

function wordsOf(checker: ts.TypeChecker, node: ts.Node): string[] {
  const type = ts.isTypeAliasDeclaration(node) ? checker.getTypeAtLocation(node) : undefined;
  const parts = type?.isUnion() ? type.types : [];
  const isText = ({ flags }: ts.Type) => flags & (ts.TypeFlags.StringLiteral | ts.TypeFlags.TemplateLiteral);
  return parts.every(isText) ? parts.map((part) => checker.typeToString(part).replaceAll('"', "'")).sort() : [];
}

/** `read` gives a file's text. */
export function readDeclarations(
  folder: string,
  entry: string,
  read: (path: string) => string | undefined,
): Declaration[] {
  // Names from outside the folder, such as the DOM's, are recorded as they are written, so nothing need declare them.
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const host = ts.createCompilerHost(options, true);
  host.readFile = (path) => (path.startsWith(folder) ? read(path) : undefined);
  const program = ts.createProgram([`${folder}/${entry}`], options, host);
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(`${folder}/${entry}`);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${entry} is not built. Run \`npm run make -- library\`.`);

  const nodeOf = (symbol: ts.Symbol | undefined) =>
    (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations?.[0];
  const found = new Map<ts.Node, { name: string; exported: boolean }>();
  for (const symbol of checker.getExportsOfModule(module)) {
    const node = nodeOf(symbol);
    if (!node) throw new Error(`${entry} exports ${symbol.name}, which nothing declares.`);
    found.set(node, { name: symbol.name, exported: true });
  }
  const follow = (node: ts.Node): void => {
    const named = ts.isIdentifier(node) ? nodeOf(checker.getSymbolAtLocation(node)) : undefined;
    if (named && (ts.isInterfaceDeclaration(named) || ts.isTypeAliasDeclaration(named)) && !found.has(named)) {
      found.set(named, { name: named.name.text, exported: false });
    }
    node.forEachChild(follow);
  };
  // A map's iterator also meets what is added on the way.
  for (const node of found.keys()) follow(node);

  return [...found]
    .sort(([a], [b]) => a.pos - b.pos)
    .map(([node, names]) => {
      const file = node.getSourceFile();
      const hasMembers = ts.isInterfaceDeclaration(node) || ts.isClassDeclaration(node);
      const words = wordsOf(checker, node);
      const whole = words.length > 0 ? `type ${names.name}` : print(node);
      return {
        ...names,
        module: relative(folder, file.fileName).replace(/\.d\.ts$/, ''),
        head: hasMembers ? oneLine(file.text.slice(node.getStart(), node.members.pos - 1)) : whole,
        doc: docOf(node),
        members: hasMembers ? membersOf(node) : [],
        words,
      };
    });
}
