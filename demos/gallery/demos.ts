import { arena } from './arena';
import { cavern } from './cavern';
import { flock } from './flock';
import { hello } from './hello';
import { orrery } from './orrery';
import { swarm } from './swarm';
import { tumble } from './tumble';
import type { Demo } from './types';

/** In the order of the gallery's tabs. The first is the default. */
export const demos: readonly [Demo, ...Demo[]] = [arena, flock, cavern, tumble, swarm, orrery, hello];
