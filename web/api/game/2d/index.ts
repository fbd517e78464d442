// The entry of stoa-engine/game/2d. World y points up, and angles turn anticlockwise, in radians.
import { engineBundle } from '../bundles';
import { afterDeclaring } from '../game';
import { STOA_SORT_COMPONENT, STOA_SORT_SYSTEM } from '../native/abi';
import { badDeclaration } from '../native/errors';
import { c, running, text } from '../native/memory';
import { fail } from '../native/reports';

export * from './animation';
export * from './cameras';
export * from './grid';
export * from './picking';
export * from './sound';
export * from './sprites';
export * from './transforms';

/** For the `uses` of a 2D game: the systems that place, animate and draw. */
export const layer2d = engineBundle('layer2d', () => c.stoa_declared_stoa_2d.value);

afterDeclaring.push(() => {
  const has = (sort: number, name: string) => c.stoa_find_declaration(running(), sort, text(name));
  if (has(STOA_SORT_COMPONENT, 'Transform') && !has(STOA_SORT_SYSTEM, 'stoa_place')) {
    fail(badDeclaration('Nothing would be placed or drawn, since game() lacks `uses: [layer2d]`'));
  }
});
