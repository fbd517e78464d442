// Runs the language service off the page's thread. It reads the code, and never runs it.
import { expose, proxy } from 'comlink';
import type TypeScript from 'typescript';
import { createService } from './service';

/** `folder` is the URL of the site's playground/. */
async function open(folder: string) {
  const [compiler, declarations] = await Promise.all([
    import(/* @vite-ignore */ `${folder}typescript.js`) as Promise<{ default: typeof TypeScript }>,
    fetch(`${folder}declarations.json`).then((response) => response.json() as Promise<Record<string, string>>),
  ]);
  return proxy(createService(compiler.default, declarations));
}

export type Open = typeof open;

expose(open);
