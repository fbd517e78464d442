// Fills each engine with entities of one-value components, and checks what its systems do to them.
import assert from 'node:assert/strict';
import { instantiate } from './wasm.js';

export const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const NAMES = [...LETTERS, 'Data'];
/** Odd, so that a swap shows, and few enough that doubling leaves some of a 32-bit value. */
const CHECKED_STEPS = 7;

const byName = (make) => Object.fromEntries(NAMES.map((name) => [name, make(name)]));

/**
 * Makes a contender of an engine. Doubling soon leaves only zeros, so after the timed steps the check gives every cell
 * a value of its own, runs the same code a few more times, and compares every cell with what `work.step` makes of it.
 */
const checked = (work, open) => async () => {
  const { run, get, setAll, checkTicks } = await open(work.entities);
  function seed() {
    let last = 0;
    const values = work.entities.map((names) => Object.fromEntries(names.map((name) => [name, ++last])));
    setAll((set) => values.forEach((cells, i) => Object.keys(cells).forEach((name) => set(i, name, cells[name]))));
    return values;
  }
  seed();
  return {
    run,
    check(steps) {
      checkTicks?.(steps);
      const values = seed();
      run(CHECKED_STEPS);
      values.forEach((cells, i) => {
        for (let step = 0; step < CHECKED_STEPS; step++) work.step(cells);
        for (const name of Object.keys(cells)) assert.equal(get(i, name), cells[name], `${name} of entity ${i}`);
      });
    },
  };
};

/** `inScript` takes the systems from the game's TypeScript. */
const stoa = (opener, inScript) => async (entities) => {
  const game = await instantiate('iteration', {}, 1, inScript && opener);
  if (!inScript) game[opener]();
  game.edit_begin();
  const handles = entities.map((names) => {
    const entity = game.spawn();
    for (const name of names) game.add(entity, NAMES.indexOf(name));
    return entity;
  });
  game.edit_end();
  return {
    run: game.stoa_steps,
    get: (i, name) => game.get(handles[i], NAMES.indexOf(name)),
    setAll(each) {
      game.edit_begin();
      each((i, name, value) => game.set(handles[i], NAMES.indexOf(name), value));
      game.edit_end();
    },
    checkTicks: (steps) => assert.equal(game.stoa_ticks(), steps),
  };
};

/** A peer whose values are in an array for each component, indexed by `ids`. */
const inArrays = (step, ids, arrayOf) => ({
  run(count) {
    while (count--) step();
  },
  get: (i, name) => arrayOf(name)[ids[i]],
  setAll: (each) => each((i, name, value) => (arrayOf(name)[ids[i]] = value)),
});

const inOrder = (systems) => () => {
  for (let i = 0; i < systems.length; i++) systems[i]();
};

const bitecs = (makeSystems) => async (entities) => {
  const { addComponent, addEntity, createWorld, query } = await import('bitecs');
  const world = createWorld();
  const components = byName(() => new Int32Array(entities.length + 1));
  const ids = entities.map((names) => {
    const entity = addEntity(world);
    for (const name of names) addComponent(world, entity, components[name]);
    return entity;
  });
  return inArrays(inOrder(makeSystems(components, world, query)), ids, (name) => components[name]);
};

const piecs = (makeSystems) => async (entities) => {
  const { World, createEntitySystem } = await import('piecs');
  const world = new World();
  const componentIds = byName(() => world.createComponentId());
  const arrays = byName(() => new Int32Array(entities.length));
  for (const [names, execute] of makeSystems(arrays)) {
    world.registerSystem(createEntitySystem(execute, (q) => q.every(...names.map((name) => componentIds[name]))));
  }
  const prefabs = entities.map((names) => world.prefabricate(names.map((name) => componentIds[name])));
  world.initialize();
  const ids = prefabs.map((prefab) => world.createEntity(prefab));
  return inArrays(
    () => world.update(),
    ids,
    (name) => arrays[name],
  );
};

const koota = (bodies) => async (entities) => {
  const { createQuery, createWorld, getStore, trait } = await import('koota');
  const world = createWorld();
  const traits = byName(() => trait({ value: 0 }));
  const ids = entities.map((names) => world.spawn(...names.map((name) => traits[name])).id());
  const systems = bodies.map(([names, useStores]) => {
    const query = createQuery(...names.map((name) => traits[name]));
    return () => world.query(query).useStores(useStores);
  });
  return inArrays(inOrder(systems), ids, (name) => getStore(world, traits[name]).value);
};

/**
 * A case's contenders. `work.entities` lists each entity's components, and `work.step` does one step to one entity's
 * values. `stoa` names the game's export that opens the world, and each peer's entry gives its systems.
 */
export const contendersFor = (work) =>
  Object.fromEntries([
    ...Object.entries({ stoa, bitecs, piecs, koota }).map(([name, engine]) => [
      name,
      checked(work, engine(work[name])),
    ]),
    ['stoa_ts', checked(work, stoa(work.stoa, true))],
  ]);
