// A game's storage in a browser: an IndexedDB database of its own. The bytes are apart, so that a list reads none.
import type { Store } from './store';
import type { SlotInfo } from './types';

const TABLES = ['slots', 'settings', 'bytes'];

export function databaseStore(id: string): Store {
  /** A connection for each transaction leaves none to go stale, or to block the player's clearing of the site's data. */
  async function transact<Value>(mode: IDBTransactionMode, work: (within: IDBTransaction) => IDBRequest<Value>) {
    const database = await new Promise<IDBDatabase>((resolve, reject) => {
      const opening = indexedDB.open(`stoa:${id}`);
      opening.onupgradeneeded = () => {
        for (const table of TABLES) opening.result.createObjectStore(table);
      };
      opening.onsuccess = () => {
        resolve(opening.result);
      };
      opening.onerror = () => {
        reject(opening.error ?? new Error('it did not open'));
      };
    });
    return new Promise<Value>((resolve, reject) => {
      const transaction = database.transaction(TABLES, mode, { durability: 'strict' });
      const request = work(transaction);
      transaction.oncomplete = () => {
        resolve(request.result);
      };
      transaction.onabort = () => {
        reject(transaction.error ?? new Error('it was aborted'));
      };
    }).finally(() => {
      database.close();
    });
  }

  return {
    list: (section) => transact('readonly', (within) => within.objectStore(section).getAll() as IDBRequest<SlotInfo[]>),
    read: async (section, name) =>
      (await transact(
        'readonly',
        (within) => within.objectStore('bytes').get([section, name]) as IDBRequest<Uint8Array | undefined>,
      )) ?? null,
    async write(section, name, bytes) {
      await transact<unknown>('readwrite', (within) => {
        const [contents, list] = [within.objectStore('bytes'), within.objectStore(section)];
        // A view would be stored with all of its buffer.
        if (bytes) contents.put(bytes.slice(), [section, name]);
        else contents.delete([section, name]);
        return (
          bytes ? list.put({ name, size: bytes.length, savedAt: Date.now() }, name) : list.delete(name)
        ) as IDBRequest<unknown>;
      });
    },
  };
}
