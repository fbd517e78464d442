import { readFileSync } from 'node:fs';
import ts from 'typescript';

function compile(url) {
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext };
  const { outputText } = ts.transpileModule(readFileSync(url, 'utf8'), { compilerOptions });
  const locate = (path) => (path.startsWith('.') ? compile(new URL(`${path}.ts`, url)) : import.meta.resolve(path));
  const linked = outputText.replace(/ from '([^']+)';$/gm, (_, path) => ` from "${locate(path)}";`);
  return `data:text/javascript;base64,${Buffer.from(linked).toString('base64')}`;
}

/** Imports a module of web/ that the package does not export. It may import other .ts files and packages. */
export function importSource(path) {
  return import(compile(new URL(`../../../web/${path}`, import.meta.url)));
}
