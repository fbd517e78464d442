import type { SlotInfo } from './types';

export type Section = 'slots' | 'settings';

/** Where one game's slots and settings are kept. */
export interface Store {
  list(section: Section): Promise<SlotInfo[]>;
  read(section: Section, name: string): Promise<Uint8Array | null>;
  /** Whole or not at all. Null deletes. */
  write(section: Section, name: string, bytes: Uint8Array | null): Promise<void>;
}
