// Systems, tasks and passes.
import { walking, type Chunk, type Terms } from './chunks';
import { claim, claimAll, declare, findInC, INFO, infoOf, type Declaration } from './declarations';
import { Hooks, type EntityHook, type SceneHook, type WorldHook } from './hooks';
import {
  STOA_FIXED,
  STOA_LATE,
  STOA_PRESENTATION,
  stoa_query,
  STOA_SORT_SYSTEM,
  stoa_system,
  STOA_TAKES_ONE,
} from './native/abi';
import { badDeclaration, checkOptions, indexOf } from './native/errors';
import { c, running, texts } from './native/memory';
import { newStruct } from './native/structs';
import { selecting, selectsRows } from './queries';
import type { SceneLoad } from './scene-load';
import type { AnyState, Selection } from './values';
import { world } from './world';

/** Something that runs in each step, once `game()` or a scene lists it. */
export type System = Declaration<'system'>;

/** Fixed systems may do anything. Late ones run after them, and only derive values. Presentation only reads. */
export type Phase = 'fixed' | 'late' | 'presentation';

/** What a system or a task may have besides its body. */
export interface SystemOptions {
  /** By default 'fixed'. */
  readonly phase?: Phase | readonly Phase[];
  /** Systems run in the order of their listing, except as this demands. A name may be one of the engine's. */
  readonly before?: readonly (System | string)[];
  /** The other way round. */
  readonly after?: readonly (System | string)[];
  /** It starts switched off; see `world.enable()`. */
  readonly disabled?: boolean;
  /** A state that lives as long as it does. */
  readonly state?: AnyState;
  /** As the system itself begins. */
  readonly onMount?: WorldHook;
  /** As it ends. */
  readonly onUnmount?: WorldHook;
  /** As the game starts. */
  readonly onStart?: WorldHook;
  /** As the game stops. */
  readonly onStop?: WorldHook;
  /** After any entity's mount hooks. */
  readonly onSpawn?: EntityHook;
  /** Before any entity's unmount hooks. */
  readonly onDestroy?: EntityHook;
  /** After any scene's mount hook. */
  readonly onSceneLoad?: SceneHook;
  /** Before any scene's unmount hook. */
  readonly onSceneUnload?: SceneHook;
}

const OPTIONS =
  'phase before after disabled state onMount onUnmount onStart onStop onSpawn onDestroy onSceneLoad onSceneUnload';
const PHASES = { fixed: STOA_FIXED, late: STOA_LATE, presentation: STOA_PRESENTATION };

const namesOf = (systems: SystemOptions['before']) =>
  texts(systems?.map((each) => (typeof each === 'string' ? each : infoOf(each, 'system').name)));

function declareSystem(
  name: string,
  options: SystemOptions,
  body: (hooks: Hooks) => { run?: number; query?: object },
): System {
  checkOptions(name, options, OPTIONS);
  const phases = [options.phase ?? []].flat();
  const info = declare('system', name, (title) => {
    const hooks = new Hooks(name);
    return newStruct(stoa_system, {
      ...body(hooks),
      name: title,
      phases: phases.reduce(
        (all, phase) => all | (Object.values(PHASES)[indexOf('A phase', Object.keys(PHASES), phase)] ?? 0),
        0,
      ),
      before: namesOf(options.before),
      after: namesOf(options.after),
      disabled: options.disabled,
      state: claim(options.state, 'state'),
      on_mount: hooks.world(options.onMount),
      on_unmount: hooks.world(options.onUnmount),
      on_start: hooks.world(options.onStart),
      on_stop: hooks.world(options.onStop),
      on_spawn: hooks.entity(options.onSpawn),
      on_destroy: hooks.entity(options.onDestroy),
      on_scene_load: hooks.scene(options.onSceneLoad),
      on_scene_unload: hooks.scene(options.onSceneUnload),
      user: hooks.user,
    });
  });
  return { [INFO]: info };
}

function walk(
  name: string,
  selection: Selection,
  terms: Terms,
  body: (chunk: never) => unknown,
  hooks: Hooks,
  changes?: readonly Declaration<'change'>[],
) {
  const inParts = changes !== undefined || selectsRows(selection);
  return {
    ...selecting(selection, hooks),
    ...walking(name, terms, body, hooks, inParts, changes),
    changes: claimAll(changes, 'change'),
  };
}

/**
 * Declares a system, whose body runs for each chunk of the entities of a component, prefab or query.
 *
 *     system('fall', Ball, { y: update(Transform.y), vy: read(Velocity.y) }, ({ y, vy, count, dt }) => {
 *       for (let i = 0; i < count; i++) y[i] += vy[i] * dt;
 *     });
 *
 * With `changes`, it gets only the rows that had those since it last ran.
 */
export function system<Of extends Terms>(
  name: string,
  selection: Selection,
  terms: Of,
  body: (chunk: Chunk<Of>) => unknown,
  { changes, ...options }: SystemOptions & { readonly changes?: readonly Declaration<'change'>[] } = {},
): System {
  return declareSystem(name, options, (hooks) => {
    const { run, ...query } = walk(name, selection, terms, body, hooks, changes);
    return { run, query };
  });
}

/** Declares a system whose body runs once in each step. One that only has hooks needs no body. */
export function task(name: string, body: WorldHook | undefined, options: SystemOptions = {}): System {
  return declareSystem(name, options, (hooks) => ({ run: hooks.add(STOA_TAKES_ONE, body, (run) => run(world)) }));
}

/** A system of the game's C, to list among those that are in TypeScript. */
export function external(name: string): System {
  const address = findInC(STOA_SORT_SYSTEM, name);
  if (!address) throw badDeclaration(`The game's C has no system named ${name} in the .systems of its STOA_GAME`);
  return { [INFO]: { sort: 'system', name, address } };
}

/** A system that runs when it is called. */
export interface Pass<Extra> extends Declaration<'pass'> {
  /** Runs it now, in one scene or in all. The body gets `extra` after the chunk. */
  run(extra: Extra, scene?: SceneLoad): void;
}

/** Declares a pass. It is written like a system. */
export function pass<Of extends Terms, Extra = void>(
  name: string,
  selection: Selection,
  terms: Of,
  body: (chunk: Chunk<Of>, extra: Extra) => unknown,
): Pass<Extra> {
  let given: Extra;
  const info = declare('pass', name, (title) =>
    newStruct(stoa_query, {
      name: title,
      ...walk(name, selection, terms, (chunk) => body(chunk, given), new Hooks(name)),
    }),
  );
  return {
    [INFO]: info,
    run(extra, scene) {
      const outer = given;
      given = extra;
      c.stoa_walk(running(), info.address, scene?.id ?? 0, 0);
      given = outer;
    },
  };
}
