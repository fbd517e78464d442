// An entity as people read it: #slot, and from the slot's second entity on, #slotvgeneration.
import { ENTITY_SLOTS } from './codec/decode';

export function formatEntity(id: number): string {
  const generation = Math.floor(id / ENTITY_SLOTS);
  return `#${id % ENTITY_SLOTS}${generation ? `v${generation}` : ''}`;
}

/** Reads that, or the entity's number, with or without the #. Anything else is NaN. */
export function parseEntity(text: string): number {
  const [, slot, generation] = /^#?(\d+)(?:v(\d+))?$/.exec(text) ?? [];
  if (generation !== undefined && Number(slot) >= ENTITY_SLOTS) return NaN;
  const id = Number(slot) + Number(generation ?? 0) * ENTITY_SLOTS;
  return Number.isSafeInteger(id) ? id : NaN;
}
