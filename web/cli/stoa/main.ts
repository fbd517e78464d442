#!/usr/bin/env node
// The `stoa` command.
import { ToolError } from '../../toolchain/failure.js';
import { runProgram } from '../../toolchain/program.js';
import { newProject } from './new';
import { buildSite, serveSite } from './site';

const USAGE = `Usage:
  stoa new DIR          Makes a game in an empty folder.
  stoa dev [--port N]   Serves this folder's game, and rebuilds it as it changes.
  stoa build            Writes it to dist/ as a static site.`;

const COMMANDS = new Map([
  ['new', newProject],
  ['dev', serveSite],
  ['build', buildSite],
]);

runProgram(async () => {
  const [name = '--help', ...args] = process.argv.slice(2);
  if ([name, ...args].some((word) => word === '--help' || word === '-h')) {
    console.log(USAGE);
    return;
  }
  const command = COMMANDS.get(name);
  if (!command) throw new ToolError('BAD_ARGUMENT', `There is no command "${name}".\n${USAGE}`);
  await command(args);
});
