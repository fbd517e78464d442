// What entities look like.
import { engineComponent } from '../components';
import { handleOf, type Entity } from '../entity';
import type * as Engine from '../native/engine';
import { c, scoped } from '../native/memory';
import { point } from '../native/points';
import type { Point } from '../values';

/** A picture or a shape at its entity. It brings Transform. docs/rendering.md has its columns. */
export const Sprite = /* @__PURE__ */ engineComponent<Engine.Sprite>('Sprite');

/** Text that moves, turns and scales with its entity. It brings Transform. docs/text.md has its columns. */
export const Text = /* @__PURE__ */ engineComponent<Engine.Text>('Text');

/** Makes an entity's Sprite a line between two points of its parent's space. */
export function setLine(entity: Entity, from: Point, to: Point, thickness: number): void {
  scoped((world) => c.stoa_set_line(world, handleOf(entity), point(from), point(to), thickness));
}
