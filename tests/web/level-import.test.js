import { readdirSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { record, useGames } from './support/games.js';
import { ldtk, ldtkLayer, ldtkLevel, properties, tileLayer, tileset, tilesImage, tmx } from './support/maps.js';
import { buildScript, scriptStarter } from './support/scripts.js';

const startGame = useGames();
const startScript = scriptStarter(startGame);
const inAssets = (files) =>
  Object.fromEntries(
    Object.entries({ 'tiles.png': tilesImage(), ...files }).map(([path, content]) => [`assets/${path}`, content]),
  );

const PREFABS = `
  const Health = component('Health', { hp: i32(10) });
  const Orc = prefab('Orc', { sealed: true, has: [Sprite, Health], columns: { leader: entity, mood: enumeration('Mood', ['calm', 'very_cross']),
    paint: color, picture: asset, guards: array(entity, 3), route: string, width: f32 } });
  const Walker = prefab('Walker', { has: [Mover({ width: 4, height: 4, gravity: 900 })] });
  const cellsOf = (layer) => [0, 1, 2].map((row) => [0, 1, 2, 3].map((column) => tileAt(layer, column, row))).flat();`;

const open = async (file, files, calls = {}, more = '') => {
  const started = await startScript({
    declarations: `${PREFABS} const cave = level('cave', '${file}'${more});`,
    options: 'firstScene: cave',
    files: inAssets(files),
    calls,
  });
  const { inspect } = started.game;
  return {
    ...started,
    errors: record(started.game, 'error'),
    of: (name) => inspect.entity(inspect.find(name)).components,
    inspect,
  };
};

describe('Tiled', () => {
  test('every encoding of either format gives the same tiles', async () => {
    const gids = [1, 2, 3, 4, 0, 0x80000001, 0x40000002, 0x20000003, 0, 0, 0xe0000004, 1];
    const raw = Buffer.from(new Uint32Array(gids).buffer);
    // A frame of one block that is not compressed.
    const zstd = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 48, 0x81, 1, 0]), raw]);
    const packed = Object.entries({ '': raw, zlib: deflateSync(raw), gzip: gzipSync(raw), zstd }).map(
      ([compression, bytes]) => [compression, bytes.toString('base64')],
    );
    const xml = [
      `<data encoding="csv">\n${gids.join(',\n')}\n</data>`,
      `<data>${gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`,
      ...packed.map(
        ([compression, text]) => `<data encoding="base64" compression="${compression}">\n  ${text}\n</data>`,
      ),
    ];
    const json = [{ data: gids }, ...packed.map(([compression, data]) => ({ encoding: 'base64', compression, data }))];
    const size = { width: 4, height: 3 };
    const files = {
      'maps/a.tmx':
        `\ufeff${tmx(`<tileset firstgid="1" source="../set.tsj"/>${xml.map((data) => `<layer name="l" width="4" height="3">${data}</layer>`).join('')}`)}`.replaceAll(
          '\n',
          '\r\n',
        ),
      'b.tmj': JSON.stringify({
        ...size,
        orientation: 'orthogonal',
        tilewidth: 8,
        tileheight: 8,
        tilesets: [{ firstgid: 1, source: 'set.tsx' }],
        layers: json.map((more) => ({ type: 'tilelayer', ...size, ...more })),
      }),
      'set.tsj': JSON.stringify({ tilewidth: 8, tileheight: 8, image: 'tiles.png' }),
      'set.tsx': tileset('', ''),
    };
    const { call } = await open(
      'maps/a.tmx',
      files,
      { load: 'other.load();', cells: 'return world.all(TileLayer).map(cellsOf);' },
      `); const other = level('other', 'b.tmj'`,
    );
    await call.load();
    expect(await call.cells()).toEqual(
      new Array(11).fill([1, 2, 3, 4, 0, 0x10001, 0x20002, 0x40003, 0, 0, 0x70004, 1]),
    );
  });

  test('a player gets the level, and not its sources', async () => {
    const url = await buildScript(`export default game({ firstScene: level('cave', 'a.tmx') });`, {
      files: inAssets({ 'a.tmx': tmx(`<tileset firstgid="1" source="set.tsx"/>`), 'set.tsx': tileset('', '') }),
    });
    expect(readdirSync(new URL('assets', url)).sort()).toEqual(['cave.level.json', 'tiles.png']);
  });

  test('objects become prefabs with values and handles, or plain named entities', async () => {
    const orc = properties({
      HP: '7',
      leader: ['object', 3],
      mood: 'Very cross',
      paint: ['color', '#80ff0000'],
      picture: ['file', 'tiles.png'],
      'Sprite.z': 4,
    });
    const objects = `<objectgroup name="things" offsetx="100">
      <object id="1" name="grom" type="orc" x="8" y="4" width="16" height="8">${orc}</object>
      <object id="2" template="parts/orc.tx" x="0" y="24">${properties({ leader: ['object', 1] })}</object>
      <object id="3" class="Well" x="4" y="4" width="8" height="8" rotation="90"><ellipse/>${properties({ depth: 3, 'Light.radius': 30 })}</object>
      <object id="4" name="a/b" x="1" y="2"><polyline points="0,0 4,8"/></object>
      <object id="5" name="words" x="0" y="0" width="20" height="10"><text halign="right" bold="1">&lt;b&gt;</text></object></objectgroup>`;
    const template = `<template><tileset firstgid="9" source="../set.tsx"/><object name="kid" type="Orc" gid="11" width="8" height="8">${properties({ hp: 2, mood: 'calm' })}</object></template>`;
    const { of, inspect, errors } = await open(
      'a.tmx',
      { 'a.tmx': tmx(objects), 'parts/orc.tx': template, 'set.tsx': tileset('', '') },
      { unused: 'world.count(Light);' },
    );
    expect(of('cave').Level).toMatchObject({ width: 32, height: 24 });
    expect(of('grom')).toMatchObject({
      Transform: { x: 116, y: 16 },
      Health: { hp: 7 },
      Sprite: { z: 4 },
      Orc: {
        leader: inspect.find('Well'),
        mood: 'very_cross',
        paint: 0xff000080,
        picture: expect.stringMatching(/^tiles_/),
        width: 16,
      },
    });
    expect(of('kid')).toMatchObject({
      Transform: { x: 104, y: 4 },
      Health: { hp: 2 },
      Sprite: { frame: 2, width: 8 },
      Orc: { leader: inspect.find('grom') },
    });
    expect(of('Well')).toMatchObject({
      Transform: { x: 100, y: 16, rotation: expect.closeTo(-Math.PI / 2) },
      Light: { radius: 30 },
      LevelObject: { type: 'Well', properties: '{"depth":3,"Light.radius":30}' },
    });
    expect(of('a-b')).toMatchObject({ Transform: { x: 101, y: 22 }, LevelObject: { points: '0,0 4,-8' } });
    expect(of('words').Text).toMatchObject({ text: '<b>', align: 'right', weight: 700, offset_x: 10 });
    expect(errors).toEqual([]);
  });

  test('shapes and properties make tiles solid, for movers, casts and paths', async () => {
    const tiles = `<tile id="0" type="rock">${properties({ collides: true })}</tile>
      <tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile>
      <tile id="2">${properties({ one_way: true })}</tile><tile id="3">${properties({ cost: ['int', 9] })}</tile>`;
    const map = tmx(`${tileset(tiles)}${tileLayer('ground', '0,4,0,0, 0,0,0,0, 1,2,2147483650,3')}
      <objectgroup>${properties({ solid: true })}<object x="40" y="20" width="8" height="4"/></objectgroup>`);
    const { call } = await open(
      'a.tmx',
      { 'a.tmx': map },
      {
        heights: 'return [4, 10, 18, 28, 44].map((x) => castBox({ x, y: 15 }, { x, y: -9 })?.centre.y);',
        path: `return findPath(world.find('ground'), { column: 0, row: 0 }, { column: 2, row: 0 }).map(({ row }) => row);`,
        flow: `const way = { count: 1, x: [4], y: [20], directionX: new Float32Array(1), directionY: new Float32Array(1) };
        followFlow(world.find('ground'), { x: 20, y: 20 }, way); return [...way.directionX, ...way.directionY];`,
        type: `return tileProperties(world.find('ground'), 1).get(TileProperties).type;`,
      },
    );
    expect(await call.heights()).toEqual([8, 2, 6, 8, 4].map((y) => expect.closeTo(y, 1)));
    expect([await call.path(), await call.flow(), await call.type()]).toEqual([[0, 1, 1, 1, 0], [0, -1], 'rock']);
  });

  test('with physics, solid tiles and objects stop bodies', async () => {
    const solid = properties({ solid: true });
    const map = tmx(`${tileset()}${tileLayer('ground', '0,0,0,0, 0,0,0,0, 1,1,1,1', solid)}<objectgroup>
      <object x="100" y="20"><polygon points="0,0 20,-4 40,0 40,-12 50,9 0,9"/>${solid}</object>
      <object name="a" type="Crate" x="12" y="-20" width="8" height="8"/>
      <object name="c" type="Crate" x="116" y="-20" width="8" height="8"/></objectgroup>`);
    const { game } = await startScript({
      declarations: `prefab('Crate', { has: [RigidBody({ fixed_rotation: true }), Collider] }); const cave = level('cave', 'a.tmx');`,
      options: 'uses: [physics], firstScene: cave',
      files: inAssets({ 'a.tmx': map }),
    });
    await game.step(90);
    const heights = ['a', 'c'].map((name) => game.inspect.value(game.inspect.find(name), 'Transform.y'));
    expect(heights).toEqual([expect.closeTo(12.5, -0.3), expect.closeTo(12.5, -0.3)]);
  });

  const object = (values) =>
    tmx(
      `<group name="g"><objectgroup name="things"><object id="7" name="grom" type="Orc">${properties(values)}</object></objectgroup></group>`,
    );
  const AT_GROM = 'assets/a.tmx, layer "g", layer "things", object 7 "grom", property';
  const bomb = deflateSync(Buffer.alloc(2 ** 26)).toString('base64');
  test.each(
    [
      [object({ hp: 'lots' }), `${AT_GROM} "hp": it must be an integer`],
      [object({ mood: 'clam' }), `${AT_GROM} "mood": Mood has no value "clam" (the nearest is "calm"`],
      [object({ leader: ['object', 99] }), `${AT_GROM} "leader": the level has no object with the id 99.`],
      [object({ 'Health.pv': 1 }), 'Health has no column "pv"'],
      [object({ 'Text.size': 1 }), "Orc has no Text, and can't gain it"],
      [tmx('<tileset firstgid="1" source="lost.tsx"/>'), 'assets/a.tmx: the tileset "lost.tsx" is not in assets/.'],
      [
        tmx(tileset().replace('tiles.png', '../tiles.png')),
        'tileset "set": the image "../tiles.png" lies outside assets/',
      ],
      [tmx(tileset().replace('tiles.png', 'Tiles.png')), 'where it is spelt "tiles.png"'],
      [tmx(tileset() + tileLayer('ground', '1,2')), 'layer "ground": it has 2 cells, where its size makes 12.'],
      [tmx(tileset() + tileLayer('ground', '1,2,3,4,5,0,0,0,0,0,0,0')), 'the tileset "set" has no tile 4'],
      [
        tmx(
          `<layer name="vast" width="90000" height="90000"><data encoding="base64" compression="zlib">${bomb}</data></layer>`,
        ),
        'it is 90000 by 90000 cells',
      ],
      [
        tmx(
          `<layer name="liar" width="4" height="3"><data encoding="base64" compression="zlib">${bomb}</data></layer>`,
        ),
        'its zlib data does not unpack to 12 cells',
      ],
      [tmx('', 'orientation="oblique" width="4" height="3"'), 'orientation is wrong'],
      [tmx('<layer>'), 'line 4'],
      ['{\n  "width": 4\n  "height": 3\n}', 'line 3, column 3: a comma is expected'],
    ].map(([map, message]) => [message, map]),
  )('refuses with: %s', async (message, map) => {
    const built = buildScript(
      `${PREFABS} export default game({ uses: [layer2d], firstScene: level('cave', 'a.tmx') });`,
      { files: inAssets({ 'a.tmx': map }) },
    );
    await expect(built).rejects.toMatchObject({ code: 'BAD_LEVEL', message: expect.stringContaining(message) });
  });
});

test("STOA_LEVEL declares a scene, with a scene's options", async () => {
  const game = await startGame('quarry');
  const { inspect } = game;
  expect(inspect.entity(inspect.find('bat')).components).toMatchObject({
    Transform: { x: 6, y: 20 },
    Bat: { speed: 40, roost: inspect.find('nook') },
  });
  expect((await game.scenes.files()).map(({ path }) => path).sort()).toEqual(['cave.level.json', 'twin.level.json']);
});

describe('LDtk', () => {
  const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
  const refer = (entityIid, level = 'Cellar') => ({ entityIid, levelIid: `iid-${level}` });
  const placed = (__identifier, iid, px, fieldInstances = []) => ({
    __identifier,
    iid,
    px,
    __pivot: [0.5, 1],
    defUid: 2,
    width: 4,
    height: 4,
    fieldInstances,
  });
  const fields = [
    field('hp', 'Int', 3),
    field('mood', 'LocalEnum.Mood', 'Very_cross'),
    field('paint', 'Color', null),
    field('leader', 'EntityRef', refer('x', 'Hall')),
    field('guards', 'Array<EntityRef>', [refer('w')]),
    field('route', 'Array<Point>', [
      { cx: 0, cy: 0 },
      { cx: 3, cy: 2 },
    ]),
  ];
  const cellar = ldtkLevel(
    'Cellar',
    [
      ldtkLayer('Things', 'Entities', {
        entityInstances: [placed('Orc', 'o', [10, 8], fields), placed('Walker', 'w', [20, 4])],
      }),
      ldtkLayer('Collisions', 'IntGrid', { intGridCsv: [0, 0, 0, 0, 0, 2, 0, 0, 1, 1, 3, 0] }),
    ],
    { worldX: 32, worldY: 8, __neighbours: [{ levelIid: 'iid-Hall', dir: 'w' }] },
  );
  const files = {
    'world.ldtk': ldtk([
      ldtkLevel('Hall', []),
      { ...cellar, layerInstances: null, externalRelPath: 'world/Cellar.ldtkl' },
    ]),
    'world/Cellar.ldtkl': JSON.stringify(cellar),
  };

  test('a level in a file of its own has its fields, its IntGrid and its neighbours', async () => {
    const calls = {
      cells: `return cellsOf(world.find('Collisions'));`,
      ladder: 'return castBox({ x: 0, y: 12 }, { x: 30, y: 12 }, undefined, { triggers: true, layers: 2 }).centre.x;',
    };
    const { game, of, inspect, call, errors } = await open(
      'world.ldtk',
      files,
      calls,
      `, { level: 'Cellar' }); level('hall', 'world.ldtk'`,
    );
    expect(of('Orc')).toMatchObject({
      Transform: { x: 10, y: 18 },
      Health: { hp: 3 },
      Orc: { mood: 'very_cross', leader: null, guards: [inspect.find('Walker'), null, null], route: '4,20 28,4' },
    });
    expect(of('cave').Level).toMatchObject({ world_x: 32, world_y: -32, background: 0x102030ff });
    expect(of('cave/Hall').LevelNeighbour).toEqual({
      side: 'west',
      scene: 'hall',
      area: { left: -32, bottom: 8, width: 32, height: 24 },
    });
    expect([await call.cells(), await call.ladder()]).toEqual([
      [0, 0, 0, 0, 0, 2, 0, 0, 1, 1, 3, 0],
      expect.closeTo(8),
    ]);
    await game.step(30);
    expect(of('Walker')).toMatchObject({ Transform: { y: expect.closeTo(10) }, Mover: { grounded: true } });
    expect(errors).toEqual([]);
  });

  test('a level that is not there is named, with the nearest', async () => {
    const built = buildScript(`export default game({ firstScene: level('cave', 'world.ldtk', { level: 'Celar' }) });`, {
      files: inAssets(files),
    });
    await expect(built).rejects.toThrow('assets/world.ldtk: it has no level "Celar" (the nearest is "Cellar"');
  });
});
