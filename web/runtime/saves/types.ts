// Checkpoints, slots and settings, as the page sees them. docs/saves.md is their manual.
import type { ByteSource } from '../types';

/** An exact copy of the world, in the game's memory. */
export interface Checkpoint {
  /** When it was taken. */
  readonly tick: number;
  /** Gives its memory back. Releasing it again does nothing. */
  release(): void;
}

/** A slot that holds a save. */
export interface SlotInfo {
  /** As it was given. */
  readonly name: string;
  /** In bytes. */
  readonly size: number;
  /** When it was written, as `Date.now()` counts. */
  readonly savedAt: number;
}

/** Named saves that outlast the page. A write is whole or not at all, and the calls take effect in order. */
export interface Slots {
  /** By name. */
  list(): Promise<SlotInfo[]>;
  /** Saves the world to a slot. */
  save(name: string): Promise<void>;
  /** Replaces the world with a slot's save, or rejects with NO_SLOT. */
  load(name: string): Promise<void>;
  /** A slot's bytes, or null. */
  read(name: string): Promise<Uint8Array | null>;
  /** Puts bytes in a slot, such as a save that the player has imported. They are checked when they are loaded. */
  write(name: string, source: ByteSource): Promise<void>;
  /** Deleting a slot that is not there does nothing. */
  delete(name: string): Promise<void>;
}

/** Short texts that outlast the page, and that the game's C code can read too. */
export interface Settings {
  /** Null if it has no value. */
  get(name: string): Promise<string | null>;
  /** Null deletes it. */
  set(name: string, value: string | null): Promise<void>;
  /** By name. */
  all(): Promise<Record<string, string>>;
}
