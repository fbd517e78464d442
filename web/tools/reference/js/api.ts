// Gathers all that the package promises to JavaScript, to a page and to a shell.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from '../../cli/stoa/usage';
import { FLAGS, TEXTS } from '../../../api/element/attributes';
import { shownNames } from '../surface';
import { readDeclarations } from './declarations';

export type Api = ReturnType<typeof readApi>;

export const readText = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

/** `types` is the folder of the built declarations. */
export function readApi(root: string, types: string, read = readText) {
  /** The distinct first groups of a pattern's matches, in these files and the files of these folders. */
  const captures = (pattern: RegExp, ...paths: string[]) => {
    const filesIn = (path: string) =>
      readdirSync(path, { recursive: true, encoding: 'utf8' }).map((name) => join(path, name));
    const isFile = (path: string) => /\.\w+$/.test(path);
    const files = paths.flatMap((path) =>
      isFile(path) ? [join(root, path)] : filesIn(join(root, path)).filter(isFile),
    );
    const matches = files.flatMap((file) => [...(read(file) ?? '').matchAll(pattern)]);
    return [...new Set(matches.flatMap((match) => match[1] ?? []))].sort();
  };
  const { exports, bin } = JSON.parse(read(join(root, 'package.json')) ?? '') as Record<'exports' | 'bin', object>;
  // The element has more parts, for its own stylesheet.
  const manual = read(join(root, 'docs/embedding.md'))?.match(/^The parts are [^]*?\.\s/m)?.[0];
  const shown = shownNames(root);
  const isShown = (name: string) => name.match(/\w+/g)?.every((word) => shown.has(word)) ?? false;
  /** What the manual shows of an entry. It uses the members of many a type that it never names, and aliases explain those. */
  const promisedBy = (entry: string) =>
    readDeclarations(types, entry, read)
      .map((each) => ({
        ...each,
        named: each.name === 'default' || isShown(each.name),
        members: each.members.filter(({ name }) => isShown(name)),
      }))
      .filter(({ named, members, head }) => named || members.length > 0 || head.startsWith('type '));
  return {
    facade: promisedBy('index.d.ts'),
    vite: promisedBy('tools/vite/index.d.ts'),
    attributes: [
      ...Object.keys(TEXTS).map((name) => ({ name, property: name, holds: 'text' })),
      ...Object.entries(FLAGS).map(([property, name]) => ({ name, property, holds: 'flag' })),
    ],
    parts: captures(
      /\bpart(?:\(\s*'\w+',\s*|\.add\()'([\w-]+)'/g,
      'web/api/element/view.ts',
      'web/api/facade/overlay.ts',
    ).filter((part) => manual?.includes(`\`${part}\``)),
    slots: captures(/'slot'\), \{ name: '([\w-]+)'/g, 'web/api/element/view.ts'),
    cssProperties: captures(/(--stoa-[a-z-]*[a-z])\b/g, 'web/api/element/element.css'),
    codes: captures(/^STOA_ERROR\((\w+),/gm, 'native/include/stoa/errors.def'),
    toolCodes: captures(
      /(?:new ToolError|super)\(\s*'([A-Z_]+)'/g,
      'web/tools/cli',
      'web/tools/script',
      'web/tools/toolchain',
      'web/tools/importers',
      'web/tools/vite',
    ),
    exports: Object.keys(exports).map((path) => `stoa-engine${path.slice(1)}`),
    programs: Object.keys(bin),
    commands: Object.entries(COMMANDS),
  };
}
