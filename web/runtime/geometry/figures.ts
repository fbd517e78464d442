// The rectangles that entities take up in the world.
import type { Size } from '../assets/image-size';
import type { FrameBox } from '../../protocol/asset-metrics';
import { EM, layOutText, NEW_LINE } from '../display/text-layout';
import { decodeCell, readPacked } from '../../protocol/codec/decode';
import { at } from '../../protocol/codec/schema';
import { Typeface } from '../../protocol/constants';
import type { Snapshot } from '../../protocol/snapshot/snapshot';

const NO_FRAME: FrameBox = { width: 0, height: 0, pivot_x: 0, pivot_y: 0 };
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

function scaled({ x, y, width, height }: Box, across: number, up: number): Box {
  return { x: x * across, y: y * up, width: width * across, height: height * up };
}

function figuresOf(snapshot: Snapshot, chunk: number, component: string, sort: Figures['sort']): Figures {
  const { heap, schema } = snapshot;
  const { assetMetrics, rules } = snapshot.link;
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
  if (sort === 'Text') {
    const box = (row: number) => {
      const family = assetMetrics.fonts.get(words('font')[row] ?? 0);
      const { width, height } = textSize((name) => cell(name, row), family);
      const x = (cell('offset_x', row) as number) + (0.5 - floatAt(pivotX, row)) * width;
      const y = (cell('offset_y', row) as number) + (0.5 - floatAt(pivotY, row)) * height;
      return scaled({ x, y, width, height }, floatAt(scaleX, row), floatAt(scaleY, row));
    };
    return { ...figures, reach: () => Infinity, box };
  }

  // A pick passes over every row, so the columns that a box needs are looked up once.
  const [widths, heights, textures, frames] = [floats('width'), floats('height'), words('texture'), words('frame')];
  const [flipX, flipY, source, slice] = [column('flip_x'), column('flip_y'), column('source'), column('slice')];
  const sign = ({ kind, page }: typeof flipX, row: number) => 1 - 2 * readPacked(kind, heap.data, page, row);
  const unscaled = (row: number): Box => {
    const texture = textures[row] ?? 0;
    const boxes = texture ? assetMetrics.frames.get(texture) : undefined;
    const frame = boxes?.[(frames[row] ?? 0) % boxes.length] ?? NO_FRAME;
    const address = rules.stoa_rules_box(
      floatAt(widths, row),
      floatAt(heights, row),
      floatAt(pivotX, row),
      floatAt(pivotY, row),
      Math.sign(texture),
      source.page + row * source.kind.size,
      slice.page + row * slice.kind.size,
      frame.width,
      frame.height,
      frame.pivot_x,
      frame.pivot_y,
    );
    return {
      x: heap.float(address, 0),
      y: heap.float(address, 1),
      width: heap.float(address, 2),
      height: heap.float(address, 3),
    };
  };
  return {
    ...figures,
    reach(row) {
      const { x, y, width, height } = unscaled(row);
      const stretch = Math.max(Math.abs(floatAt(scaleX, row)), Math.abs(floatAt(scaleY, row)));
      return (Math.abs(x) + Math.abs(y) + (width + height) / 2) * stretch;
    },
    box: (row) =>
      scaled(unscaled(row), floatAt(scaleX, row) * sign(flipX, row), floatAt(scaleY, row) * sign(flipY, row)),
  };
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
