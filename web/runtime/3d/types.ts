// What a game's 3d.js gives the facade.
import type { Backdrop } from '../display/types';
import type { Session } from '../session/session';

/** The three.js objects that draw a 3D game. With three.js's own types at hand, cast each to its class. */
export interface Three {
  /** three.js itself, for a page that has no copy of its own. */
  readonly module: object;
  /** The `Scene`. Objects that are added to it are lit, hidden and fogged with the game's own. */
  readonly scene: { add(...objects: object[]): unknown; remove(...objects: object[]): unknown };
  /** The `Camera` of the first view, as it was last drawn. The game moves it. */
  readonly camera: object;
  /** The `WebGLRenderer`. */
  readonly renderer: object;
  /** @internal A Box3 around an entity's model in its own space, or around its origin. */
  boundsOf(entity: number): object | undefined;
}

export interface Layer3D extends Backdrop {
  readonly three: Three;
  /** Takes the page's objects from the layer that this one replaces. */
  inherit(three: Three): void;
}

export type OpenLayer = (gl: WebGL2RenderingContext, session: Session) => Layer3D;
