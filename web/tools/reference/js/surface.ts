// The JavaScript API as the lines of a surface.
import type { Api } from './api';

function linesOf(declarations: Api['facade'], prefix = ''): string[] {
  return declarations
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ name, named, exported, head, members, words }) => [
      ...(named ? [`${prefix}${name}: ${exported ? 'export ' : ''}${head}`] : []),
      ...members.map((member) => `${prefix}${name}.${member.name}: ${member.signatures.join('; ')}`).sort(),
      ...words.map((word) => `${prefix}${name} ${word}: member`),
    ]);
}

export function surfaceOf(api: Api): string {
  const each = (names: string[], sort: string) => names.map((name) => `${sort} ${name}: present`);
  const sections = {
    'The package': [...each(api.exports, 'import'), ...each(api.programs, 'program')],
    'stoa-engine': linesOf(api.facade),
    'stoa-engine/vite': linesOf(api.vite, 'vite '),
    '<stoa-game>': [
      ...api.attributes.map(({ name, property, holds }) => `attribute ${name}: ${holds}, as .${property}`),
      ...each(api.parts, 'part'),
      ...each(api.slots, 'slot'),
      ...each(api.cssProperties, 'CSS property'),
    ],
    'Error codes': [...each(api.codes, 'code'), ...each(api.toolCodes, 'tool code')],
    'The command line': api.commands.flatMap(([name, { operands, flags }]) => [
      `stoa ${name}: ${operands.join(' ') || 'no operands'}`,
      ...Object.entries(flags).map(([flag, value]) => `stoa ${name} --${flag}: ${value || 'no value'}`),
    ]),
  };
  const text = Object.entries(sections).map(([title, lines]) => `\n# ${title}\n${lines.join('\n')}\n`);
  return `# What the package promises to JavaScript. \`npm run make -- reference\` writes it.\n${text.join('')}`;
}
