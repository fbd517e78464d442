// The rectangles that entities take up in the world. Sizes follow native/modules/2d/sprite_size.h.
import type { Size } from '../assets/image-size';
import { CENTRED } from '../assets/metrics';
import type { FrameBox } from '../../protocol/asset-metrics';
import { EM, layOutText, NEW_LINE } from '../display/text-layout';
import { decodeCell, readPacked, readUnsigned } from '../../protocol/codec/decode';
import { at } from '../../protocol/codec/schema';
import { Typeface } from '../../protocol/constants';
import type { Snapshot } from '../../protocol/snapshot/snapshot';

/** STOA_SHAPE_SIDE. */
const SHAPE = { width: 32, height: 32, ...CENTRED };
/** The mean width of a character in ems, where there is no canvas to measure it. */
const CHARACTER_EMS = 0.55;
const TYPEFACES = Object.keys(Typeface);

/** A rectangle in an entity's turned axes, and in world units. A negative size mirrors. */
export interface Box extends Size {
  /** Its centre, from the entity. */
  readonly x: number;
  readonly y: number;
}

/** One chunk's rows of one Sprite or Text, or its bare Transforms. */
export interface Figures {
  readonly component: string;
  readonly sort: 'Sprite' | 'Text' | 'Transform';
  readonly cell: (column: string, row: number) => unknown;
  /** These three are the world pose. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly rotation: Float32Array;
  /** The lesser of the entity's two scales, which is that of a stroke. */
  readonly scale: (row: number) => number;
  /** A quick bound on how far its box reaches from the entity. It may be infinite. */
  readonly reach: (row: number) => number;
  readonly box: (row: number) => Box;
}

/** at() meets every sort of list, which makes it too slow for a pass over the rows. */
export function floatAt(column: Float32Array, row: number): number {
  return column[row] ?? NaN;
}

/** Of the lines' box, in world units. With no page it is an estimate, whose lines wrap anywhere. */
function textSize(cell: (column: string) => unknown, family: string | undefined): Size {
  const [text, size] = [cell('text') as string, cell('size') as number];
  const [lineHeight, wrapWidth] = [cell('line_height') as number, (cell('wrap_width') as number) / size];
  if (typeof document !== 'undefined') {
    const weight = Math.min(Math.max(cell('weight') as number, 1), 1000);
    const [typeface, italic] = [TYPEFACES.indexOf(cell('typeface') as string), Number(cell('italic'))];
    const { width, height } = layOutText(text, { lineHeight, wrapWidth, weight, typeface, italic, align: 0 }, family);
    return { width: (width * size) / EM, height: (height * size) / EM };
  }
  let width = 0;
  let lines = 0;
  for (const line of text.split(NEW_LINE)) {
    const length = line.length * CHARACTER_EMS;
    const wraps = wrapWidth > 0 && length > wrapWidth;
    width = Math.max(width, wraps ? wrapWidth : length);
    lines += wraps ? Math.ceil(length / wrapWidth) : 1;
  }
  return { width: width * size, height: lines * size * lineHeight };
}

function figuresOf(snapshot: Snapshot, chunk: number, component: string, sort: Figures['sort']): Figures {
  const { heap, schema } = snapshot;
  const column = (name: string, of = component) => {
    const { index, kind } = schema.column(`${of}.${name}`);
    return { kind, page: snapshot.columnPage(chunk, index) };
  };
  const rows = snapshot.layouts.chunk.count(chunk);
  const floats = (name: string, of?: string) => new Float32Array(heap.bytes.buffer, column(name, of).page, rows);
  const words = (name: string) => new Uint16Array(heap.bytes.buffer, column(name).page, rows);
  const pose = (name: string) => floats(name, 'WorldTransform');
  const cell = (name: string, row: number) => {
    const { kind, page } = column(name);
    return decodeCell(kind, heap, page, row);
  };
  const [scaleX, scaleY] = [pose('scale_x'), pose('scale_y')];
  const scale = (row: number) => Math.min(Math.abs(floatAt(scaleX, row)), Math.abs(floatAt(scaleY, row)));
  const figures = { component, sort, cell, scale, x: pose('x'), y: pose('y'), rotation: pose('rotation') };
  if (sort === 'Transform') return { ...figures, reach: () => 0, box: () => ({ x: 0, y: 0, width: 0, height: 0 }) };

  const [pivotX, pivotY] = [floats('pivot_x'), floats('pivot_y')];
  const ownPivot = (row: number) => ({ pivot_x: floatAt(pivotX, row), pivot_y: floatAt(pivotY, row) });
  const place = (row: number, pivot: typeof CENTRED, width: number, height: number, offsetX = 0, offsetY = 0): Box => ({
    x: (offsetX + (0.5 - pivot.pivot_x) * width) * floatAt(scaleX, row),
    y: (offsetY + (0.5 - pivot.pivot_y) * height) * floatAt(scaleY, row),
    width: width * floatAt(scaleX, row),
    height: height * floatAt(scaleY, row),
  });
  const textBox = (row: number) => {
    const family = snapshot.link.assetMetrics.fonts.get(words('font')[row] ?? 0);
    const { width, height } = textSize((name) => cell(name, row), family);
    return place(row, ownPivot(row), width, height, cell('offset_x', row) as number, cell('offset_y', row) as number);
  };
  if (sort === 'Text') return { ...figures, reach: () => Infinity, box: textBox };

  // A pick passes over every row, so the columns that a box needs are looked up once.
  const [widths, heights] = [floats('width'), floats('height')];
  const [textures, frames, flipX, flipY] = [words('texture'), words('frame'), column('flip_x'), column('flip_y')];
  const sign = ({ kind, page }: typeof flipX, row: number) => 1 - 2 * readPacked(kind, heap.data, page, row);
  /** One field of a column of structs. */
  const part = (name: string, field: string) => {
    const { kind, page } = column(name);
    const found = at(
      kind.fields.filter((each) => each.name === field),
      0,
    );
    return (row: number) => readUnsigned(heap.data, page + row * kind.size + found.offset, found.kind.size);
  };
  const [sourceWidth, sourceHeight] = [part('source', 'width'), part('source', 'height')];
  const borders = ['left', 'top', 'right', 'bottom'].map((side) => part('slice', side));
  const frameOf = (row: number): FrameBox => {
    if (!textures[row]) return SHAPE;
    if (sourceWidth(row) && sourceHeight(row))
      return { width: sourceWidth(row), height: sourceHeight(row), ...CENTRED };
    const boxes = snapshot.link.assetMetrics.frames.get(textures[row]);
    return boxes?.[(frames[row] ?? 0) % boxes.length] ?? SHAPE;
  };
  const pivotOf = (row: number) => (pivotX[row] === 0.5 && pivotY[row] === 0.5 ? frameOf(row) : ownPivot(row));
  const spriteBox = (row: number) => {
    let width = floatAt(widths, row);
    let height = floatAt(heights, row);
    if (!(width >= 0 && height >= 0)) {
      const frame = frameOf(row);
      const fits = (width >= 0 || height >= 0) && !(textures[row] && borders.some((border) => border(row)));
      const ratio = !fits ? 1 : width >= 0 ? width / frame.width : height / frame.height;
      if (!(width >= 0)) width = frame.width * ratio;
      if (!(height >= 0)) height = frame.height * ratio;
    }
    return place(row, pivotOf(row), width * sign(flipX, row), height * sign(flipY, row));
  };
  const reach = (row: number) => {
    const width = widths[row] ?? 0;
    const height = heights[row] ?? 0;
    const side =
      width >= 0 && height >= 0 ? width + height : textures[row] ? Infinity : 2 * Math.max(width, height, SHAPE.width);
    const pivot = pivotOf(row);
    const lever = 0.5 + Math.abs(pivot.pivot_x - 0.5) + Math.abs(pivot.pivot_y - 0.5);
    return side * lever * Math.max(Math.abs(scaleX[row] ?? 0), Math.abs(scaleY[row] ?? 0));
  };
  return { ...figures, reach, box: spriteBox };
}

export function figuresIn(snapshot: Snapshot, chunk: number): Figures[] {
  const { components } = snapshot.schema.description;
  const own = snapshot.archetypeOf(chunk).components.map((index) => at(components, index));
  if (!own.some(({ name }) => name === 'WorldTransform')) return [];
  const drawn = own.flatMap(({ name, instanceOf }) => {
    const sort = instanceOf === null ? name : at(components, instanceOf).name;
    return sort === 'Sprite' || sort === 'Text' ? figuresOf(snapshot, chunk, name, sort) : [];
  });
  return drawn.length > 0 ? drawn : [figuresOf(snapshot, chunk, 'Transform', 'Transform')];
}
