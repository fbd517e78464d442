import { readFileSync } from 'node:fs';
import ts from 'typescript';

const compiled = new Map();

function compile(url) {
  const text = readFileSync(url, 'utf8');
  if (url.search === '?raw') return `export default ${JSON.stringify(text)};`;
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext, removeComments: true };
  const { outputText } = ts.transpileModule(text, { compilerOptions });
  const locate = (path) =>
    path.startsWith('.') ? link(new URL(path.endsWith('?raw') ? path : `${path}.ts`, url)) : import.meta.resolve(path);
  return outputText.replace(/ from '([^']+)';$/gm, (_, path) => ` from "${locate(path)}";`);
}

function link(url) {
  if (!compiled.has(url.href)) compiled.set(url.href, Buffer.from(compile(url)).toString('base64'));
  return `data:text/javascript;base64,${compiled.get(url.href)}`;
}

/** Imports a module of web/ that the package does not export. It may import other .ts files, packages and ?raw text. */
export function importSource(path) {
  return import(link(new URL(`../../../web/${path}`, import.meta.url)));
}
