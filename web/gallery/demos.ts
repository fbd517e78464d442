import type { Game } from '../facade/index';
import { hello } from './hello';
import { orrery } from './orrery';
import { swarm } from './swarm';

/** What a demo's controls are, and how to use them. `keyboard` ones are hidden on touch screens. */
export interface Hint {
  readonly control: string;
  readonly effect: string;
  readonly keyboard?: boolean;
}

export interface Demo {
  /** Its folder in demos/, and its `?demo=` value. */
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly hints: readonly Hint[];
  /** Makes the controls that stand beside the readout. */
  controls?(game: Game): Node[];
}

/** In the order of the gallery's tabs. The first is the default. */
export const demos: readonly [Demo, ...Demo[]] = [swarm, orrery, hello];
