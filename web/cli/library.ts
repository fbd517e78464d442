import { dirname, join, relative, resolve } from 'node:path';
import { existsSync } from 'node:fs';
import ts from 'typescript';
import { bundle } from './bundle';
import { replaceFile } from './files';
import { distFolder, root } from './layout.js';

const FACADE_ENTRY = join(root, 'web/facade/index.ts');

/** Writes dist/stoa.js, the facade as one file. */
export async function buildLibrary(): Promise<void> {
  await replaceFile(join(distFolder, 'stoa.js'), await bundle(FACADE_ENTRY));
}

// Users whose TypeScript resolves modules as Node does need the extension that the sources leave out.
function withExtensions(declarations: string, source: string): string {
  return declarations.replace(/((?:from |import\(?\s*)['"])(\.[^'"]*)/g, (whole, opening: string, path: string) => {
    const suffix = ['', '/index'].find((tail) => existsSync(resolve(dirname(source), `${path}${tail}.ts`)));
    return suffix === undefined ? whole : `${opening}${path}${suffix}.js`;
  });
}

/** Writes the facade's declarations to dist/types/. The types stage of the tests is what checks the sources. */
export async function buildLibraryTypes(): Promise<void> {
  const config: unknown = ts.readConfigFile(join(root, 'tsconfig.json'), (path) => ts.sys.readFile(path)).config;
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const emit = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const files = new Map<string, string>();
  ts.createProgram([FACADE_ENTRY], { ...options, ...emit }).emit(undefined, (path, text) => files.set(path, text));
  for (const [path, text] of files) {
    await replaceFile(join(distFolder, 'types', relative(join(root, 'web'), path)), withExtensions(text, path));
  }
}
