// The inspector's console, apart from its views.
import { expect, test } from '@jest/globals';
import { useGames } from './support/games.js';
import { importSource } from './support/source.js';

const { complete } = await importSource('devtools/inspector/console/complete.ts');
const { evaluate, isUnfinished, withEntityNumbers } = await importSource('devtools/inspector/console/evaluate.ts');
const { IdTracker, idsWithin } = await importSource('devtools/inspector/console/ids.ts');
const { childrenOf, preview } = await importSource('devtools/inspector/console/preview.ts');
const { Transcript } = await importSource('devtools/inspector/console/transcript.ts');

const startGame = useGames();

test('the prompt gives its last expression, awaits, and keeps its declarations', async () => {
  const scope = Object.create({
    count: () => 7,
    get $0() {
      return 5;
    },
  });
  for (const [source, value] of [
    ['count() + $0 // a comment', 12],
    ['{ a: 1, b: [2] };', { a: 1, b: [2] }],
    ['{ let inner = 1; inner++ } typeof inner', 'undefined'],
    ['const { a, b: [c = 3], ...rest } = await Promise.resolve({ a: 1, b: [], d: 4 })', undefined],
    ['[a, c, rest]', [1, 3, { d: 4 }]],
    ['const a = twice(4)\nfunction twice(n) { return 2 * n }\na;;', 8],
    ['class Box { size = twice(a) }', undefined],
    ['var a; let c; [new Box().size, c]', [16, undefined]],
    ['let sum = 0\nfor await (const n of [1, 2]) sum += n\nif (sum) sum++\nsum', 4],
    ['const count = 1, $0 = 2; count + $0', 3],
    ['Promise.resolve(9)', 9],
  ]) {
    expect([source, await evaluate(source, scope)]).toEqual([source, value]);
  }
  expect(globalThis.sum).toBeUndefined();
  await expect(evaluate('missing', scope)).rejects.toThrow('missing is not defined');
  await expect(evaluate('1 +* 2', scope)).rejects.toThrow('Unexpected token (1:3)');
});

test('only code that more lines could mend is unfinished', () => {
  const open = ['f(', 'if (a) {\n', '1 +', '`a', '/* a', '{ a: 1, b: 2,', 'game.'];
  const closed = ['', '1', '{ a: 1, b: 2 }', '1 +* 2', "'a", 'f())'];
  expect([...open, ...closed].filter(isUnfinished)).toEqual(open);
});

test("completion knows the game's names and any object's properties, and calls nothing", () => {
  const description = {
    components: [{ name: 'Health' }, { name: 'Hero', prefab: true }],
    columns: [{ name: 'hp', component: 0, kind: 'f32' }],
    commands: [
      { name: 'heal', args: 'heal_args' },
      { name: 'hidden', internal: true },
    ],
    channels: [{ name: 'score' }],
    systems: [{ name: 'hurt' }],
    kinds: { heal_args: { fields: [{ name: 'amount' }, { name: 'all' }] } },
  };
  let calls = 0;
  const scope = { commands: {}, boom: () => calls++, rows: [{ left: 1 }], big: new Float32Array(1e6) };
  for (const [source, texts] of [
    ['1 + boo', ['boom', 'Boolean']],
    ['rows[0]?.l', ['left']],
    ['big.len', ['length']],
    ['commands.', ['heal']],
    ['commands.heal({ amount: 1, al', ['all']],
    ["commands['heal']({ am", ['amount']],
    ["game.commands['h", ['heal']],
    ["channels['", ['score']],
    ["inspect.enableSystem('", ['hurt']],
    ["query('Hero !he", ['Health', 'Hero', 'Health.hp']],
    ['get($0, "', ['Health.hp']],
    ...["query('Health.hp < H", "query('Hero'", 'boom().to', 'nothing.at.a', '// boo', '1.', 'rows'].map((each) => [
      each,
      [],
    ]),
  ]) {
    expect([source, complete(source, scope, { description }).suggestions.map(({ text }) => text)]).toEqual([
      source,
      texts,
    ]);
  }
  expect(calls).toBe(0);
});

test('an entity can be typed as the panel shows it, and strings and comments are left alone', async () => {
  const { formatEntity } = await importSource('protocol/entity-text.ts');
  expect([4294969174, 7].map(formatEntity)).toEqual(['#1878v1', '#7']);
  expect(await evaluate(withEntityNumbers("[#1878v1, #7, '#123'] // #5"), {})).toEqual([4294969174, 7, '#123']);
});

test("find() completes to entities' names, and a misspelt one is told the names that there are", async () => {
  const { createScope } = await importSource('devtools/inspector/console/helpers.ts');
  const game = await startGame('tumble');
  const offered = (source) => complete(source, {}, game.inspect).suggestions.map(({ text }) => text);
  expect(offered("find('paddle ")).toEqual(['Paddle wheel']);
  expect(offered("find('Car/f")).toEqual(['Car/Front wheel']);
  const { find } = createScope({ game, reader: () => game.inspect });
  expect(() => find('Car/Chasis')).toThrow(/no entity named "Car\/Chasis" \(there are .*Car\/Chassis/);
});

test('any value has a short preview, and expands a hundred rows at a time', () => {
  const cycle = {
    big: 2n ** 64n,
    get trap() {
      throw new Error('read');
    },
  };
  cycle.self = cycle;
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  expect([cycle, -0, ['a', null], new Map([[1, 2]]), new RangeError('far'), proxy].map(preview)).toEqual([
    '{big: 18446744073709551616n, trap: (…), self: {…}}',
    '-0',
    '["a", null]',
    'Map(1)',
    'RangeError: far',
    '(unreadable)',
  ]);
  expect(childrenOf(cycle)[2].value).toBe(cycle);

  const many = Uint32Array.from({ length: 250_001 }, (_, at) => at);
  expect(preview(many)).toBe('Uint32Array(250001) [0, 1, 2, 3, 4, 5, 6, 7, …]');
  const top = childrenOf(many);
  expect([top.length, top[1].label]).toEqual([26, '[10000 … 19999]']);
  expect(top[1].range()[2].range()[3]).toEqual({ label: '10203', value: 10_203 });
  expect(top[25].range()).toEqual([{ label: '250000', value: 250_000 }]);
});

test('repeats are folded, and a flood of logs pushes out no error or result', () => {
  const transcript = new Transcript();
  const log = (text, tick) => transcript.hear({ text, tick, system: null });
  for (const tick of [1, 2, 3]) log('same', tick);
  transcript.add({ type: 'input', source: '1' });
  log('same', 4);
  transcript.flush();
  expect(transcript.entries.value).toMatchObject([{ repeats: 3, tick: 3 }, { source: '1' }, { repeats: 1 }]);
  transcript.hear({ message: 'bad', code: 'LIMIT', tick: 4, system: null });
  for (let line = 0; line < 1000; line++) log(`line ${line}`, 5);
  transcript.flush();
  expect(transcript.entries.value).toHaveLength(302);
  expect(transcript.entries.value.slice(0, 3)).toMatchObject([
    { source: '1' },
    { code: 'LIMIT' },
    { text: 'line 700' },
  ]);
  expect(transcript.dropped).toBe(702);
});

test('a number is an entity only if it came from somewhere that gives entities', () => {
  const description = {
    kinds: { entity: { form: 'entity' }, Pack: { form: 'array', element: 'entity' }, u32: { form: 'uint' } },
    columns: [
      { name: 'prey', kind: 'entity' },
      { name: 'pack', kind: 'Pack' },
      { name: 'hp', kind: 'u32' },
    ],
    channels: [],
    commands: [
      { name: 'breed', result: 'entity' },
      { name: 'tally', result: 'u32' },
    ],
  };
  const tracker = new IdTracker(() => description);
  const ids = [
    '$0',
    "const [wolf] = query('Wolf'); wolf",
    'game.inspect.query().slice(1)[0]',
    '$_',
    "get(wolf, 'Wolf.prey')",
    'await commands.breed()',
    'entity().parent',
  ];
  const others = [
    '1',
    'count()',
    'query().length',
    '[1].find(Boolean)',
    "get(wolf, 'Wolf.hp')",
    'commands.tally()',
    'wolf = 3; wolf',
  ];
  expect([...ids, ...others].filter((source) => tracker.read(source))).toEqual(ids);

  const written = tracker.read('{ a: $0, b: 1 }');
  const keys = ['a', 'pack', 'children', 'b', 'hp', 'id', '0'];
  expect(keys.filter((key) => idsWithin(description, {}, written, key))).toEqual(keys.slice(0, 3));
});
