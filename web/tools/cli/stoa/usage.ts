// The words that the `stoa` command takes.
import { parseArgs } from 'node:util';
import { messageOf, ToolError } from '../../toolchain/failure.js';

interface Usage {
  readonly operands: readonly string[];
  /** Each flag, and the name of its value, or '' if it takes none. */
  readonly flags: Readonly<Record<string, string>>;
  readonly does: string;
}

export const COMMANDS = {
  new: { operands: ['DIR'], flags: { ts: '' }, does: 'Makes a game in an empty folder: in TypeScript, or else in C.' },
  dev: {
    operands: [],
    flags: { port: 'N', host: '' },
    does: "Serves this folder's game, and rebuilds it as it changes.",
  },
  build: {
    operands: [],
    flags: {},
    does: "Writes this folder's game to dist/ as a site, and to build/embed/ for any page.",
  },
  '--version': { operands: [], flags: {}, does: "Prints the engine's version." },
} satisfies Record<string, Usage>;

type Name = keyof typeof COMMANDS;

export function synopsis(name: string, { operands, flags }: Usage): string {
  return ['stoa', name, ...operands, ...Object.entries(flags).map((flag) => `[--${flag.join(' ').trim()}]`)].join(' ');
}

export const USAGE = [
  'Usage:',
  ...Object.entries(COMMANDS).map(([name, usage]) => `  ${synopsis(name, usage).padEnd(31)}${usage.does}`),
].join('\n');

export function readCommandLine([name = '', ...args]: string[]) {
  const refusal = (why: string) => new ToolError('BAD_ARGUMENT', `${why}\n${USAGE}`);
  if (!Object.hasOwn(COMMANDS, name)) throw refusal(`There is no command "${name}".`);
  const usage: Usage = COMMANDS[name as Name];
  const options = Object.fromEntries(
    Object.entries(usage.flags).map(([flag, value]) => [flag, { type: value ? 'string' : 'boolean' } as const]),
  );
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (thrown) {
    throw refusal(messageOf(thrown));
  }
  const { positionals: operands, values: flags } = parsed;
  if (operands.length !== usage.operands.length || operands.includes('')) {
    throw refusal(`stoa ${name} takes ${usage.operands.join(' and ') || 'no operand'}.`);
  }
  return { name: name as Name, operands, flags };
}
