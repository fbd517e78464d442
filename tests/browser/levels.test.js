// Levels from Tiled and LDtk, as they are drawn. Each map's bottom left corner is the middle of the canvas.
import { expect, test } from '@jest/globals';
import { ldtk, ldtkLayer, ldtkLevel, tileLayer, tileset, tilesImage, tmx } from '../web/support/maps.js';
import { useBrowser } from './support/browser.js';
import { BLACK, BLUE, easel, GREEN, RED, WHITE, YELLOW } from './support/easel.js';

const ONE = '1,0,0,0, 0,0,0,0, 0,0,0,0';
const tile = (x, y, t, more) => ({ px: [x, y], t, ...more });
const MAPS = {
  'padded.tmx':
    tmx(`<tileset firstgid="1" name="set" tilewidth="8" tileheight="8" margin="2" spacing="1"><tileoffset x="4" y="-2"/>
    <image source="padded.png" trans="00ff00"/></tileset>${tileLayer('l', '1,2,3,2147483652, 0,0,0,0, 0,0,0,0')}`),
  'groups.tmx':
    tmx(`${tileset()}<group offsetx="8" opacity="0.5">${tileLayer('l', ONE, '', 'offsety="8"')}</group>${tileLayer('hidden', ONE, '', 'visible="0"')}
    <imagelayer offsety="24" repeatx="1" tintcolor="#00ff00"><image source="tiles.png"/></imagelayer>`),
  'far.tmx': tmx(
    tileset() + tileLayer('l', ONE, '', 'parallaxx="0.5"'),
    'orientation="orthogonal" width="4" height="3" parallaxoriginx="40"',
  ),
  'parts.tmx': tmx(`<tileset firstgid="1" name="parts" tilewidth="8" tileheight="8">
    <tile id="0" x="8" width="8" height="8"><image source="tiles.png"/><animation><frame tileid="0" duration="500"/><frame tileid="5" duration="500"/></animation></tile>
    <tile id="5" x="16" width="8" height="8"><image source="tiles.png"/></tile></tileset>${tileLayer('l', '6,0,0,0, 0,0,0,0, 0,0,0,0')}
    <objectgroup><object gid="1" x="16" y="24" width="16" height="16"/><object gid="2147483654" x="40" y="24" width="16" height="16"/></objectgroup>`),
  'endless.tmx': tmx(
    `${tileset()}<layer name="l"><data encoding="csv"><chunk x="-16" y="-1" width="2" height="1">3,4</chunk></data></layer>`,
    'orientation="orthogonal" width="4" height="3" infinite="1"',
  ),
  'stacked.ldtk': ldtk([
    ldtkLevel('Hall', [
      ldtkLayer('Tiles', 'Tiles', {
        __tilesetDefUid: 3,
        gridTiles: [tile(0, 0, 0), tile(0, 0, 2, { a: 0.5 }), tile(4, 0, 3, { f: 3 }), tile(8, 0, 1)],
      }),
    ]),
  ]),
};
const nameOf = (file) => file.split('.')[0];

const open = easel(useBrowser(), {
  assets: { ...MAPS, 'tiles.png': tilesImage(), 'padded.png': tilesImage({ margin: 2, spacing: 1, extra: 3 }) },
  declarations: Object.keys(MAPS)
    .map((file) => `level('${nameOf(file)}', '${file}');`)
    .join(' '),
  scenes: { only: 'for (const load of world.scenes) load.unload(); loadScene(args.name);' },
});
const near = (colour) => colour.map((part) => expect.closeTo(part, -0.6));

test('tilesets, layers and objects look as they do in their editors', async () => {
  const { page, run, step } = await open();
  const show = (name) => run('only', { name });
  let at = await show('padded');
  expect([at(3, 25), at(4, 25), at(5, 25), at(15, 20), at(27, 18), at(28, 25), at(35, 25)]).toEqual([
    BLACK,
    WHITE,
    RED,
    BLACK,
    BLUE,
    YELLOW,
    WHITE,
  ]);
  at = await show('groups');
  expect([at(4, 20), at(12, 12), at(12, -4), at(-52, -4), at(4, -4)]).toEqual([
    BLACK,
    near([128, 0, 0]),
    GREEN,
    GREEN,
    BLACK,
  ]);
  at = await show('far');
  expect([at(-20, 23), at(-19, 23), at(4, 20)]).toEqual([WHITE, RED, BLACK]);
  at = await show('parts');
  expect([at(4, 20), at(17, 14), at(31, 0), at(41, 14), at(55, 15)]).toEqual([BLUE, WHITE, GREEN, BLUE, WHITE]);
  expect((await step(30))(31, 0)).toEqual(BLUE);
  at = await show('endless');
  expect([at(4, 4), at(12, 4)]).toEqual([BLUE, YELLOW]);
  at = await show('stacked');
  expect([at(2, 20), at(6, 20), at(10, 20), at(20, 4)]).toEqual([near([128, 0, 128]), YELLOW, GREEN, [16, 32, 48]]);
  expect(page.errors).toEqual([]);
});
