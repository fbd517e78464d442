// Every public call, named as tests/surface/js.txt names it, with a slot for each of its parameters.
import {
  callback,
  choice,
  flag,
  integer,
  meaningful,
  name,
  names,
  number,
  object,
  optional,
  or,
  sentText,
  slot,
  text,
} from './slots.js';

const U32 = 2 ** 32 - 1;
const SCENE = { version: 1, scenes: { Spare: {} } };
const isId = (value) => Number.isSafeInteger(value) && value >= 0;
const isBytes = (value) => ArrayBuffer.isView(value);
const never = () => false;

export const OPTIONS = {
  StartOptions: {
    canvas: slot(undefined, never),
    mode: choice('inline'),
    seed: slot(1, (value) => isId(value) || value === 1n),
    paused: flag,
    pauseWhenHidden: flag,
    signal: slot(undefined, never),
    onProgress: callback,
    stallMs: number(100, 1, 2 ** 31),
    threads: integer(1, 1, 8),
    inspectorKey: flag,
    overlay: flag,
    record: or(object({ checkEvery: integer(1, 1, U32) }), true),
    replay: meaningful(undefined, 'BAD_RECORDING'),
    load: meaningful(undefined, 'BAD_SAVE'),
    checkRestore: integer(1, 0, 64),
    storage: text(undefined),
  },
};
OPTIONS.RecordOptions = OPTIONS.StartOptions.record.fields;

/** `ids` has a live entity, its child, a dead entity, and the ids of a load and of one that has been unloaded. */
export function callsWith({ ship, port, dead, cave, unloaded, checkpoint, save }) {
  /** A read takes any handle, and finds nothing for one that is stale. */
  const anyEntity = slot(ship, (value) => value === null || isId(value));
  const liveEntity = (good) => ({
    ...slot(good, never, (value) => (value === null || isId(value) ? ['STALE_ENTITY'] : ['BAD_ARGUMENT'])),
    stale: [dead],
  });
  const id = liveEntity(ship);
  const load = {
    ...slot(cave, never, (value) => (value === unloaded ? ['STALE_SCENE'] : ['BAD_ARGUMENT'])),
    stale: [unloaded],
  };
  const filter = meaningful('Health', 'BAD_FILTER', 'UNKNOWN_NAME', 'LIMIT');
  const options = {
    Query: {
      filter: or(filter, ''),
      search: text('ship'),
      all: names('Health'),
      none: names('Hidden'),
      any: names('Health'),
      scene: or(name('Cave'), 0),
      roots: flag,
      children: flag,
      parent: integer(ship, 1),
      sort: name('id'),
      descending: flag,
      offset: integer(0, 0),
      limit: or(integer(1, 0), Infinity),
    },
    SpawnOptions: {
      prefab: name('Ship'),
      components: names('Hidden'),
      name: sentText('new'),
      parent: or(id, null, 0),
      scene: or(load, 0),
    },
    ExportSceneOptions: { name: slot('Copy', (value) => typeof value === 'string' && value !== '') },
    LoadSceneOptions: { scene: name('Spare'), replace: load },
  };
  const fields = object(options.Query);
  const query = { ...fields, expects: (value) => (typeof value === 'string' ? or(filter, '') : fields).expects(value) };
  const anyQuery = optional(query);
  const point = { x: number(1), y: number(1) };
  const whole = (parts) => object(parts, { needs: Object.keys(parts), open: true });
  const viewpoint = { ...point, rotation: number(0), scale: number(1, 0.001) };
  const view = optional(whole({ ...viewpoint, left: number(0), top: number(0), width: number(9), height: number(9) }));
  const tick = integer(100, -Number.MAX_SAFE_INTEGER);
  const fraction = number(0.5, 0, 1);
  const action = name('move');
  const direction = optional(object({ x: number(1, -1, 1), y: number(1, -1, 1) }));
  const controls = slot(['KeyA'], (value) => Array.isArray(value) && value.length === 0);
  const group = name('music');
  const path = name('Health.hp');
  const stored = (good, least, most) =>
    slot(
      good,
      (value) => typeof value === 'string' && value.length >= least && value.length <= most && !value.includes('\0'),
    );
  const key = stored('one', 1, 64);
  const source = meaningful(save, 'BAD_SAVE');

  const calls = {
    'Game.on': { event: name('log'), listener: callback },
    'Game.pause': {},
    'Game.resume': {},
    'Game.step': { count: optional(integer(1, 0, U32)) },
    'Game.setResolution': { share: number(1, 0.25, 1) },
    'Game.setTimeScale': { scale: number(1, 0, 16) },
    'Game.destroy': {},
    'Game.checkpoint': {},
    'Game.restore': { checkpoint: slot(checkpoint, never) },
    'Game.save': {},
    'Game.load': { source },
    'Checkpoint.release': {},
    'Slots.list': {},
    'Slots.save': { name: key },
    'Slots.load': { name: key },
    'Slots.read': { name: key },
    'Slots.write': { name: key, source },
    'Slots.delete': { name: key },
    'Settings.all': {},
    'Settings.get': { name: key },
    'Settings.set': { name: key, value: or(stored('on', 0, 4096), null) },
    'Channel.get': {},
    'Channel.subscribe': { listener: callback },
    'Sound.getVolume': { group },
    'Sound.setVolume': { group, volume: fraction },

    'SnapshotReader.count': { query: anyQuery },
    'SnapshotReader.query': { query: anyQuery },
    'SnapshotReader.entity': { id: anyEntity, options: optional(object({ children: flag })) },
    'SnapshotReader.summary': { id: anyEntity },
    'SnapshotReader.value': { id: anyEntity, path },
    'SnapshotReader.matches': { id: anyEntity, query },
    'SnapshotReader.column': { path, query: anyQuery },
    'SnapshotReader.forEachChunk': { paths: names('Health.hp'), visit: callback, query: anyQuery },
    'SnapshotReader.named': { name: text('ship'), query: anyQuery },
    'SnapshotReader.find': { path: text('ship') },
    'SnapshotReader.pairs': { id: anyEntity },
    'SnapshotReader.path': { id: anyEntity },
    'SnapshotReader.scenes': {},
    'SnapshotReader.systems': { id: optional(anyEntity) },
    'SnapshotReader.states': {},
    'SnapshotReader.channel': { name: name('hud') },
    'SnapshotReader.behaviours': { id: optional(anyEntity) },
    'SnapshotReader.coroutines': { id: optional(anyEntity) },
    'SnapshotReader.archetypes': { query: anyQuery },
    'SnapshotReader.breakpoint': {},
    'SnapshotReader.table': { kind: name('Weapon') },
    'SnapshotReader.defaults': { kind: name('Point') },
    'SnapshotReader.initialValue': { kind: name('Point') },
    'SnapshotReader.initialValues': { components: names('Ship') },
    'SnapshotReader.buffer': { name: text('note') },
    'ChunkView.entity': { row: integer(0, 0, 0) },
    'RetainedSnapshot.release': {},
    'Geometry.views': {},
    'Geometry.pick': { ...point, tolerance: optional(number(1, 0)) },
    'Geometry.outline': { id: anyEntity },
    'Geometry.canvasToWorld': { ...point, view },
    'Geometry.worldToCanvas': { ...point, view },

    'Inspect.retain': {},
    'Inspect.set': { id, path, value: { ...integer(1, -(2 ** 31), 2 ** 31 - 1), called: 'Health.hp' } },
    'Inspect.spawn': { options: optional(object(options.SpawnOptions)) },
    'Inspect.destroy': { id },
    'Inspect.setParent': { id: liveEntity(port), parent: or(id, null, 0) },
    'Inspect.rename': { id, name: or(sentText('boat'), null) },
    'Inspect.add': { id, component: name('Bits') },
    'Inspect.remove': { id, component: name('Hidden') },
    'Inspect.relate': { source: id, relation: name('Escorts'), target: liveEntity(port) },
    'Inspect.pauseWhen': { filter: or(filter, null) },
    'Inspect.hash': {},
    'Inspect.enableSystem': { name: name('grow_older'), enabled: flag },
    'Inspect.look': { from: or(whole(viewpoint), null), options: optional(object({ allScenes: flag })) },
    'Inspect.profile': { enabled: flag },
    'SnapshotHistory.keep': { bytes: integer(0, 0, U32) },
    'SnapshotHistory.ticks': {},
    'SnapshotHistory.resume': { options: optional(object({ paused: flag })) },
    'SnapshotHistory.retain': { tick },
    'SnapshotHistory.show': { tick: or(tick, null) },
    'PanelControls.open': { options: optional(object({ focus: flag })) },
    'PanelControls.close': {},
    'PanelControls.logs': {},

    'Input.actions': {},
    'Input.bind': { action, bindings: object({ left: controls, deadZone: number(0.1, 0, 0.99) }) },
    'Input.reset': { action: optional(action) },
    'Input.save': {},
    'Input.restore': {
      saved: slot({ format: 'stoa-bindings', version: 1, actions: {} }, never, () => ['BAD_BINDINGS']),
      options: optional(object({ skipUnknown: flag })),
    },
    'Input.nextControl': { options: optional(object({ signal: slot(AbortSignal.abort(), never) })) },
    'Input.press': { action, value: direction },
    'Input.release': { action },
    'Input.tap': { action, value: direction },
    'Input.setControl': { control: choice('PadSouth'), value: fraction, pad: optional(integer(1, 1, 4)) },
    'Input.movePointer': { x: fraction, y: fraction },
    'Input.setCanvasSize': { width: number(9, 1, 65_536), height: number(9, 1, 65_536) },
    'Input.onScreen': { onScreen: choice('never') },

    'Scenes.load': {
      source: {
        ...slot(SCENE, never, (value) =>
          typeof value === 'string' || isBytes(value) || Object.prototype.toString.call(value) === '[object Object]'
            ? ['BAD_SCENE_FILE']
            : ['BAD_ARGUMENT'],
        ),
        called: 'scene file',
      },
      options: optional(object(options.LoadSceneOptions)),
    },
    'Scenes.unload': { id: integer(cave, 1, U32) },
    'Scenes.export': { id: load, options: optional(object(options.ExportSceneOptions)) },
    'Scenes.files': {},
    'Scenes.loaded': {},
    'Recording.save': {},
  };
  calls['Input.nextControl'].options.good = { signal: AbortSignal.abort() };
  return { calls, options: { ...OPTIONS, ...options } };
}

const url = slot('game.js', (value) => typeof value === 'string');
const elementFlag = or(flag, '', null, undefined);
const { record, replay, seed } = OPTIONS.StartOptions;

/** tests/browser/element.test.js makes these. */
export const ELEMENT_CALLS = {
  'StoaGameElement.src': { src: or(url, null, undefined) },
  'StoaGameElement.mode': { mode: or(choice('inline'), null, undefined) },
  'StoaGameElement.seed': { seed: or(seed, '1', null, undefined) },
  'StoaGameElement.record': { record: elementFlag },
  'StoaGameElement.replay': { replay: or(url, null, undefined) },
  'StoaGameElement.wait': { wait: or(choice('click'), null, undefined) },
  'StoaGameElement.label': { label: or(text('Game'), null, undefined) },
  'StoaGameElement.paused': { paused: elementFlag },
  'StoaGameElement.inspector': { inspector: elementFlag },
  'StoaGameElement.inspectorKey': { inspectorKey: elementFlag },
  'StoaGameElement.start': {},
  // A URL that does not load fails the new start, as the attribute does.
  'StoaGameElement.restart': { options: optional(object({ record, replay: { ...replay, expects: url.expects } })) },
};
