// The editor's model, which types.ts describes. It uses no DOM.
import { batch, computed, signal } from '@preact/signals';
import type * as THREE from 'three';
import type { Game } from '../../../api/facade/types';
import type { Checkpoint } from '../../../runtime/saves/types';
import type { NamedFile } from '../../../runtime/scenes/check-beside';
import type { Scene, SceneFile } from '../../../runtime/scenes/document';
import type { Change, Editor, NodeKey, Source } from '../types';
import { createQueue } from '../../ui/queue';
import { isSame } from '../../ui/values/equal';
import { createEdits } from './edits';
import { begin, record, travel, type History, type View } from './history';
import { keyedFile, keyOfNode, own, placesOf, put, topmost, withPart } from './nodes';
import { filesBeside, nameOfPath } from './shipped';
import { createStage } from './stage';
import { withTemplate } from './templates';

const NO_SCENE: Scene = {};

const holderOf = (files: readonly NamedFile[], scene: string) => files.find(({ file }) => own(file.scenes, scene));

/** An identifier, so that a STOA_SCENE can have it. */
function freeSceneName(others: readonly NamedFile[]): string {
  let name = 'Main';
  for (let number = 2; holderOf(others, name); number++) name = `Main${number}`;
  return name;
}

export function createEditor(game: Game, closed?: AbortSignal): Editor {
  const stage = createStage(game);
  const { history } = stage;
  const source = signal<Source | null>(null);
  const saved = signal<SceneFile | null>(null);
  const chosen = signal<readonly NodeKey[]>([]);
  const playing = signal(false);
  const document = computed(() => history.value?.document ?? null);
  const sceneName = computed(() => history.value?.scene ?? null);
  const scene = computed(() => own(document.value?.scenes, sceneName.value ?? '') ?? NO_SCENE);
  const places = computed(() => placesOf(scene.value));
  const selection = computed(() => chosen.value.filter((key) => places.value.has(key)));
  /** The world as editing began, or as Play was pressed. It has no checkpoint if there was no memory for one. */
  let still: { tick: number; load?: number | null; checkpoint?: Checkpoint } = { tick: -1 };
  closed?.addEventListener('abort', () => still.checkpoint?.release());
  let dragging = false;
  /** The game's files beside the open one. */
  let others: readonly NamedFile[] = [];
  /** Opening, playing and stopping take turns. */
  const enqueue = createQueue();
  const inTurn = (work: () => Promise<void>) => enqueue(() => stage.settled().then(work));

  function follow(): void {
    if (!history.value || still.tick < 0 || game.inspect.history.shown) return;
    const isUnloaded = !stage.isBusy() && !game.inspect.scenes().some(({ id }) => id === stage.load.value);
    if (!game.paused || game.tick !== still.tick || isUnloaded) playing.value = true;
  }

  function editable(): History {
    follow();
    if (!history.value) throw new Error('No scene file is open');
    if (game.inspect.history.shown) throw new Error('Return to the present to edit the scene');
    if (playing.value) throw new Error('Stop the game to edit its scene');
    if (dragging) throw new Error('Finish the drag first');
    return history.value;
  }

  async function go(next: History, select: readonly NodeKey[], afresh = false): Promise<void> {
    const before = chosen.value;
    try {
      await batch(() => {
        chosen.value = select;
        return stage.go(next, afresh);
      });
    } catch (reason) {
      if (chosen.value === select) chosen.value = before;
      throw reason;
    }
  }

  function change(label: string, next: SceneFile, after: View, merge?: string): Promise<void> {
    const now = editable();
    const before = { scene: now.scene, selection: selection.value };
    if (isSame(next, now.document)) return stage.go(now);
    return go(record(now, { document: next, label, before, after, merge }), after.selection);
  }

  function checkSceneName(name: string): void {
    if (name === '') throw new Error('A scene needs a name');
    if (own(editable().document.scenes, name)) throw new Error(`The file already has a scene "${name}"`);
    const other = holderOf(others, name);
    if (other) throw new Error(`${other.path} already has a scene "${name}", and a game can't have two`);
  }

  const edits = createEdits({
    reader: game.inspect,
    stage,
    three: () => game.three?.module as typeof THREE | undefined,
    current: () => ({ file: editable().document, scene: scene.value }),
    commit(label, edited, { select = selection.value, merge } = {}) {
      const { document: file, scene: name } = editable();
      return change(
        label,
        { ...file, scenes: put(file.scenes, name, edited) },
        { scene: name, selection: select },
        merge,
      );
    },
  });

  async function step(by: -1 | 1): Promise<void> {
    const next = travel(editable(), by);
    if (next) await go(next.history, next.view.selection);
  }

  async function noteWorld(): Promise<void> {
    still.checkpoint?.release();
    still = { tick: game.tick, load: stage.load.value, checkpoint: await game.checkpoint().catch(() => undefined) };
    if (closed?.aborted) still.checkpoint?.release();
    playing.value = false;
  }

  return {
    ...edits,
    document,
    source,
    scene: sceneName,
    places,
    selection,
    playing,
    load: stage.load,
    reloads: stage.reloads,
    unsaved: computed(() => document.value !== null && !isSame(document.value, saved.value)),
    undoLabel: computed(() => (history.value?.at ? (history.value.steps[history.value.at]?.label ?? null) : null)),
    redoLabel: computed(() => history.value?.steps[history.value.at + 1]?.label ?? null),
    settled: () => enqueue(stage.settled),
    follow,

    open: ({ file, draft, scene: wanted, path, name, text }) =>
      inTurn(async () => {
        await game.inspect.history.show(null);
        const beside = await filesBeside(game, { path, name });
        const running = (await game.scenes.loaded()).find((load) => path !== null && load.path === path)?.name;
        const prepare = (given: SceneFile) => {
          const names = Object.keys(given.scenes ?? {});
          const first = [wanted, running, given.firstScene].find((each) => each !== undefined && names.includes(each));
          const shown = first ?? names[0] ?? freeSceneName(beside);
          return [keyedFile(names.length > 0 ? given : { ...given, scenes: { [shown]: {} } }), shown] as const;
        };
        const first = begin(...prepare(file));
        let next = first;
        if (draft) {
          const [drafted, shown] = prepare(draft);
          const [before, after] = [
            { scene: first.scene, selection: [] },
            { scene: shown, selection: [] },
          ];
          next = record(first, { document: drafted, label: 'Restore unsaved work', before, after });
        }
        const was = [saved.value, source.value] as const;
        await game.pause();
        // Whoever watches must never see one file's document with another's source.
        const showing = batch(() => {
          [saved.value, source.value] = [first.document, { path, name, text }];
          return go(next, [], true);
        });
        await showing.catch((reason: unknown) => {
          batch(() => ([saved.value, source.value] = was));
          throw reason;
        });
        others = beside;
        await noteWorld();
      }),
    markSaved(stored, text, path) {
      batch(() => {
        saved.value = stored;
        const moved = path === undefined ? {} : { path, name: nameOfPath(path) };
        if (source.value) source.value = { ...source.value, text, ...moved };
      });
    },
    async showScene(name) {
      const now = editable();
      if (!own(now.document.scenes, name)) throw new Error(`The file has no scene "${name}"`);
      await go({ ...now, scene: name }, []);
    },
    async addScene(name) {
      checkSceneName(name);
      const file = editable().document;
      await change(`Add ${name}`, { ...file, scenes: put(file.scenes, name, {}) }, { scene: name, selection: [] });
    },
    async renameScene(name) {
      const { document: file, scene: old } = editable();
      if (name === old) return;
      checkSceneName(name);
      const scenes = Object.entries(file.scenes ?? {}).map(
        ([each, body]) => [each === old ? name : each, body] as const,
      );
      const renamed = {
        ...file,
        scenes: Object.fromEntries(scenes),
        ...(file.firstScene === old && { firstScene: name }),
      };
      await change('Rename the scene', renamed, { scene: name, selection: selection.value });
    },
    async deleteScene() {
      const { document: file, scene: name } = editable();
      const scenes = put(file.scenes, name, undefined);
      const [next] = Object.keys(scenes);
      if (next === undefined) throw new Error("A file's only scene can't be deleted");
      const left = withPart({ ...file, scenes }, 'firstScene', file.firstScene === name ? undefined : file.firstScene);
      await change(`Delete ${name}`, left, { scene: next, selection: [] });
    },
    async setFirstScene(isFirst) {
      const { document: file, scene: name } = editable();
      const chosen = withPart(file, 'firstScene', isFirst ? name : undefined);
      await change('Choose the first scene', chosen, { scene: name, selection: selection.value });
    },
    async makeTemplate(key, template) {
      const { document: file, scene: name } = editable();
      const other = others.find((each) => own(each.file.templates, template));
      if (other) throw new Error(`${other.path} already has a template "${template}", and a game can't have two`);
      const made = withTemplate(game.inspect.description, file, name, key, template);
      await change(`Make the template ${template}`, made, { scene: name, selection: [key] });
    },
    originOf(node) {
      const scenes = Object.values(saved.peek()?.scenes ?? {});
      return scenes.map((each) => placesOf(each).get(keyOfNode(node))).find(Boolean)?.order;
    },

    entityOf: stage.entityOf,
    keyOf(entity) {
      for (let at: number | null = entity; at !== null; at = game.inspect.summary(at)?.parent ?? null) {
        const key = stage.keyAt(at);
        if (key !== null) return key;
      }
      return null;
    },
    select(keys, how = 'replace') {
      const next = new Set(how === 'replace' ? [] : selection.value);
      for (const key of new Set(keys)) if (how !== 'toggle' || !next.delete(key)) next.add(key);
      chosen.value = [...next];
    },
    topmost: (keys) => topmost(places.value, keys).map(({ key }) => key),

    drag(label) {
      editable();
      dragging = true;
      const changes = new Map<string, Change>();
      let ended = false;
      const end = async (keep: boolean) => {
        if (ended) return;
        ended = true;
        dragging = false;
        try {
          if (keep) await edits.set([...changes.values()], label);
        } finally {
          // What was shown and not kept is cleared by a reload.
          if (history.value && !playing.value) await stage.go(history.value);
        }
      };
      return {
        set(more) {
          if (ended) return;
          for (const each of more) changes.set(`${each.key} ${each.path}`, each);
          stage.preview(more);
        },
        commit: () => end(true),
        cancel: () => end(false),
      };
    },

    undo: () => step(-1),
    redo: () => step(1),
    play: () =>
      inTurn(async () => {
        await game.inspect.history.show(null);
        follow();
        if (!playing.value) {
          editable();
          await noteWorld();
        }
        await game.resume();
        playing.value = true;
      }),
    stop: () =>
      inTurn(async () => {
        await game.inspect.history.show(null);
        follow();
        if (!history.value || !playing.value) return;
        await game.pause();
        const { checkpoint, load = null } = still;
        // The game may have been resumed by other means than Play, after edits that the checkpoint lacks.
        const isCurrent = checkpoint && load === stage.load.value;
        if (checkpoint) await game.restore(checkpoint).then(() => (stage.load.value = load));
        await stage.go(history.value, !isCurrent);
        await noteWorld();
      }),
  };
}
