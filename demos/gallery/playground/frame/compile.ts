// Turns the editor's TypeScript into a game's script.js. No step moves a line.
import { tsPlugin } from '@sveltejs/acorn-typescript';
import { Parser, type Node, type Program } from 'acorn';
import { simple } from 'acorn-walk';
import { transform } from 'sucrase';
import { guard } from '../../../../web/tools/script/guard';

const FILE = 'game.ts';

const SUCRASE = { disableESTransforms: true };

const parsed = (code: string, parser = Parser) =>
  parser.parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });

function withoutTypes(source: string): string {
  try {
    return transform(source, { ...SUCRASE, transforms: ['typescript'] }).code;
  } catch (thrown) {
    // Sucrase blames an arrow function's first line for any mistake in its body. This parser finds the place.
    parsed(source, Parser.extend(tsPlugin()));
    throw thrown;
  }
}

/** Has each loop and function call loop-guard.ts, and each import check its names. */
function instrument(code: string, program: Program): string {
  const inserts: [at: number, text: string][] = [];
  const lineOf = ({ loc }: Node) => loc?.start.line ?? 0;
  const loop = (node: Node & { body: Node }) =>
    inserts.push([node.body.start, `{stoaTick(${lineOf(node)});`], [node.body.end, '}']);
  simple(program, {
    WhileStatement: loop,
    DoWhileStatement: loop,
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    Function(node) {
      const [{ start, end }, tick] = [node.body, `stoaTick(-${lineOf(node)})`];
      if (node.expression) inserts.push([start, `(${tick},`], [end, ')']);
      else inserts.push([start + 1, `${tick};`]);
    },
    ImportDeclaration({ source, specifiers, end }) {
      const names = specifiers.flatMap((each) => {
        if (each.type !== 'ImportSpecifier') return each.type === 'ImportDefaultSpecifier' ? 'default' : [];
        return each.imported.type === 'Identifier' ? each.imported.name : each.imported.value;
      });
      inserts.push([end, `;require(${JSON.stringify(source.value)}, ${JSON.stringify(names)});`]);
    },
  });
  // The walk meets a node after its children, so of those that end together the inner is closed first.
  inserts.sort(([a], [b]) => a - b);
  return inserts.reduceRight((text, [at, added]) => text.slice(0, at) + added + text.slice(at), code);
}

/**
 * `shell` is the URL of the built ../game.ts's script. What it throws has the code's line, as `line` or `loc.line`.
 * The result needs the global `stoaTick`.
 */
export function compile(source: string, shell: string): string {
  const plain = withoutTypes(source);
  const exact = guard(plain, parsed(plain), FILE);
  const { code } = transform(instrument(exact, parsed(exact)), { ...SUCRASE, transforms: ['imports'] });
  const lines = source.split('\n').map((_, index) => [index + 2, 1, 0, index + 1]);
  return `const stoaPlay = (stoaHost) => function (require, stoaGuards, exports) { Object.assign(stoaHost, stoaFacts);
${code}
;return exports.default; };
import stoaShell from ${JSON.stringify(shell)};
const stoaFacts = { url: import.meta.url, files: ['${FILE}'], lines: ${JSON.stringify([...lines, [lines.length + 2, 1, -1, 0]])} };
export default (host) => stoaShell(Object.assign(host, { play: stoaPlay(host) }));`;
}
