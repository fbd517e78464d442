// A surface is the public API as text: a line `NAME: SHAPE` for each promise, where no two names are alike. Blank lines
// and those that start with # are for the reader.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The pages of docs/ that are generated, or are for those who work on the engine. */
const NOT_MANUAL = /^(reference-.*|architecture|contributing|fuzzing|glossary|performance)\.md$/;

/** The words in the manual's code, which are all that is promised. One written as a member is also there as `.word`. */
export function shownNames(root: string): Set<string> {
  const pages = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).filter(
    (name) => name.endsWith('.md') && !NOT_MANUAL.test(name),
  );
  const texts = ['../README.md', ...pages].map((name) => readFileSync(join(root, 'docs', name), 'utf8'));
  const code = texts.flatMap((text) => text.match(/```.*?```|`[^`]+`/gs) ?? []).join(' ');
  return new Set(
    code
      .replaceAll('->', '.')
      .match(/\.?\w+/g)
      ?.flatMap((word) => [word, word.replace('.', '')]),
  );
}

function promisesOf(surface: string): Map<string, string> {
  const lines = surface.split('\n').filter((line) => line !== '' && !line.startsWith('#'));
  const promises = new Map<string, string>();
  for (const line of lines) {
    const [name = '', ...shape] = line.split(': ');
    if (promises.has(name)) throw new Error(`A surface has two lines for ${name}.`);
    promises.set(name, shape.join(': '));
  }
  return promises;
}

/** A sentence for each recorded promise that `current` does not keep. */
export function breaksOf(recorded: string, current: string): string[] {
  const now = promisesOf(current);
  return [...promisesOf(recorded)].flatMap(([name, shape]) => {
    const newShape = now.get(name);
    if (newShape === undefined) return [`${name} is gone.`];
    return newShape === shape ? [] : [`${name} was \`${shape}\`, and is now \`${newShape}\`.`];
  });
}

/** What a test says when the sources differ from their recorded surface, or '' if they agree. */
export function complaintOf(recorded: string, current: string): string {
  const breaks = breaksOf(recorded, current);
  if (breaks.length > 0) {
    const cure = 'Undo that. If the break is meant, run `npm run make -- reference` and say so in the commit.';
    return ["This breaks the public API, and so people's games:", ...breaks.map((line) => `  ${line}`), cure].join(
      '\n',
    );
  }
  if (recorded === current) return '';
  const before = promisesOf(recorded);
  const added = [...promisesOf(current).keys()].filter((name) => !before.has(name));
  return `Nothing is broken. Run \`npm run make -- reference\` to record ${added.join(', ') || 'the new order'}.`;
}
