// Where an element is in the viewport, under the CSS transforms of itself and its ancestors.

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export type Place = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** An upright box, and how it is then rotated, skewed or mirrored about its centre. */
export interface TurnedBox extends Box {
  /** The viewport's pixels to one of the element's CSS pixels, along each of its own axes. */
  readonly scaleX: number;
  readonly scaleY: number;
  readonly turn: DOMMatrix;
}

export function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host ?? null;
}

/** What a style does to directions in the plane. */
export function transformOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  // A computed rotation is an angle, after the name of an axis or its three numbers.
  const turn = rotate.split(' ');
  const axis = turn.length === 2 ? (turn.shift() ?? '') : turn.length === 4 ? '3d' : '';
  const list = `rotate${axis}(${turn.join()}) scale(${scale.split(' ', 2).join()}) ${transform}`;
  const { a, b, c, d } = new DOMMatrix(list.replace(/\w*\(none\)|none/g, '').trim());
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

/** The same, without its stretching. */
export function turnOf({ a, b, c, d }: DOMMatrix): DOMMatrix {
  const [across, down] = [Math.hypot(a, b), Math.hypot(c, d)];
  return new DOMMatrix(across && down ? [a / across, b / across, c / down, d / down, 0, 0] : undefined);
}

/** The top layer is outside its ancestors' transforms. */
const isInTopLayer = (element: Element) => element.matches(':is(:modal, :popover-open)');

const isTransformed = ({ rotate, scale, transform }: CSSStyleDeclaration) =>
  rotate + scale + transform !== 'nonenonenone';

/** What an element and its ancestors do to the children that it has. */
export function transformWithin(element: Element | null): DOMMatrix {
  const all = new DOMMatrix();
  for (let each = element; each; each = isInTopLayer(each) ? null : parentOf(each)) {
    const style = getComputedStyle(each);
    if (!['inline', 'contents'].includes(style.display) && isTransformed(style))
      all.preMultiplySelf(transformOf(style));
  }
  return all;
}

/** Where an element's picture is: inside its border and padding. Siblings can share what they have `inherited`. */
export function pictureBox(element: Element, inherited = transformWithin(parentOf(element))): TurnedBox {
  const outer = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const pixels = (property: string) => parseFloat(style.getPropertyValue(property)) || 0;
  const along = (size: string, start: string, end: string) => {
    const inset = (side: string) => pixels(`border-${side}-width`) + pixels(`padding-${side}`);
    const insets = inset(start) + inset(end);
    const content = pixels(size) - (style.boxSizing === 'border-box' ? insets : 0);
    return { content, whole: content + insets, offCentre: (inset(start) - inset(end)) / 2 };
  };
  const [across, down] = [along('width', 'left', 'right'), along('height', 'top', 'bottom')];
  const matrix = isTransformed(style) ? transformOf(style) : new DOMMatrix();
  if (!isInTopLayer(element)) matrix.preMultiplySelf(inherited);
  // The bounds also tell of what scales it in other ways, such as `zoom`.
  const fit = (shown: number, x: number, y: number) =>
    shown / (Math.abs(x) * across.whole + Math.abs(y) * down.whole) || 1;
  matrix.preMultiplySelf({ a: fit(outer.width, matrix.a, matrix.c), d: fit(outer.height, matrix.b, matrix.d) });
  const [scaleX, scaleY] = [Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d)];
  const [width, height] = [across.content * scaleX, down.content * scaleY];
  const { x, y } = matrix.transformPoint({ x: across.offCentre, y: down.offCentre });
  const [left, top] = [outer.left + x + (outer.width - width) / 2, outer.top + y + (outer.height - height) / 2];
  return { left, top, width, height, scaleX, scaleY, turn: turnOf(matrix) };
}

/** A place of the viewport, in the element's own CSS pixels from the top left of its picture. */
export function placeIn(box: TurnedBox, { clientX, clientY }: Place): { x: number; y: number } {
  const fromCentre = { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  const { x, y } = box.turn.inverse().transformPoint(fromCentre);
  return { x: (x + box.width / 2) / box.scaleX, y: (y + box.height / 2) / box.scaleY };
}

/** The same, in fractions of its size. */
export function fractionsIn(box: TurnedBox, place: Place): { x: number; y: number } {
  const { x, y } = placeIn(box, place);
  return { x: (x * box.scaleX) / box.width, y: (y * box.scaleY) / box.height };
}
