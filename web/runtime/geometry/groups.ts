// What the groups above an entity do to where it is drawn. native/modules/render/groups.c draws by the same rules.
import { decodeCell } from '../../protocol/codec/decode';
import type { Point } from '../../protocol/geometry-types';
import { locate, parentOf } from '../../protocol/snapshot/entities';
import type { Snapshot } from '../../protocol/snapshot/snapshot';

/** A game may have a component of its own by that name. */
export const hasGroups = ({ schema }: Snapshot) => 'stoa_render' in schema.description.kinds;

/** `x` and `y` are how far parallax moves it, for a camera at that place. */
export function groupingOf(
  snapshot: Snapshot,
  id: number | null,
  camera: Point,
): Point & { z: number; shown: boolean } {
  const found = { x: camera.x, y: camera.y, z: 0, shown: true };
  for (let place; hasGroups(snapshot) && id !== null && (place = locate(snapshot, id)); id = parentOf(snapshot, id)) {
    const { chunk, row } = place;
    const [visible, opacity, z = 0, x = 1, y = 1] = ['visible', 'opacity', 'z', 'parallax_x', 'parallax_y'].map(
      (name) => {
        const { index, kind } = snapshot.schema.column(`Group.${name}`);
        const has = snapshot.archetypeOf(chunk).columns.includes(index);
        return has ? Number(decodeCell(kind, snapshot.heap, snapshot.columnPage(chunk, index), row)) : undefined;
      },
    );
    found.shown &&= visible !== 0 && opacity !== 0;
    found.x *= x;
    found.y *= y;
    found.z += z;
  }
  return { ...found, x: camera.x - found.x, y: camera.y - found.y };
}
