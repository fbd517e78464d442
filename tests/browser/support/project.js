// Runs npm and what it installs as a user would, in a folder outside the checkout.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach } from '@jest/globals';

/** What npm and Jest tell their children about this repository. */
const INHERITED =
  /^(npm_(package_|lifecycle_|command|config_local_prefix|config_loglevel)|INIT_CWD|NODE_ENV|STOA_BUILD_DIR)/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  NO_COLOR: '1',
};

export const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd, env });

export const install = (cwd, ...packages) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);

export const bin = (project, name) => join(project, 'node_modules/.bin', name);

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Resolves with the URL that a starting Vite server prints, or rejects with its output if it ends first. */
export function urlOf(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (text) => {
        output += text;
        const url = /Local:\s+(http:\S+\/)/.exec(output)?.[1];
        if (url) resolve(url);
      });
    }
    server.on('error', reject).on('exit', () => reject(new Error(output)));
  });
}

/** Returns a function that starts a project's dev server and resolves with its URL. It stops after the test. */
export function useDevServer() {
  const servers = [];
  afterEach(async () => {
    for (const server of servers.splice(0)) if (server.kill()) await once(server, 'exit');
  });
  return (cwd, name) => {
    servers.push(spawn(bin(cwd, name), ['dev', '--port', '0'], { cwd, env }));
    return urlOf(servers.at(-1));
  };
}
