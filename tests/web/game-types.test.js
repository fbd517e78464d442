import { expect, test } from '@jest/globals';
import { join } from 'node:path';
import ts from 'typescript';
import { distFolder, gameFolder, root } from '../support/built.js';

test('game.d.ts types commands, channels, events and components, and refuses wrong uses', () => {
  const program = ts.createProgram([join(root, 'tests/web/support/typed-use.ts')], {
    strict: true,
    noEmit: true,
    skipDefaultLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    paths: { 'stoa-engine': [join(distFolder, 'types/index.d.ts')], kinds: [join(gameFolder('kinds'), 'game.d.ts')] },
  });
  const checked = program.getSourceFiles().filter(({ fileName }) => /(typed-use|game\.d)\.ts$/.test(fileName));
  expect(checked).toHaveLength(2);
  const problems = checked.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  expect(ts.formatDiagnostics(problems, ts.createCompilerHost({}))).toBe('');
});
