import { expect, test } from '@jest/globals';
import { writeFiles } from '../browser/support/project.js';
import { useScratch } from '../support/scratch.js';
import { importSource } from './support/source.js';

const { checkImports } = await importSource('tools/cli/imports.ts');
const scratch = useScratch();

function check(files) {
  const root = scratch();
  writeFiles(root, { 'native/include/stoa/stoa.h': '', ...files });
  return checkImports(root).catch(({ message }) => message.split('\n'));
}

test('imports may go to an earlier layer, and meet again there', async () => {
  const faults = await check({
    'demos/gallery/main.ts': "import '../../web';",
    'web/index.ts': "export * from './api/a';\nimport('./runtime/b');",
    'web/api/a.ts': "import { b } from '../runtime/b';",
    'web/runtime/b.ts': '',
  });
  expect(faults).toBeUndefined();
});

test.each([
  "import { b } from '../api/b';",
  "import type {\n  B,\n} from '../api/b/index';",
  "export { b } from '../api/b/index.js';",
  "import '../api/b';",
  "await import('../api/b');",
  "/** @type {import('../api/b').B} */",
])('an import of a later layer fails: %j', async (source) => {
  expect(await check({ 'web/runtime/a.ts': source, 'web/api/b/index.tsx': '' })).toEqual([
    'web/runtime/a.ts imports a later layer: web/api/b/index.tsx',
  ]);
});

test('a circle fails, also one that only a type closes', async () => {
  const faults = await check({
    'web/api/a.ts': "import './b';",
    'web/api/b.ts': "import './c';",
    'web/api/c.ts': "import './d';",
    'web/api/d.ts': "import type { B } from './b';",
  });
  expect(faults).toEqual(['Imports go in a circle: web/api/b.ts → web/api/c.ts → web/api/d.ts → web/api/b.ts']);
});

test('C may neither include nor call a later layer, and a module has only the public headers', async () => {
  const faults = await check({
    'native/core/base/a.h': '',
    'native/core/base/a.c': '#include "stoa/stoa.h"\n#include "core/storage/b.h"\n// stoa_b()\nvoid stoa_a(void) {\n}',
    'native/core/storage/b.h': '',
    'native/core/storage/b.c': 'void stoa_b(void) {\n    stoa_a("stoa_b");\n    stoa_c(1);\n}',
    'native/modules/c/c.c': '#include "core/base/a.h"\nconst char *stoa_c(int one,\n    int two) {\n}',
  });
  expect(faults).toEqual([
    'native/core/base/a.c imports a later layer: native/core/storage/b.h',
    'native/modules/c/c.c is a module, and so has only native/include/, not native/core/base/a.h',
    'native/core/storage/b.c calls a later layer: stoa_c() in native/modules/c/c.c',
  ]);
});
