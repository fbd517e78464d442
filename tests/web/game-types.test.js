import { expect, test } from '@jest/globals';
import { join } from 'node:path';
import { programOf, ts } from '../support/typescript.js';
import { distFolder, gameFolder, root } from '../support/built.js';

/** What a user's project of these files would find wrong, in them and in the others that `checks` matches. */
function problemsIn(files, checks) {
  const types = (path) => [join(distFolder, 'types', path)];
  const program = programOf(
    files.map((file) => join(root, file)),
    {
      strict: true,
      noEmit: true,
      skipDefaultLibCheck: true,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      types: [],
      paths: {
        'stoa-engine': types('index.d.ts'),
        'stoa-engine/game': types('api/game/index.d.ts'),
        'stoa-engine/game/*': types('api/game/*'),
        kinds: [join(gameFolder('kinds'), 'game.d.ts')],
      },
    },
  );
  const checked = program.getSourceFiles().filter(({ fileName }) => checks.test(fileName));
  expect(checked.length).toBeGreaterThan(files.length);
  const problems = checked.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  return ts.formatDiagnostics(problems, ts.createCompilerHost({}));
}

test('game.d.ts types commands, channels, events and components, and refuses wrong uses', () => {
  expect(problemsIn(['tests/web/support/typed-use.ts'], /(typed-use|game\.d)\.ts$/)).toBe('');
});

test("a TypeScript game's declarations give it its types, which refuse wrong uses", () => {
  const games = [
    'web/tools/starters/ts/game',
    'tests/games/mixed',
    'tests/bench/games/iteration',
    'tests/bench/games/scripted',
  ];
  const files = ['tests/web/support/typed-game.ts', ...games.map((folder) => `${folder}/game.ts`)];
  expect(problemsIn(files, /game\.ts$|api\/game\//)).toBe('');
});
