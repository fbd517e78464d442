import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// What a typed rule says of one file depends on the others. As a setting, their hash tells ESLint's cache so.
const typed = ['web', 'demos/gallery'].flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder), { recursive: true }).map((path) => join(folder, path)),
);
const types = createHash('sha256');
for (const path of ['package-lock.json', 'tsconfig.json', ...typed.filter((name) => /\.[jt]sx?$/.test(name)).sort()]) {
  types.update(path).update(readFileSync(join(import.meta.dirname, path)));
}

export default defineConfig(
  globalIgnores(['build', 'dist']),
  js.configs.recommended,
  {
    files: ['web/**/*.{js,ts,tsx}', 'demos/gallery/**/*.ts'],
    ignores: ['demos/gallery/playground/examples/**'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    settings: { types: types.digest('hex') },
    rules: {
      // The type checker knows the globals.
      'no-undef': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  // Their types exist only after a build, so tests/web/overlays.test.js checks those.
  { files: ['demos/*/overlay/**/*.ts'], extends: [typescript.configs.strict] },
  // Likewise, with tests/web/game-types.test.js and playground.test.js.
  {
    files: [
      'web/tools/starters/**/*.{js,ts}',
      'tests/**/*game.ts',
      'demos/cavern/*.ts',
      'demos/gallery/playground/examples/*.ts',
    ],
    extends: [typescript.configs.strict, typescript.configs.disableTypeChecked],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  // Browser tests hold functions that run in the page.
  { files: ['tests/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // Emscripten libraries name the runtime's symbols in /* global */ comments.
  {
    files: ['native/**/*.js'],
    languageOptions: { sourceType: 'script', globals: { ...globals.browser, addToLibrary: 'readonly' } },
  },
);
