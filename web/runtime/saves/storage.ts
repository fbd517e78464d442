// One game's slots and settings. This is the entry of dist/storage.js, which the facade fetches when it is first wanted.
import { checkText } from '../../protocol/checks';
import { STOA_MAX_SETTING_BYTES, STOA_MAX_SLOT_NAME_BYTES, STOA_MAX_STORED_BYTES } from '../../protocol/constants';
import { badArgument, coded, messageOf, show, type StoaError } from '../../protocol/errors';
import { nodeProcess } from '../sim/node';
import { databaseStore } from './database-store';
import { folderStore } from './folder-store';
import type { Section, Store } from './store';
import type { SlotInfo } from './types';

export interface StorageHost {
  readonly id: string;
  /** Under Node. */
  readonly folder: string;
  load(bytes: Uint8Array): Promise<void>;
  /** Sends a command of stoa_slots, if the game has that bundle. */
  tell(command: string, args: object): void;
  report(error: Error): void;
}

/** The event stoaStore, with the bytes of its save. They are null if the simulation could make none, and has said why. */
export interface StorageOrder {
  readonly action: 'save' | 'load' | 'delete' | 'set';
  readonly name: string;
  readonly value: string;
  readonly present: boolean;
  readonly bytes: Uint8Array | null;
}

/** What an entry takes in the simulation's list, besides its name and value. */
const ENTRY_BYTES = 3;
const LONGEST_MESSAGE = 1000;
const FULL = ['QuotaExceededError', 'ENOSPC', 'EDQUOT'];

const encode = (text: string) => new TextEncoder().encode(text);

function checkStored(what: string, text: unknown, least: number, most: number): Uint8Array {
  const bytes = encode(checkText(what, text));
  if (bytes.length >= least && bytes.length <= most && !/[\0\p{Surrogate}]/u.test(text as string)) return bytes;
  throw badArgument(what, `text of ${String(least)} to ${String(most)} bytes, with no NUL`, text);
}

const checkName = (name: string) => checkStored('name', name, 1, STOA_MAX_SLOT_NAME_BYTES);

export class Storage {
  readonly #host: StorageHost;
  readonly #store: Store;
  #last: Promise<unknown> = Promise.resolve();

  constructor(host: StorageHost) {
    const process = nodeProcess();
    this.#host = host;
    this.#store = process ? folderStore(process, host.folder, host.id) : databaseStore(host.id);
  }

  /** Resolves once all that has been asked for is done. */
  settled(): Promise<unknown> {
    return this.#last;
  }

  list(): Promise<SlotInfo[]> {
    return this.#inTurn(async () => (await this.#list('slots')).sort((a, b) => (a.name < b.name ? -1 : 1)));
  }

  read(name: string): Promise<Uint8Array | null> {
    return this.#inTurn(() => this.#read('slots', name));
  }

  /** Null deletes. */
  write(name: string, bytes: Promise<Uint8Array> | Uint8Array | null): Promise<void> {
    return this.#inTurn(async () => {
      await this.#write('slots', name, await bytes);
      this.#host.tell('stoaStored', { name, value: '', setting: false, present: bytes !== null });
    });
  }

  load(name: string): Promise<void> {
    return this.#inTurn(async () => {
      const bytes = await this.#read('slots', name);
      if (!bytes) throw coded('NO_SLOT', `There is no slot ${show(name)}`);
      await this.#host.load(bytes);
    });
  }

  get(name: string): Promise<string | null> {
    return this.#inTurn(() => this.#get(name));
  }

  /** The simulation knows already of what it has set itself. */
  set(name: string, value: string | null, byGame = false): Promise<void> {
    return this.#inTurn(async () => {
      await this.#write(
        'settings',
        name,
        value === null ? null : checkStored('value', value, 0, STOA_MAX_SETTING_BYTES),
      );
      if (!byGame) this.#host.tell('stoaStored', { name, value: value ?? '', setting: true, present: value !== null });
    });
  }

  all(): Promise<Record<string, string>> {
    return this.#inTurn(async () => {
      const names = (await this.#list('settings')).map(({ name }) => name);
      return Object.fromEntries(
        await Promise.all(names.map(async (name) => [name, (await this.#get(name)) ?? ''] as const)),
      );
    });
  }

  /** Gives the simulation its list. A game starts without storage, and hears of that when it first uses it. */
  async introduce(): Promise<void> {
    const [slots, settings] = await Promise.all([this.list().catch(() => []), this.all().catch(() => ({}))]);
    for (const { name } of slots) this.#host.tell('stoaStored', { name, value: '', setting: false, present: true });
    for (const [name, value] of Object.entries(settings)) {
      if (encode(value).length > STOA_MAX_SETTING_BYTES || value.includes('\0')) continue;
      this.#host.tell('stoaStored', { name, value, setting: true, present: true });
    }
  }

  async obey({ action, name, value, present, bytes }: StorageOrder): Promise<void> {
    let outcome = { code: '', message: '' };
    try {
      if (action === 'set') await this.set(name, present ? value : null, true);
      else if (action === 'load') await this.load(name);
      else if (action === 'delete' || bytes) await this.write(name, bytes);
      else outcome = { code: 'NOT_SAVEABLE', message: 'The world could not be saved.' };
    } catch (thrown) {
      const { code, message } = thrown as StoaError;
      outcome = { code, message: message.slice(0, LONGEST_MESSAGE) };
      this.#host.report(thrown as StoaError);
    }
    if (action !== 'set' || outcome.code) this.#host.tell('stoaStoreDone', { action, name, ...outcome });
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => undefined);
    return done;
  }

  async #use<Value>(what: string, work: (store: Store) => Promise<Value>): Promise<Value> {
    try {
      return await work(this.#store);
    } catch (cause) {
      const { name, code } = cause as NodeJS.ErrnoException;
      const full = FULL.includes(name) || FULL.includes(code ?? '');
      throw coded(full ? 'STORAGE_FULL' : 'STORAGE_FAILED', `Can't ${what} (${messageOf(cause) || name})`, { cause });
    }
  }

  #list(section: Section): Promise<SlotInfo[]> {
    return this.#use(`list the ${section}`, (store) => store.list(section));
  }

  #read(section: Section, name: string): Promise<Uint8Array | null> {
    checkName(name);
    return this.#use(`read ${show(name)}`, (store) => store.read(section, name));
  }

  async #get(name: string): Promise<string | null> {
    const bytes = await this.#read('settings', name);
    return bytes && new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  }

  async #write(section: Section, name: string, bytes: Uint8Array | null): Promise<void> {
    let listed = checkName(name).length + ENTRY_BYTES + (section === 'settings' ? (bytes?.length ?? 0) : 0);
    for (const each of bytes ? (['slots', 'settings'] as const) : []) {
      for (const other of await this.#list(each)) {
        if (each === section && other.name === name) continue;
        listed += encode(other.name).length + ENTRY_BYTES + (each === 'settings' ? other.size : 0);
      }
    }
    if (listed > STOA_MAX_STORED_BYTES) {
      throw coded(
        'LIMIT',
        `The slots' names and the settings would have more than ${String(STOA_MAX_STORED_BYTES)} bytes`,
      );
    }
    await this.#use(`${bytes ? 'write' : 'delete'} ${show(name)}`, (store) => store.write(section, name, bytes));
  }
}
