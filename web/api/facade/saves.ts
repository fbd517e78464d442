// The game's checkpoints, saves, slots and settings.
import { badArgument, coded } from '../../protocol/errors';
import { readSave } from '../../runtime/saves/transfer';
import type { Checkpoint } from '../../runtime/saves/types';
import type { Session } from '../../runtime/session/session';
import type { Game } from './types';

/** `session` throws once the game is destroyed. */
export function createSaves(
  session: () => Session,
): Pick<Game, 'checkpoint' | 'restore' | 'save' | 'load' | 'slots' | 'settings'> {
  /** No key is given twice, so a simulation knows none that is another's. */
  const keys = new WeakMap<Checkpoint, number>();
  let lastKey = 0;
  const use: Session['saves']['useStorage'] = async (work) => session().saves.useStorage(work);
  const save = async () => session().saves.transfer.save();
  /** The bytes are on their way while the write waits for its turn. */
  const write = (name: string, bytes: Promise<Uint8Array>) => {
    bytes.catch(() => undefined);
    return use((storage) => storage.write(name, bytes));
  };

  return {
    async checkpoint() {
      const key = ++lastKey;
      const owner = new WeakRef(session());
      const tick = (await session().send('stoaCheckpoint', { key })) as number;
      const checkpoint = { tick, release: () => owner.deref()?.tell('stoaRelease', { key }) };
      keys.set(checkpoint, key);
      return checkpoint;
    },
    async restore(checkpoint) {
      if (typeof (checkpoint as Partial<Checkpoint> | null)?.release !== 'function') {
        throw badArgument('checkpoint', 'what checkpoint() gave', checkpoint);
      }
      const key = keys.get(checkpoint);
      if (key === undefined) throw coded('NO_CHECKPOINT', "That checkpoint is not one of this game's");
      await session().send('stoaRestore', { key });
    },
    save,
    async load(source) {
      const bytes = await readSave(source);
      await session().saves.transfer.load(bytes);
    },
    slots: {
      list: () => use((storage) => storage.list()),
      save: (name) => write(name, save()),
      load: (name) => use((storage) => storage.load(name)),
      read: (name) => use((storage) => storage.read(name)),
      write: (name, source) => write(name, readSave(source)),
      delete: (name) => use((storage) => storage.write(name, null)),
    },
    settings: {
      get: (name) => use((storage) => storage.get(name)),
      set: (name, value) => use((storage) => storage.set(name, value)),
      all: () => use((storage) => storage.all()),
    },
  };
}
