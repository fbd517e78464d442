/**
 * The exports of native/host/sim/rules.c. Whatever gives an address has written its result there, in the simulation's
 * memory, where it lasts until the next call. A C `bool` is 0 or 1.
 */
export interface Rules {
  /** Gives this instance of the module a stack of the page's own. */
  stoa_rules_start(): void;
  /** Where to put a filter, as the payload of stoaPauseWhen, before each match. */
  stoa_rules_filter(): number;
  /** Where to put 16 bits for each row of the chunk: for each test of a relation, whether the entity has that target. */
  stoa_rules_related(): number;
  /** A byte for each of `count` rows of a chunk, from `first`: whether it matches. */
  stoa_rules_match(snapshot: number, chunk: number, first: number, count: number): number;
  /**
   * A sprite's rectangle before it is scaled or flipped, as four floats: its centre's x and y, its width and its height.
   * `source` and `slice` are the addresses of those cells. The frame has no size if it is not known.
   */
  stoa_rules_box(
    ...sprite: [width: number, height: number, pivotX: number, pivotY: number, ...Texturing, ...Frame]
  ): number;
  /** Whether a Shape with the radii `across` and `up` covers a point that is `x` and `y` away from its centre. */
  stoa_rules_inside(shape: number, x: number, y: number, across: number, up: number): number;
  /** A place in the order of drawing, as three words to compare in turn. `rank` is a stoa_rank. */
  stoa_rules_order(z: number, y: number, rank: number, depth: number, slot: number): number;
}

type Texturing = [textured: number, source: number, slice: number];
type Frame = [frameWidth: number, frameHeight: number, framePivotX: number, framePivotY: number];
