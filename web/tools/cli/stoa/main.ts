#!/usr/bin/env node
// The `stoa` command.
import { join } from 'node:path';
import { runProgram } from '../../toolchain/program.js';
import { engineFolder, engineManifest } from '../../engine';
import { parsePort } from '../port';
import { newProject } from './new';
import { buildSite, serveSite } from './site';
import { readCommandLine, USAGE } from './usage';

runProgram(async () => {
  const words = process.argv.slice(2);
  if (words.length === 0 || words.includes('--help') || words.includes('-h')) {
    console.log(`${USAGE}\n\nThe manual is in ${join(engineFolder, 'docs')}.`);
    return;
  }
  const { name, operands, flags } = readCommandLine(words);
  const commands = {
    new: () => newProject(operands[0] ?? '', flags.ts ? 'ts' : 'c'),
    dev: () => serveSite(parsePort(flags.port as string | undefined), flags.host === true),
    build: buildSite,
    async '--version'() {
      console.log((await engineManifest()).version);
    },
  };
  await commands[name]();
});
