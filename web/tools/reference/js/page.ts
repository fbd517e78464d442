// docs/reference-js.md, from the doc comments.
import { synopsis } from '../../cli/stoa/usage';
import type { Api } from './api';
import type { Declaration } from './declarations';

/** Each section, the page of the manual that explains it, and the modules that it lists. */
const SECTIONS = [
  [
    'Starting and running',
    'facade.md',
    'api/facade/start',
    'api/facade/types',
    'runtime/types',
    'protocol/game-types',
    'protocol/errors',
  ],
  ['Inspecting', 'inspect.md', 'protocol/inspect-types', 'protocol/geometry-types', 'api/facade/panel-types'],
  ['Actions and controls', 'input.md', 'runtime/input/types', 'runtime/input/controls'],
  ['3D', '3d.md', 'runtime/3d/types'],
  ['Scene files', 'scene-files.md', 'runtime/scenes/types', 'runtime/scenes/document'],
  ['Checkpoints and slots', 'saves.md', 'runtime/saves/types'],
  ['Recording and replay', 'replay.md', 'runtime/replay/types'],
  ['Reflection', 'components.md', 'protocol/description'],
  ['The element', 'embedding.md', 'api/element/types'],
  ['The Vite plugin', 'own-game.md', 'tools/vite/index'],
] as const;

const code = (text: string) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
const list = (items: string[]) => items.map(code).join(', ');
const anchor = (title: string) => `#${title.toLowerCase().replaceAll(' ', '-')}`;

export function entryOf({ name, exported, head, doc, members, words }: Declaration): string {
  const bare = [...(doc ? [] : [name]), ...members.filter((each) => !each.doc).map((each) => `${name}.${each.name}`)];
  if (bare.length > 0) throw new Error(`Give a doc comment to ${bare.join(', ')}, which the reference must explain.`);
  return [
    `### ${name === 'default' ? 'The default export' : name}`,
    words.length > 0 ? `One of ${list(words)}.` : code(head),
    exported ? doc : `${doc} It is not exported.`,
    members.map((member) => `- ${member.signatures.map(code).join('<br>')}<br>${member.doc}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function pageOf(api: Api): string {
  const declarations = [...api.facade, ...api.vite];
  const stray = declarations.find(({ module }) => !SECTIONS.some((section) => section.includes(module as never)));
  if (stray) throw new Error(`${stray.name} is public, but no section of the reference lists ${stray.module}.`);
  const sections = SECTIONS.map(([title, manual, ...modules]) => {
    const entries = modules.flatMap((module) => declarations.filter((each) => each.module === module));
    return [`## ${title}`, `See [${manual}](${manual}).`, ...entries.map(entryOf)].join('\n\n');
  });
  const titles = [...SECTIONS.map(([title]) => title), 'Markup and CSS', 'The command line'];
  return `# JavaScript reference

<!-- \`npm run make -- reference\` writes this page from the doc comments under web/. -->

The package has ${list(api.exports)}. Of the first, \`start\` and \`StoaError\` are values, and the rest are types.
Importing it also defines \`<stoa-game>\`. [Errors and limits](errors.md) has every code.
This page has what the manual shows. The declarations hold more, which any release may change.

${titles.map((title) => `- [${title}](${anchor(title)})`).join('\n')}

${sections.join('\n\n')}

## Markup and CSS

See [embedding.md](embedding.md).

- Attributes: ${list(api.attributes.map(({ name }) => name))}
- Parts: ${list(api.parts)}
- Slots: ${list(api.slots)}
- Custom properties: ${list(api.cssProperties)}

## The command line

See [own-game.md](own-game.md).

${api.commands.map(([name, usage]) => `- ${code(synopsis(name, usage))}<br>${usage.does}`).join('\n')}
`;
}
