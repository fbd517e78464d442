// Hot reload, on the page. The dev server adds this to a game's game.js, and tells it what each build has changed.

/** @import { Game } from '../../api/facade/types' */
/** @import { HotHandle, Manifest } from '../../protocol/manifest' */

/**
 * @typedef {object} Change
 * @property {string} name The game's.
 * @property {boolean} code Whether its wasm or its script has changed.
 * @property {string[]} assets The files of its assets/ folder that have.
 *
 * @typedef {object} Channel
 * @property {(event: string, listener: (change: Change) => void) => void} on
 * @property {(event: string, text: string) => void} send
 */

const GROUPS = /** @type {const} */ (['master', 'effects', 'music', 'speech', 'ambience']);

/**
 * The next build may take away the module that saves this one's world. A hash fetches it now, and changes nothing.
 * @param {Game} game
 */
const prepareToSave = (game) => game.inspect.hash().catch(() => undefined);

/**
 * Moves a game's world, and what the player has set, to the newest build.
 * @param {HotHandle<Game>} handle
 * @param {(text: string) => void} say
 */
async function carryOver({ game, replace }, say) {
  const { paused, timeScale } = game;
  const inspecting = game.inspect.isOpen;
  game.inspect.close();
  const [bindings, onScreen] = [game.input.save(), game.input.onScreen];
  const volumes = GROUPS.map((group) => game.sound.getVolume(group));
  await game.pause();
  try {
    await game
      .save()
      .then(replace)
      .catch(async (/** @type {unknown} */ error) => {
        // A crash would stay in the panel's log, so that reloads the page.
        if (/** @type {{ fatal?: boolean }} */ (error).fatal) throw error;
        await replace();
        await prepareToSave(game);
        say(`${game.name} has restarted, as its world could not be kept. ${String(error)}`);
      });
  } catch (error) {
    say(`${game.name} goes on as it was, as the new build does not start. ${String(error)}`);
  }
  game.input.restore(bindings, { skipUnknown: true });
  game.input.onScreen = onScreen;
  for (const [index, group] of GROUPS.entries()) game.sound.setVolume(group, volumes[index] ?? 1);
  await game.setTimeScale(timeScale);
  if (!paused) await game.resume();
  if (inspecting) await game.inspect.open({ focus: false });
}

/**
 * Loads the scenes again that came from these files and have changed.
 * @param {Game} game
 * @param {Awaited<ReturnType<Game['scenes']['files']>>} before
 */
async function replaceScenes(game, before) {
  const files = await game.scenes.files();
  for (const { id, name, path } of await game.scenes.loaded()) {
    const [was, now] = [before, files].map((list) => list.find((each) => each.path === path)?.file);
    const [old, fresh] = [was, now].map((file) => JSON.stringify([file?.scenes?.[name], file?.templates]));
    if (now?.scenes?.[name] && fresh !== old) await game.scenes.load(now, { scene: name, replace: id });
  }
}

/**
 * @param {HotHandle<Game>} handle
 * @param {Change} change
 * @param {(text: string) => void} say
 */
async function update(handle, { code, assets }, say) {
  if (handle.game.replay) throw new Error('A replay starts again.');
  if (!code && (await handle.reload(assets))) return;
  const files = assets.some((file) => file.endsWith('.json')) ? await handle.game.scenes.files() : [];
  await carryOver(handle, say);
  // The level stays as it was, and the game has reported the fault.
  if (files.length > 0)
    await replaceScenes(handle.game, files).catch((/** @type {unknown} */ error) => {
      say(String(error));
    });
}

/**
 * @param {Manifest} manifest
 * @param {() => Promise<Manifest>} fetchManifest
 * @param {Channel} channel
 */
export function follow(manifest, fetchManifest, channel) {
  /** @type {Set<HotHandle<Game>>} */
  const running = new Set();
  let last = Promise.resolve();
  /** @param {string} text */
  const say = (text) => {
    console.warn(text);
    channel.send('stoa:say', text);
  };
  /** @param {Change} change */
  const apply = async (change) => {
    // The page may have given the game its own three.js.
    Object.assign(manifest, await fetchManifest(), manifest.loadThree && { loadThree: manifest.loadThree });
    // A game that has not started may have failed to.
    if (running.size === 0 && (change.code || change.assets.length > 0)) throw new Error('It is not running.');
    await Promise.all([...running].map((handle) => update(handle, change, say)));
  };

  channel.on('stoa:built', (change) => {
    if (change.name !== manifest.name) return;
    for (const overlay of document.querySelectorAll('vite-error-overlay')) overlay.remove();
    // Among what rejects is a game that has crashed.
    last = last
      .then(() => apply(change))
      .catch(() => {
        location.reload();
      });
  });
  /** @param {HotHandle<Game>} handle */
  const hot = (handle) => {
    running.add(handle);
    if (manifest.deferred) void prepareToSave(handle.game);
    handle.signal.addEventListener('abort', () => running.delete(handle));
  };
  /** @type {Manifest['trace']} */
  const trace = (mode, listener) => (signal) => {
    const { cause = '', stack } = signal;
    if (!stack?.includes('wasm-function')) {
      listener(signal);
      return;
    }
    const url = new URL(`./.trace?${String(new URLSearchParams({ mode, stack }))}`, manifest.files.simInline);
    void fetch(url, { signal: AbortSignal.timeout(10_000) })
      .then((response) => (response.ok ? response.text() : ''))
      .catch(() => '')
      .then((lines) => {
        listener({ ...signal, trace: lines });
        channel.send('stoa:say', `${cause}\n${lines}`);
      });
  };
  return Object.assign(manifest, { hot, trace });
}
