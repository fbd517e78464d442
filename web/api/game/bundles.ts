// Bundles: systems, commands and hooks that go together.
import { claimAll, declare, INFO, type Declaration } from './declarations';
import { Hooks, type WorldHook } from './hooks';
import { stoa_bundle, STOA_TAKES_ONE } from './native/abi';
import { checkOptions } from './native/errors';
import { c } from './native/memory';
import { newStruct } from './native/structs';
import { world, type World } from './world';

/** Something for a game's `uses`. */
export type Bundle = Declaration<'bundle'>;

/** What a bundle or a game lists. Every other declaration is the game's from the moment that it is made. */
export interface BundleOptions {
  /** Other bundles, such as `layer2d`, whose systems come before these. */
  readonly uses?: readonly Bundle[];
  /** In the order of running. */
  readonly systems?: readonly Declaration<'system'>[];
  /** Those that run only in the scenes whose scene files list them. */
  readonly sceneSystems?: readonly Declaration<'system'>[];
  /** What the page can ask for. */
  readonly commands?: readonly Declaration<'command'>[];
  /** Those to hold for the whole game, though a scene lists them too. */
  readonly assets?: readonly Declaration<'asset'>[];
  /** When the game starts, before its first scene loads. */
  readonly onStart?: WorldHook;
  /** When it stops, while all is still alive. */
  readonly onStop?: WorldHook;
  /** After `restoreCheckpoint()`. */
  readonly onRestore?: WorldHook;
  /** After a save has been loaded, with the `saveVersion` that it was made with. */
  readonly onLoad?: (world: World, version: number) => unknown;
}

export const BUNDLE_OPTIONS = 'uses systems sceneSystems commands assets onStart onStop onRestore onLoad';

export function bundleMembers(name: string, options: BundleOptions): Partial<stoa_bundle> {
  const hooks = new Hooks(name);
  return {
    bundles: claimAll(options.uses, 'bundle'),
    systems: claimAll(options.systems, 'system'),
    scene_systems: claimAll(options.sceneSystems, 'system'),
    commands: claimAll(options.commands, 'command'),
    assets: claimAll(options.assets, 'asset'),
    on_start: hooks.world(options.onStart),
    on_stop: hooks.world(options.onStop),
    on_restore: hooks.world(options.onRestore),
    on_load: hooks.add(STOA_TAKES_ONE, options.onLoad, (body, version) => body(world, version)),
    user: hooks.user,
  };
}

/** Declares a bundle: `bundle('weather', { systems: [rain, wind] })`. */
export function bundle(name: string, options: BundleOptions): Bundle {
  checkOptions(name, options, BUNDLE_OPTIONS);
  return { [INFO]: declare('bundle', name, () => newStruct(stoa_bundle, bundleMembers(name, options))) };
}

/** Those of the engine's bundles that a game has without listing them. */
export const implied: Bundle[] = [];

/** The same as engineBundle(), for one that comes with whatever needs it. */
export function impliedBundle(name: string, find: () => number): Bundle {
  const found = engineBundle(name, find);
  implied.push(found);
  return found;
}

/** One of the engine's own. A game that does not use it leaves out the call to `find`, and with it the engine's code. */
export function engineBundle(name: string, find: () => number): Bundle {
  c.stoa_script_include(find());
  return { [INFO]: { sort: 'bundle', name, address: find() } };
}
