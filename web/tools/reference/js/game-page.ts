// docs/reference-typescript.md, from the doc comments of the authoring API.
import { readText } from './api';
import { readDeclarations } from './declarations';
import { entryOf } from './page';

const ENTRIES = {
  'stoa-engine/game': 'index',
  'stoa-engine/game/2d': '2d/index',
  'stoa-engine/game/3d': '3d/index',
  'stoa-engine/game/physics': 'physics',
  'stoa-engine/game/render': 'render',
  'stoa-engine/game/tiles': 'tiles/index',
};

/** `types` is the folder of the built declarations. */
export function gamePageOf(types: string): string {
  const sections = Object.entries(ENTRIES).map(([name, file]) => {
    const entries = readDeclarations(types, `api/game/${file}.d.ts`, readText)
      .filter(({ exported }) => exported)
      .sort((a, b) => a.module.localeCompare(b.module, 'en'))
      .map((each) => entryOf({ ...each, members: each.members.filter((member) => !member.name.startsWith('[')) }));
    return [`## ${name}`, ...entries].join('\n\n');
  });
  return `# TypeScript reference

<!-- \`npm run make -- reference\` writes this page from the doc comments under web/api/game/. -->

What a game in TypeScript imports. [A game in TypeScript](typescript.md) explains it.

${sections.join('\n\n')}
`;
}
