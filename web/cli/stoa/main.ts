#!/usr/bin/env node
// The `stoa` command.
import { join } from 'node:path';
import { ToolError } from '../../toolchain/failure.js';
import { runProgram } from '../../toolchain/program.js';
import { engineFolder, engineManifest } from '../engine';
import { newProject } from './new';
import { buildSite, serveSite } from './site';

const USAGE = `Usage:
  stoa new DIR                   Makes a game in an empty folder.
  stoa dev [--port N] [--host]   Serves this folder's game, and rebuilds it as it changes.
  stoa build                     Writes it to dist/ as a static site, and to build/embed/ for any page.
  stoa --version                 Prints the engine's version.

The manual is in ${join(engineFolder, 'docs')}.`;

async function printVersion(): Promise<void> {
  console.log((await engineManifest()).version);
}

const COMMANDS = new Map([
  ['new', newProject],
  ['dev', serveSite],
  ['build', buildSite],
  ['--version', printVersion],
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
