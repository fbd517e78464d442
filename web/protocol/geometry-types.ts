// The public types of geometry. A point of the canvas is in CSS pixels from the top left of its picture.

/** A point of the world, or of the canvas in CSS pixels from the top left of its picture. */
export interface Point {
  /** To the right. */
  readonly x: number;
  /** Up in the world, and down on the canvas. */
  readonly y: number;
}

/** What one camera shows. */
export interface ViewInfo {
  /** Null in a game that has no active camera. */
  readonly camera: number | null;
  /** The id of the load that it shows, or 0 for all. */
  readonly scene: number;
  /** Bit n shows layer n. */
  readonly layers: number;
  /** Whether its camera is an overlay. */
  readonly overlay: boolean;
  /** Of the part of the canvas that it fills. */
  readonly left: number;
  /** Of that part. */
  readonly top: number;
  /** Of that part. */
  readonly width: number;
  /** Of that part. */
  readonly height: number;
  /** Of the world point at its centre. */
  readonly x: number;
  /** Of that point. */
  readonly y: number;
  /** In radians, anticlockwise. */
  readonly rotation: number;
  /** CSS pixels to a world unit. */
  readonly scale: number;
}

/** Where a view looks from. */
export type Viewpoint = Pick<ViewInfo, 'x' | 'y' | 'rotation' | 'scale'>;

/** A place in space and a quaternion, to look from. */
export type Viewpoint3D = Readonly<Record<'x' | 'y' | 'z' | 'qx' | 'qy' | 'qz' | 'qw', number>>;

/** One of an entity's sprites or texts, in one view. */
export interface Outline {
  /** The view that it is drawn in. */
  readonly view: ViewInfo;
  /** Sprite, Text, an instance of either, or Model. With none, it is the entity's transform, and the corners coincide. */
  readonly component: string;
  /** Of a sprite that has no texture. */
  readonly shape: 'box' | 'circle' | 'glow' | 'line' | null;
  /**
   * On the canvas, from the figure's own bottom left, by way of its bottom right. For a Model, they are a path along
   * the edges of its box. They may be outside the view.
   */
  readonly corners: Point[];
  /** The entity's own place on the canvas. */
  readonly origin: Point;
}

/** Where things are drawn at this snapshot's tick. Of these, only `pick` and `outline` know of 3D, given a canvas. */
export interface Geometry {
  /** In the order of drawing. */
  views(): ViewInfo[];
  /**
   * The entities drawn at a point of the canvas, topmost first, and then those that only have a Transform there.
   * Each reaches at least `tolerance` CSS pixels from its centre; by default 4.
   */
  pick(x: number, y: number, tolerance?: number): number[];
  /** For each view that has the entity's scene and layer. A hidden sprite has one too. */
  outline(id: number | null): Outline[];
  /** By default through the topmost view at that point that is no overlay, or else the first. Null with no view. */
  canvasToWorld(x: number, y: number, view?: ViewInfo): Point | null;
  /** By default through the first view. Null with no view. */
  worldToCanvas(x: number, y: number, view?: ViewInfo): Point | null;
}
