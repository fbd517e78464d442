import { describe, expect, test } from '@jest/globals';
import { useGames } from './support/games.js';
import { importSource } from './support/source.js';

const load = (name) => importSource(`devtools/inspector/entities/${name}.ts`);
const { columnsInView, columnsOf, componentsOf } = await load('columns');
const { csvCell, exportRows, MOST_VALUES } = await load('export');
const { interpret } = await load('interpret');
const { openAncestors, Rows, sceneRow, shiftOf, treeRows } = await load('rows');
const { ROW_PX, scaleOf, topAt, topShowing } = await load('scale');
const { suggest } = await load('suggest');

const startGame = useGames();
const startKinds = () => startGame('kinds', { mode: 'inline' });

describe('copying', () => {
  test.each([
    [-5, '-5'],
    [-1.5e-7, '-1.5e-7'],
    [-(2n ** 63n), '-9223372036854775808'],
    [false, 'false'],
    [null, ''],
    ['', '""'],
    ['a,"b"\nc', '"a,""b""\nc"'],
    ['=1+1', `"'=1+1"`],
    ['+1', `"'+1"`],
    ['-5', `"'-5"`],
    ['@SUM(A1)', `"'@SUM(A1)"`],
    ['  =1', `"'  =1"`],
    ['\tx', `"'\tx"`],
    ['＝1', `"'＝1"`],
    ['a=1', '"a=1"'],
    [-Infinity, `"'-Infinity"`],
    [{ big: 2n ** 64n - 1n, gaps: [null, NaN] }, '"{""big"":""18446744073709551615"",""gaps"":[null,""NaN""]}"'],
  ])('CSV cell %#', (value, cell) => expect(csvCell(value)).toBe(cell));

  test('keeps values exact, and leaves out the fields that an entity lacks', async () => {
    const { inspect } = await startKinds();
    const [sample, ship] = [inspect.find('sample'), inspect.find('ship')];
    const paths = ['Numbers.huge', 'Numbers.tiny', 'Rich.stops', 'Rich.limit', 'Health.hp'];
    expect(JSON.parse(exportRows(inspect, [sample, ship], paths, 'json'))).toEqual([
      {
        id: sample,
        name: 'sample',
        prefab: 'Sample',
        'Numbers.huge': '18446744073709551615',
        'Numbers.tiny': -100,
        'Rich.stops': [1, -2, 3],
        'Rich.limit': null,
      },
      { id: ship, name: 'ship', prefab: 'Ship', 'Health.hp': 100 },
    ]);
    expect(exportRows(inspect, [sample, ship], paths, 'csv').split('\r\n')).toEqual([
      `id,name,prefab,${paths.join(',')}`,
      `${sample},"sample","Sample",18446744073709551615,-100,"[1,-2,3]",,`,
      `${ship},"ship","Ship",,,,,100`,
      '',
    ]);
    expect(JSON.parse(exportRows(inspect, [], paths, 'json'))).toEqual([]);
  });

  test('refuses too much before it reads anything', () => {
    expect(() => exportRows(null, new Array(MOST_VALUES / 4 + 1), ['Bat.age'], 'csv')).toThrow('250,000 rows');
  });
});

describe('the tree', () => {
  test('lists what is open, in order', async () => {
    const game = await startKinds();
    const { inspect } = game;
    const cave = await game.commands.loadCave({ bats: 2 });
    const outline = (toggled) => {
      const rows = treeRows(inspect, toggled);
      const label = (id) => (id < 0 ? 'scene' : (inspect.summary(id).name ?? inspect.summary(id).prefab));
      const all = rows.slice(0, rows.count);
      expect(all.map(({ id }) => rows.indexOf(id))).toEqual([...all.keys()]);
      expect(rows.slice(2, 5)).toEqual(all.slice(2, 5));
      return all.map(({ id, depth }) => `${depth}${label(id)}`).join(' ');
    };
    expect(outline(new Set())).toBe('0scene 1ship 1null 1sample 0scene 1Bat 1Bat');
    const barrel = inspect.find('ship/port/barrel');
    const open = openAncestors(inspect, new Set([sceneRow(inspect.summary(barrel).scene), sceneRow(cave)]), barrel);
    expect(outline(open)).toBe('0scene 1ship 2port 3barrel 2Turret 1null 1sample 0scene');
    expect(openAncestors(inspect, open, barrel)).toBe(open);
    await inspect.destroy(inspect.find('ship/port'));
    expect(outline(open)).toBe('0scene 1ship 2Turret 1null 1sample 0scene');
  });

  test('may be deeper than the call stack', () => {
    const DEPTH = 30_000;
    const chain = {
      scenes: () => [{ id: 0 }],
      summary: (id) => ({ parent: id > 1 ? id - 1 : null, scene: 0 }),
      query: ({ parent = 0 }) => [parent + 1],
    };
    const rows = treeRows(chain, openAncestors(chain, new Set(), DEPTH));
    expect(rows.at(rows.count - 1)).toMatchObject({ id: DEPTH, depth: DEPTH });
  });
});

describe('scrolling', () => {
  test('follows rows that move as a body, and not one that leaves alone', () => {
    const ids = [...Array(100).keys()];
    const shift = (after) => shiftOf(new Rows().append(ids), new Rows().append(after), 50, 60);
    expect(shift([200, 201, ...ids])).toBe(2);
    expect(shift(ids.slice(7).filter((id) => id !== 59))).toBe(-7);
    expect(shift([50, ...ids.slice(1, 50), 0, ...ids.slice(51)])).toBe(0);
    expect(shift([...ids].reverse())).toBe(0);
    expect(shift([])).toBe(0);
  });

  test.each([0, 3, 1000, 500_000, 2 ** 24])('reaches both ends of %i rows', (count) => {
    const scale = scaleOf(count, 300);
    expect(scale.height).toBeLessThan(8_000_000);
    expect(topAt(scale, 0)).toBe(0);
    const end = Math.max(0, count * ROW_PX - 300);
    expect(topAt(scale, scale.height - 300 - 0.6)).toBe(end);
    if (count > 0) expect(topShowing(count - 1, 0, 300)).toBe(end);
  });
});

describe('the filter box', () => {
  test('tells filters from searches', async () => {
    const { inspect } = await startKinds();
    await inspect.rename(inspect.find('sample'), 'Ship <b> wreck');
    const wanted = (text) => interpret(inspect, text).wanted;
    expect(wanted('  ')).toEqual({});
    expect(wanted(' Turret !Hidden Health.hp < 20')).toEqual({ filter: 'Turret !Hidden Health.hp < 20' });
    expect(wanted('barr')).toEqual({ search: 'barr' });
    expect(wanted('no such thing')).toEqual({ search: 'no such thing' });
    expect(wanted('"Ship"')).toEqual({ search: 'Ship' });
    expect(wanted('Ship <b>')).toEqual({ search: 'Ship <b>' });
    expect(wanted('#12')).toEqual({ search: '#12' });
    expect(interpret(inspect, 'Turret Helth').problem).toContain('Helth');
    expect(interpret(inspect, 'Health.hp <')).toEqual({ problem: expect.stringContaining('needs a value at its end') });
  });

  test('suggests components, columns and values for the word at the caret', async () => {
    const { description } = (await startKinds()).inspect;
    const texts = (typed) => suggest(description, typed.replace('|', ''), typed.indexOf('|')).map(({ text }) => text);
    expect(texts('Ship !hid|')).toEqual(['Ship !Hidden']);
    expect(texts('Tu|x Hidden')).toEqual(['Turret Hidden']);
    expect(texts('hp|').sort()).toEqual(['Health.hp', 'Shield.hp']);
    expect(texts('Bits.mood == |')).toEqual(['idle', 'chase', 'flee'].map((name) => `Bits.mood == ${name}`));
    expect(texts('Bits.flag != t|')).toEqual(['Bits.flag != true']);
    expect(texts('Bits.flag !Hid|')).toEqual(['Bits.flag !Hidden']);
    for (const typed of ['|', 'Ship|', '"Sh|', 'Health.hp < 2|']) expect(texts(typed)).toEqual([]);
  });
});

test("the table has the columns of the result, with the filter's first", async () => {
  const { inspect } = await startKinds();
  const columns = (wanted) => columnsOf(inspect.description, componentsOf(inspect, wanted, inspect.query(wanted)));
  const paths = (list) => list.map(({ path }) => path);
  expect(paths(columns({ filter: 'Shield.hp > 0' }))).toEqual(['Shield.hp', 'Health.hp', 'id', 'prefab']);
  expect(paths(columns({ search: 'barrel' }))).toEqual(['Health.hp', 'id', 'prefab']);
  const all = columns({});
  expect(columnsInView(all, all[5].left + 1, all[5].width)).toEqual(all.slice(5, 7));
});
