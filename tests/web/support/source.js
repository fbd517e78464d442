import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { buildFolder } from '../../support/built.js';

const folder = join(buildFolder, 'sources');
const compiled = new Map();

/** Named by its content, and put in place whole, since test files run side by side. */
function store(code) {
  const path = join(folder, `${createHash('sha256').update(code).digest('hex')}.mjs`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.${process.pid}`, code);
    renameSync(`${path}.${process.pid}`, path);
  }
  return pathToFileURL(path).href;
}

function translate(url) {
  const text = readFileSync(url, 'utf8');
  if (url.search === '?raw') return `export default ${JSON.stringify(text)};`;
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext };
  const { outputText } = ts.transpileModule(text, { compilerOptions });
  const locate = (path) =>
    path.startsWith('.')
      ? compile(new URL(/(\?raw|\.js)$/.test(path) ? path : `${path}.ts`, url))
      : import.meta.resolve(path);
  return outputText.replace(/ from '([^']+)';$/gm, (_, path) => ` from "${locate(path)}";`);
}

function compile(url) {
  if (!compiled.has(url.href)) compiled.set(url.href, store(translate(url)));
  return compiled.get(url.href);
}

/** Imports a module of web/ that the package does not export. It may import other .ts files, text and packages. */
export function importSource(path) {
  return import(compile(new URL(`../../../web/${path}`, import.meta.url)));
}
