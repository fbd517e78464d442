import { readFileSync } from 'node:fs';
import ts from 'typescript';

function compile(url) {
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext };
  const { outputText } = ts.transpileModule(readFileSync(url, 'utf8'), { compilerOptions });
  const linked = outputText.replace(/ from '(\.[^']+)'/g, (_, path) => ` from "${compile(new URL(`${path}.ts`, url))}"`);
  return `data:text/javascript;base64,${Buffer.from(linked).toString('base64')}`;
}

/** Imports a module of web/ that the package does not export. It may import other .ts files, but no package. */
export function importSource(path) {
  return import(compile(new URL(`../../../web/${path}`, import.meta.url)));
}
