// The game, and its hand-over to the kernel.
import { BUNDLE_OPTIONS, bundleMembers, implied, type BundleOptions } from './bundles';
import { claim, declared, INFO, type Declaration, type Info, type Sort } from './declarations';
import { log, stoaGuards } from './guards/globals';
import { startWatching } from './guards/watch';
import { stoa_bundle, STOA_CALL_DECLARE, stoa_rename } from './native/abi';
import { callbacks } from './native/callbacks';
import { badDeclaration, badValue, checkOptions } from './native/errors';
import { begin, c, host, pointers, text } from './native/memory';
import { newStruct, newStructs } from './native/structs';

/** A name that has changed since saves were made, such as "Orc" or "Health.hp". */
export interface Rename {
  /** The old name. */
  readonly from: string;
  /** The new one. */
  readonly to: string;
  /** It holds only for saves whose `saveVersion` was lower. */
  readonly before?: number;
}

/** What a game has besides what a bundle does. */
export interface GameOptions extends BundleOptions {
  /** Loaded at the start. */
  readonly firstScene?: Declaration<'scene'>;
  /** By default 60. */
  readonly stepsPerSecond?: number;
  /** The most steps in one frame, by default 5. Time beyond them is dropped. */
  readonly maxSteps?: number;
  /** The most memory that the game may grow to, from 16 to 2,048. By default 256. */
  readonly memoryMiB?: number;
  /** Tells its saves and slots from those of other games. By default, the project's name and the game's. */
  readonly id?: string;
  /** Raise it when `onLoad` must mend older saves. */
  readonly saveVersion?: number;
  /** Oldest first. */
  readonly renames?: readonly Rename[];
}

/** What a game's `game.ts` exports by default. */
export type GameDeclaration = Declaration<'bundle'> & { readonly options: GameOptions };

const MIB = 2 ** 20;

/** Declares the game: `export default game({ uses: [layer2d], systems: [fall] })`. */
export function game(options: GameOptions): GameDeclaration {
  checkOptions(
    'game()',
    options,
    `${BUNDLE_OPTIONS} firstScene stepsPerSecond maxSteps memoryMiB id saveVersion renames`,
  );
  const { memoryMiB = 256 } = options;
  if (!Number.isInteger(memoryMiB) || memoryMiB < 16 || memoryMiB > 2048) {
    throw badValue('memoryMiB', 'a whole number from 16 to 2048', memoryMiB);
  }
  host.maximumBytes = memoryMiB * MIB;
  const address = newStruct(stoa_bundle, bundleMembers('the game', options));
  return { [INFO]: { sort: 'bundle', name: 'the game', address }, options };
}

/** What the engine's modules do once the world has the game's declarations. */
export const afterDeclaring: (() => void)[] = [];

const unlisted = (...sorts: Sort[]) => declared.filter(({ sort, listed }) => sorts.includes(sort) && !listed);
const listOf = (infos: Info[]) => pointers(infos.map(({ address }) => address));

/** Gives the host the bundle of the whole game. The script's entry calls it last. */
export function connect(given: GameDeclaration | undefined): void {
  if (!given?.options) throw badDeclaration('game.ts must end with `export default game({ … })`');
  const { options } = given;
  const rest = newStruct(stoa_bundle, {
    kinds: listOf(unlisted('kind')),
    states: listOf(unlisted('state')),
    assets: listOf(unlisted('asset')),
    components: listOf(unlisted('component')),
    prefabs: listOf(unlisted('prefab')),
    queries: listOf(unlisted('query', 'pass')),
    actions: listOf(unlisted('action')),
    channels: listOf(unlisted('channel')),
    events: listOf(unlisted('event')),
    listeners: listOf(unlisted('listener')),
    behaviours: listOf(unlisted('behaviour')),
    coroutines: listOf(unlisted('sequence')),
    scenes: listOf(unlisted('scene')),
  });
  const engine = [...(options.uses ?? []), ...implied].filter((each) => !declared.includes(each[INFO]));
  const bundles = [...engine.map((each) => each[INFO].address), rest, given[INFO].address, c.stoa_game.value];
  host.game = newStruct(stoa_bundle, {
    bundles: pointers([...bundles, c.stoa_declared_stoa_script.value]),
    first_scene: claim(options.firstScene, 'scene'),
    steps_per_second: options.stepsPerSecond,
    max_steps: options.maxSteps,
    id: text(options.id ?? host.name),
    save_version: options.saveVersion,
    renames: newStructs(
      stoa_rename,
      (options.renames ?? []).map(({ from, to, before }) => ({ from: text(from), to: text(to), before })),
    ),
  });
  c.stoa_script_finish();
  stoaGuards.watch = undefined;
  startWatching();
  callbacks[STOA_CALL_DECLARE] = (world) => {
    begin(world);
    for (const hook of afterDeclaring) hook();
    for (const { sort, name } of unlisted('system', 'command', 'bundle')) {
      log(`The ${sort} ${name} is declared, but nothing lists it.`);
    }
  };
}
