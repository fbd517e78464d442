// A session's saves: what the simulation's messages mean to the storage, which is a bundle of its own.
import type { Storage, StorageOrder } from '../saves/storage';
import { Transfer, type Span } from '../saves/transfer';
import type { SessionHandle } from './handle';
import { adoptError, lazyPart, type UsePart } from './lazy';

/** The event stoaStore. */
export type StoreEvent = Omit<StorageOrder, 'bytes'> & Span;

export class Saves {
  readonly transfer: Transfer;
  readonly useStorage: UsePart<Storage>;
  readonly #session: SessionHandle;
  #used = false;

  constructor(session: SessionHandle, id: () => string, folder: string) {
    this.#session = session;
    this.transfer = new Transfer(session);
    this.useStorage = lazyPart('storage.js', async () => {
      this.#used = true;
      // The library's build turns this into './storage.js'.
      const { Storage } = await import('../saves/storage');
      return new Storage({
        id: id(),
        folder,
        load: (bytes) => this.transfer.load(bytes),
        tell: (command, args) => {
          session.tell(command, args);
        },
        report: this.#report,
      });
    });
  }

  /** The game has stoa_slots, and waits for the list of what is stored. */
  async introduce(): Promise<void> {
    await this.useStorage((storage) => storage.introduce()).catch(this.#report);
    this.#session.tell('stoaStored', { name: '', value: '', setting: false, present: false });
  }

  obey(event: StoreEvent): void {
    const bytes = event.size > 0 ? this.transfer.copy(event) : null;
    this.useStorage((storage) => storage.obey({ ...event, bytes })).catch(this.#report);
  }

  /** Resolves once every write is done. */
  async close(): Promise<void> {
    if (this.#used) await this.useStorage((storage) => storage.settled()).catch(() => undefined);
  }

  readonly #report = (error: unknown) => {
    this.#session.report(adoptError(error));
  };
}
