// The code in the README and docs/ must compile against today's headers and the built package.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { ts, typeErrors } from '../support/typescript.js';
import { distFolder, root } from '../support/built.js';
import { guideUpTo } from '../support/guide.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

const inFolder = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));
const allPages = ['.', 'docs', 'docs/guide', 'docs/recipes']
  .flatMap(inFolder)
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));

/** A page of the guide is checked as the program that a reader has by its end. */
const pages = allPages.map((page) => {
  if (!page.path.startsWith('docs/guide/')) return page;
  const fenced = (language) => `\`\`\`${language}\n${guideUpTo(page.path, language)}\`\`\`\n`;
  return { ...page, text: fenced('ts') + fenced('c') };
});

/** A page's code blocks in one language, each with the number of its first line. */
function blocksOf({ text }, language) {
  return [...text.matchAll(/^( *)```(\w*)[^\n]*\n(.*?)^\1```/gms)]
    .filter((match) => match[2] === language)
    .map((match) => ({ code: match[3], line: text.slice(0, match.index).split('\n').length + 1 }));
}

/** Compiles each page's C blocks as one file, and returns what the compiler says. */
function compileC(pagesToCompile) {
  const folder = scratch();
  const files = pagesToCompile.flatMap((page, index) => {
    const blocks = blocksOf(page, 'c').map(({ code, line }) => `#line ${line} "${page.path}"\n${code}`);
    if (blocks.length === 0) return [];
    writeFileSync(join(folder, `${index}.c`), blocks.join(''));
    return join(folder, `${index}.c`);
  });
  const warnings = ['-Wall', '-Wextra', '-Wpedantic', '-Wno-unused', '-Wno-unused-parameter', '-Wno-version-check'];
  const args = ['-std=c17', ...warnings, '-Inative/include', '-fsyntax-only', ...files];
  const result = spawnSync(process.env.STOA_EMCC, args, { cwd: root, encoding: 'utf8', env: process.env });
  if (result.error) throw result.error;
  return result.status === 0 || result.stderr ? result.stderr : `emcc ended with ${result.status}`;
}

/** A block that starts with an import begins a module, and any other continues the last. Lines keep their numbers. */
function modulesOf(page, language) {
  const modules = [];
  for (const { code, line } of blocksOf(page, language)) {
    const before = /^\s*(\/\/.*\s*)*import /.test(code) ? '' : (modules.pop() ?? '');
    modules.push(before + '\n'.repeat(line - before.split('\n').length) + code);
  }
  return modules.map((code, index) => [join(root, `${page.path}.${index}.${language}`), code]);
}

/** Type-checks the pages' blocks in one language, as a user's project would, and returns the errors. */
function typeCheck(pagesToCheck, language) {
  const files = new Map(pagesToCheck.flatMap((page) => modulesOf(page, language)));
  if (files.size === 0) return [];
  const privateBuild = {
    'stoa-engine': [join(distFolder, 'types/index.d.ts')],
    'stoa-engine/game': [join(distFolder, 'types/api/game/index.d.ts')],
    'stoa-engine/game/*': [join(distFolder, 'types/api/game/*.d.ts'), join(distFolder, 'types/api/game/*/index.d.ts')],
    'stoa-engine/demos/*': [join(distFolder, 'demos/*/game.d.ts')],
  };
  const options = {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    moduleDetection: ts.ModuleDetectionKind.Force,
    strict: language === 'ts',
    allowJs: true,
    checkJs: true,
    noEmit: true,
    skipDefaultLibCheck: true,
    // The package's own declarations are checked once.
    skipLibCheck: language !== 'ts' || pagesToCheck !== pages,
    types: [],
    paths: process.env.STOA_BUILD_DIR ? privateBuild : undefined,
  };
  return typeErrors([...files.keys()], options, files);
}

test('the C blocks of every page compile', () => {
  expect(compileC(pages)).toBe('');
});

test.each(['ts', 'js'])('the %s blocks of every page type-check', (language) => {
  expect(typeCheck(pages, language)).toEqual([]);
});

test('every link leads to a file and a heading, and the contents list every page', () => {
  const anchorsOf = (path) =>
    [...(allPages.find((page) => page.path === path)?.text.matchAll(/^#+ (.*)/gm) ?? [])].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d_ -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const linksOf = ({ path, text }) =>
    [...text.replace(/```.*?```|`[^`\n]*`/gs, '').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
      ([, file, anchor]) => ({ from: path, to: file ? join(dirname(path), file) : path, anchor }),
    );
  const links = allPages.flatMap(linksOf);
  const isBroken = ({ to, anchor }) => !existsSync(join(root, to)) || (anchor && !anchorsOf(to).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
  const listed = links.filter(({ from }) => from === 'docs/README.md').map(({ to }) => to);
  const manual = allPages.map(({ path }) => path).filter((path) => /^docs\/(?!README)/.test(path));
  expect(listed.sort()).toEqual(manual.sort());
});

describe('a mistake is reported at its line of the page', () => {
  const page = (language, ...blocks) => ({
    path: 'sample.md',
    text: blocks.map((code) => `Text.\n\`\`\`${language}\n${code}\n\`\`\`\n`).join(''),
  });

  test('in C', () => {
    expect(compileC([page('c', 'int sound;'), page('c', 'int known;', 'int *a = &known, *b = &unknown;')])).toMatch(
      /^sample.md:7:.*'unknown'/,
    );
  });

  test("in a use of a game's generated types", () => {
    const opening = "import { start } from 'stoa-engine'; import swarm from 'stoa-engine/demos/swarm';";
    const misuse = "await (await start(swarm)).commands.setPopulation({ count: 'many' });";
    expect(typeCheck([page('ts', opening, misuse)], 'ts')).toEqual([expect.stringMatching(/\(7,\d+\).*'string'/)]);
  });
});
