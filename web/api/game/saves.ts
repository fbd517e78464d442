// Checkpoints, and the save slots and settings that outlast the page.
import { engineBundle } from './bundles';
import { engineEvent } from './events';
import type * as Engine from './native/engine';
import { c, running, scoped, text, textAt } from './native/memory';

/** Takes a checkpoint under a number of the game's choosing, at the end of this step or command. */
export function takeCheckpoint(key: number): void {
  c.stoa_take_checkpoint(running(), key);
}

/** Puts the world back as it was at a checkpoint, at the end of this step or command. */
export function restoreCheckpoint(key: number): void {
  c.stoa_restore_checkpoint(running(), key);
}

/** Frees a checkpoint. */
export function releaseCheckpoint(key: number): void {
  c.stoa_release_checkpoint(running(), key);
}

/** For the `uses` of a game that has slots or settings. */
export const slots = /* @__PURE__ */ engineBundle('slots', () => c.stoa_declared_stoa_slots.value);

/** Tells how a slot's call went. `code` is empty unless it failed. */
export const SlotDone = /* @__PURE__ */ engineEvent<Engine.SlotDone>('SlotDone', slots);

/** Saves the world to a slot, as it is at the end of this step or command. */
export function saveSlot(name: string): void {
  scoped((world) => c.stoa_save_slot(world, text(name)));
}

/** Replaces the world with a slot's save, once the page has read it. */
export function loadSlot(name: string): void {
  scoped((world) => c.stoa_load_slot(world, text(name)));
}

/** Deletes a slot, if there is one. */
export function deleteSlot(name: string): void {
  scoped((world) => c.stoa_delete_slot(world, text(name)));
}

/** The names of the slots that hold a save. */
export function slotNames(): string[] {
  const names: string[] = [];
  for (let name; (name = c.stoa_slot_name(running(), names.length));) names.push(textAt(name));
  return names;
}

/** A setting, or null if it has no value. */
export function getSetting(name: string): string | null {
  const value = scoped((world) => c.stoa_setting(world, text(name), 0));
  return value ? textAt(value) : null;
}

/** Gives a setting a value or, given null, deletes it. */
export function setSetting(name: string, value: string | null): void {
  scoped((world) => c.stoa_set_setting(world, text(name), text(value ?? undefined, 'A setting')));
}
