// The route that saves scene files, on a Vite server of this test's own.
import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';

const scene = (name) => JSON.stringify({ version: 1, scenes: { [name]: {} } });
const digest = (text) => createHash('sha256').update(text).digest('hex');
const OLD = scene('Old');

let folder, assets, server, host, token;
const read = (path) => fs.readFileSync(join(assets, path), 'utf8');
const served = async (path) => (await fetch(`http://${host}/games/hello/${path}`)).text();
/** Waits for any build that is due. */
const builds = () => served('game.js').then(async () => (await fetch(`http://${host}/builds`)).json());

function ask({ method = 'PUT', game = 'hello', body = scene('New'), headers, ...query } = {}) {
  const own = { host, origin: `http://${host}`, 'sec-fetch-site': 'same-origin', authorization: `Bearer ${token}` };
  const sent = Object.entries({ ...own, ...headers }).filter(([, value]) => value !== null);
  const url = `http://${host}/games/${game}/.save?${new URLSearchParams({ path: 'a.scene.json', ...query })}`;
  return new Promise((resolve, reject) => {
    const asking = request(url, { method, headers: Object.fromEntries(sent), agent: false }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    });
    asking.on('error', reject).end(method === 'PUT' ? body : undefined);
  });
}

/** Resolves once the watcher has told everyone of a file. */
function noticed(path) {
  return new Promise((resolve) =>
    server.on('message', (message) => message.noticed === join(assets, path) && resolve()),
  );
}

beforeAll(async () => {
  folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stoa test ')));
  assets = join(folder, 'game/assets');
  fs.mkdirSync(assets, { recursive: true });
  server = fork(new URL('support/save-server.js', import.meta.url), [folder], { execArgv: [] });
  const port = await new Promise((resolve, reject) => {
    server.on('message', (message) => message.port && resolve(message.port));
    server.on('exit', () => reject(new Error('The server did not start.')));
  });
  host = `127.0.0.1:${port}`;
  token = (await ask({ method: 'POST' })).text;
});
beforeEach(async () => expect((await ask({ body: OLD, overwrite: '' })).status).toBe(200));
afterAll(async () => {
  if (server.kill()) await once(server, 'exit');
  fs.rmSync(folder, { recursive: true, force: true });
});

test('a save replaces the file whole, is served at once, and like any asset builds nothing, unlike a change to the code', async () => {
  const before = await builds();
  fs.chmodSync(join(assets, 'a.scene.json'), 0o640);
  const reader = fs.openSync(join(assets, 'a.scene.json'));
  expect((await ask({ base: digest(OLD) })).status).toBe(200);
  expect([read('a.scene.json'), await served('assets/a.scene.json')]).toEqual([scene('New'), scene('New')]);
  expect(fs.readFileSync(reader, 'utf8')).toBe(OLD);
  fs.closeSync(reader);
  expect(fs.statSync(join(assets, 'a.scene.json')).mode & 0o777).toBe(0o640);

  const path = 'levels/$& höhle.scene.json';
  const heard = noticed(path);
  // The game would refuse it once it shipped both.
  expect(await ask({ path })).toMatchObject({ status: 422, text: expect.stringMatching(/a\.scene\.json .*"New"/) });
  expect((await ask({ path, body: scene('Cave') })).status).toBe(200);
  // The watcher can miss a file that appears while it scans the folder, so touch both until it tells.
  const touch = (each) => fs.utimesSync(join(assets, each), new Date(), new Date());
  const touching = setInterval(() => ['.', 'levels', path].forEach(touch), 500);
  await heard.finally(() => clearInterval(touching));
  const manifest = await served('game.js');
  expect(manifest).toContain(
    `["${path}"]: { url: new URL('./assets/${path}', import.meta.url), size: ${scene('Cave').length} }`,
  );
  expect(manifest).toContain("saveUrl: new URL('./.save#");
  expect(fs.readdirSync(assets).sort()).toEqual(['a.scene.json', 'levels']);
  expect(await builds()).toBe(before);

  fs.writeFileSync(join(assets, 'b.scene.json'), OLD);
  await noticed('b.scene.json');
  expect([await builds(), await served('game.js')]).toEqual([before, expect.stringContaining('b.scene.json')]);
  fs.writeFileSync(join(assets, '../game.c'), '');
  await noticed('../game.c');
  expect(await builds()).toBe(before + 1);
});

test('only the own page gets the token, and only it may save', async () => {
  const strangers = [
    { origin: 'http://localhost:1' },
    { origin: 'null' },
    { origin: null },
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': null },
    // Vite itself lets any IP address through as a Host. This is only a header.
    { host: '192.0.2.1', origin: 'http://192.0.2.1' },
  ];
  for (const headers of strangers) {
    for (const method of ['POST', 'PUT']) {
      const answer = await ask({ method, headers, overwrite: '' });
      expect([headers, answer.status, answer.headers['access-control-allow-origin']]).toEqual([
        headers,
        403,
        undefined,
      ]);
      expect(answer.text).not.toContain(token);
    }
  }
  for (const authorization of [null, 'Bearer ', `Bearer ${'0'.repeat(token.length)}`]) {
    expect(await ask({ headers: { authorization }, overwrite: '' })).toMatchObject({ status: 403 });
  }
  for (const method of ['GET', 'DELETE']) expect((await ask({ method })).status).toBe(405);
  expect(read('a.scene.json')).toBe(OLD);
});

test("only a scene file within a game's assets is written", async () => {
  const outside = join(folder, 'outside');
  fs.mkdirSync(outside);
  fs.writeFileSync(join(outside, 'x.scene.json'), OLD);
  fs.symlinkSync(outside, join(assets, 'door'));
  fs.symlinkSync(join(outside, 'x.scene.json'), join(assets, 'link.scene.json'));
  fs.symlinkSync(join(outside, 'y.scene.json'), join(assets, 'dangling.scene.json'));
  const stems = ['../x', 'a/../../x', '..\\x', join(outside, 'x'), 'C:x', '.x', '', 'a//x', 'x\0', 'x'.repeat(300)];
  const links = ['door/x', 'door/y', 'link', 'dangling', 'a.scene.json/x'];
  for (const path of ['', 'game.c', 'a.json', ...[...stems, ...links].map((stem) => `${stem}.scene.json`)]) {
    expect([path, (await ask({ path, overwrite: '' })).status]).toEqual([path, 400]);
  }
  expect((await ask({ game: 'other', overwrite: '' })).status).toBe(404);
  expect([fs.readdirSync(outside), read('link.scene.json')]).toEqual([['x.scene.json'], OLD]);
  for (const link of ['door', 'link.scene.json', 'dangling.scene.json']) fs.unlinkSync(join(assets, link));
});

test('only a valid file within the limit is taken', async () => {
  const wrong = JSON.stringify({ version: 1, scenes: { A: { entities: [{ prefab: 'Shipp' }] } } });
  expect(await ask({ body: wrong, overwrite: '' })).toMatchObject({
    status: 422,
    text: expect.stringMatching(/Ship\b/),
  });
  for (const body of ['', '{', Buffer.from([0xff])]) expect((await ask({ body, overwrite: '' })).status).toBe(422);
  expect((await ask({ headers: { 'content-length': 2 ** 27 + 1 }, overwrite: '' })).status).toBe(413);
  expect((await ask({ headers: { 'transfer-encoding': 'chunked' }, overwrite: '' })).status).toBe(411);
  expect(read('a.scene.json')).toBe(OLD);
});

test('a file that is not as it was opened is overwritten only on request', async () => {
  expect(await ask()).toMatchObject({ status: 409, text: 'a.scene.json already exists.' });
  expect((await ask({ base: digest(scene('Other')) })).text).toMatch(/changed on disk/);
  expect((await ask({ path: 'gone.scene.json', base: digest(OLD) })).text).toMatch(/was deleted/);
  expect(read('a.scene.json')).toBe(OLD);

  // The page knows only the text, whatever its encoding was.
  fs.writeFileSync(join(assets, 'a.scene.json'), `\uFEFF${OLD}`, 'utf16le');
  const rivals = await Promise.all(['A', 'B'].map((name) => ask({ body: scene(name), base: digest(OLD) })));
  expect(rivals.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(read('a.scene.json')).toBe(scene(rivals[0].status === 200 ? 'A' : 'B'));
});
