// One game's scene files. This is the entry of dist/scenes.js, which the facade fetches when it is first wanted.
import { checkKeys, checkText } from '../../protocol/checks';
import { STOA_INPUT_RING_BYTES, STOA_RING_BYTES } from '../../protocol/constants';
import { badArgument, coded, unknownName } from '../../protocol/errors';
import type { ExportSceneOptions, LoadedScene, LoadSceneOptions, ShippedSceneFile } from './types';
import type { SceneHost } from './host';
import { originOf } from '../../protocol/snapshot/entities';
import type { Description } from '../../protocol/description';
import { checkBeside } from './check-beside';
import type { SceneAsset, SceneFile, SceneSource } from './document';
import { exportScene } from './export';
import { newAssets, withAssets } from './file-assets';
import { planAsset, planScene, planTemplate } from './plan';
import { readSceneFile, readSceneText } from './read';

/** These fit the input ring and the command ring, with room to spare. */
const INPUT_PIECE_BYTES = STOA_INPUT_RING_BYTES / 2 - 1024;
const COMMAND_PIECE_BYTES = STOA_RING_BYTES / 2 - 8192;
/** Sent before waiting, so that a large plan never fills the queue. */
const PIECES_AT_ONCE = 32;
const ENTITY_BYTES = 8;

/** A stoa_definition, its name and its plan. */
type Definition = readonly ['asset' | 'template' | 'scene' | 'first_scene', string, Uint8Array];

function piecesOf(plan: Uint8Array, size: number) {
  return Array.from({ length: Math.ceil(plan.length / size) }, (_, index) => {
    const at = index * size;
    return { at, total: plan.length, piece: plan.subarray(at, at + size) };
  });
}

function checkId(what: string, id: unknown): number {
  if (typeof id === 'number' && Number.isInteger(id) && id > 0 && id < 2 ** 32) return id;
  throw badArgument(what, 'the id of a load', id);
}

const templatesOf = (description: Description, file: SceneFile) =>
  Object.keys(file.templates ?? {}).map((name): Definition => [
    'template',
    name,
    planTemplate(description, file, name),
  ]);

export class SceneLibrary {
  readonly #host: SceneHost;
  readonly #shipped: ShippedSceneFile[] = [];
  /** Those that files have declared, which an export declares again. */
  readonly #assets = new Map<string, SceneAsset>();
  /** Before the start there is no snapshot to show the assets that shipped files have added. */
  #expected: Description | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(host: SceneHost) {
    this.#host = host;
  }

  /** Gives the simulation all of a STOA_SCENE_FILE, or none. Files go in the order of these calls, however they arrive. */
  ship(path: string, url: string, download: Promise<Uint8Array>): Promise<void> {
    return this.#inTurn(async () => {
      const text = readSceneText(await download, url);
      const current = this.#host.description();
      const before = this.#expected && this.#expected.assets.length > current.assets.length ? this.#expected : current;
      const file = readSceneFile(text, before, url);
      checkBeside({ path: url, file }, this.#shipped);
      const assets = newAssets(before, file, url);
      const description = withAssets(before, assets);
      const definitions = [
        ...assets.map((asset): Definition => ['asset', asset.name, planAsset(asset)]),
        ...templatesOf(description, file),
        ...Object.entries(file.scenes ?? {}).map(([name, scene]): Definition => [
          name === file.firstScene ? 'first_scene' : 'scene',
          name,
          planScene(description, file, scene),
        ]),
      ];
      this.#expected = description;
      this.#host.expectAssets(description.assets);
      for (const [what, name, plan] of definitions) {
        for (const piece of piecesOf(plan, INPUT_PIECE_BYTES)) this.#host.input('stoaShipPiece', piece);
        this.#host.input('stoaShipDefine', { what, name, total: plan.length });
      }
      this.#noteAssets(file);
      this.#shipped.push({ path, text, file });
    });
  }

  load(source: SceneSource, options: LoadSceneOptions = {}): Promise<LoadedScene> {
    return this.#inTurn(async () => {
      checkKeys('options', options, ['scene', 'replace']);
      const replace = options.replace === undefined ? 0 : checkId('options.replace', options.replace);
      this.#checkLinked();
      const file = readSceneFile(source, this.#host.description());
      const scenes = new Map(Object.entries(file.scenes ?? {}));
      const [first = ''] = scenes.keys();
      const { scene: wanted = file.firstScene ?? first } = options;
      const name = checkText('options.scene', wanted);
      const scene = scenes.get(name);
      if (!scene) throw unknownName('The file has no scene', name, scenes.keys());

      const assets = newAssets(this.#host.description(), file, 'The scene file');
      for (const asset of assets) await this.#define(['asset', asset.name, planAsset(asset)]);
      this.#noteAssets(file);
      if (assets.length > 0) await this.#host.assetsIn();
      const description = this.#host.description();
      const templates = templatesOf(description, file);
      const id = (await this.#deliver(planScene(description, file, scene), 'stoaSceneLoad', {
        name,
        replace,
      })) as number;
      const entities = await this.#entitiesOf(id);
      for (const template of templates) await this.#define(template);
      return { id, name, path: this.#pathOf(name), entities: entities ?? [] };
    });
  }

  unload(id: number): Promise<void> {
    return this.#inTurn(async () => {
      this.#checkLinked();
      await this.#host.send('stoaSceneUnload', { scene: checkId('id', id) });
    });
  }

  export(id: number, options: ExportSceneOptions = {}): Promise<SceneFile> {
    return this.#inTurn(async () => {
      checkKeys('options', options, ['name']);
      const { name } = options;
      if (name !== undefined && !checkText('options.name', name)) throw badArgument('options.name', 'some text', name);
      const spawned = (this.#isLinked() ? await this.#entitiesOf(checkId('id', id), true) : null) ?? [];
      const order = (this.#isLinked() ? await this.#entitiesOf(checkId('id', id)) : null) ?? [];
      const snapshot = this.#host.snapshot();
      const origin = (entity: number) => originOf(snapshot, entity);
      const assets = structuredClone(Object.fromEntries(this.#assets));
      return exportScene(this.#host.reader(), checkId('id', id), { origin, assets, order, spawned, name });
    });
  }

  files(): Promise<ShippedSceneFile[]> {
    return this.#inTurn(() => structuredClone(this.#shipped));
  }

  loaded(): Promise<LoadedScene[]> {
    return this.#inTurn(async () => {
      const loads = (this.#isLinked() ? this.#host.reader().scenes() : []).map(async ({ id, name }) => {
        const entities = name === null ? null : await this.#entitiesOf(id);
        return name !== null && entities ? [{ id, name, path: this.#pathOf(name), entities }] : [];
      });
      return (await Promise.all(loads)).flat();
    });
  }

  #inTurn<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => undefined);
    return done;
  }

  #isLinked(): boolean {
    return this.#host.description().commands.some(({ name }) => name === 'stoaSceneLoad');
  }

  #checkLinked(): void {
    if (this.#isLinked()) return;
    throw coded('UNDECLARED', 'Scene files need the bundle stoa_scene_files, which is not part of this game');
  }

  #noteAssets(file: SceneFile): void {
    for (const [name, asset] of Object.entries(file.assets ?? {})) this.#assets.set(name, structuredClone(asset));
  }

  #pathOf(scene: string): string | null {
    return this.#shipped.find(({ file }) => Object.hasOwn(file.scenes ?? {}, scene))?.path ?? null;
  }

  #define([what, name, plan]: Definition): Promise<unknown> {
    return this.#deliver(plan, 'stoaSceneDefine', { what, name });
  }

  /** Sends a plan, and then the command that takes it. */
  async #deliver(plan: Uint8Array, command: string, args: object): Promise<unknown> {
    let sent: Promise<unknown>[] = [];
    for (const piece of piecesOf(plan, COMMAND_PIECE_BYTES)) {
      if (sent.push(this.#host.send('stoaScenePiece', piece)) < PIECES_AT_ONCE) continue;
      await Promise.all(sent);
      sent = [];
    }
    return (await Promise.all([...sent, this.#host.send(command, { ...args, total: plan.length })])).at(-1);
  }

  /** Null unless the scene is loaded, from a file. */
  async #entitiesOf(scene: number, spawned = false): Promise<number[] | null> {
    const ask = async (from: number) => {
      const reply = (await this.#host.send('stoaSceneEntities', { scene, from, spawned })) as {
        total: number;
        entities: Uint8Array;
      };
      const data = new DataView(reply.entities.buffer, reply.entities.byteOffset);
      const length = reply.entities.length / ENTITY_BYTES;
      const entities = Array.from({ length }, (_, index) => Number(data.getBigUint64(index * ENTITY_BYTES, true)));
      return { total: reply.total, entities };
    };
    const first = await ask(0);
    const step = first.entities.length;
    const more = step === 0 ? 0 : Math.ceil(first.total / step) - 1;
    const parts = [first, ...(await Promise.all(Array.from({ length: more }, (_, index) => ask((index + 1) * step))))];
    return parts.some(({ total }) => total < 0) ? null : parts.flatMap(({ entities }) => entities);
  }
}
