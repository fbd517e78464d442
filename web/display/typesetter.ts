import { breakLines } from './line-breaks';

/** A stoa_label_style. Lengths are in ems. */
export interface TextStyle {
  readonly lineHeight: number;
  readonly wrapWidth: number;
  readonly outline: number;
  readonly font: number;
  readonly weight: number;
  readonly align: number;
  readonly typeface: number;
  readonly italic: number;
}

interface Line {
  readonly text: string;
  readonly direction: CanvasDirection;
  readonly metrics: TextMetrics;
  x: number;
  readonly baseline: number;
}

/** Text is set at this size and scaled, so that its shape is the same at every zoom. */
const EM = 100;
/** By Typeface. */
const TYPEFACES = ['system-ui, sans-serif', 'serif', 'ui-monospace, monospace'];
/** The share of a line's spare room that is on its left, by TextAlign. */
const INDENTS = [0.5, 0, 1];
const PICTURES = /[\p{Extended_Pictographic}\p{Regional_Indicator}]|\u20e3/u;
/** A paragraph runs the way its first letter does. */
const RIGHT_TO_LEFT =
  /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** The largest tile of native/host/display/text.c, with its copy for pictures. */
const CANVAS_SIZE = 512;

/** Shapes and draws labels with Canvas 2D, one at a time, for native/host/display/text_page.js. */
export class Typesetter {
  private readonly families = new Map<number, string>();
  private readonly decoder = new TextDecoder();
  private context: CanvasRenderingContext2D | undefined;
  private font = '';
  private lines: Line[] = [];
  private width = 0;
  private height = 0;
  private outline = 0;
  private pictures = false;

  /** Names the loaded font family of an asset, or with null, forgets it. */
  setFont(asset: number, family: string | null): void {
    if (family === null) this.families.delete(asset);
    else this.families.set(asset, CSS.escape(family));
  }

  layOut(bytes: Uint8Array, style: TextStyle): void {
    const { pen } = this;
    const family = this.families.get(style.font);
    const families = `${family ? `${family}, ` : ''}${TYPEFACES[style.typeface] ?? 'serif'}`;
    const font = `${style.italic ? 'italic ' : ''}${String(style.weight)} ${String(EM)}px ${families}`;
    if (font !== this.font) pen.font = this.font = font;

    const whole = this.decoder.decode(bytes);
    const pitch = style.lineHeight * EM;
    const fits = (text: string) => pen.measureText(text).width <= style.wrapWidth * EM;
    this.lines = [];
    this.width = 0;
    for (const paragraph of whole.split(/\r?\n/)) {
      const direction = (pen.direction = RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr');
      for (const text of style.wrapWidth > 0 ? breakLines(paragraph, fits) : [paragraph]) {
        const metrics = pen.measureText(text);
        const middle = (this.lines.length + 0.5) * pitch;
        const baseline = middle + (metrics.fontBoundingBoxAscent - metrics.fontBoundingBoxDescent) / 2;
        this.lines.push({ text, direction, metrics, x: 0, baseline });
        this.width = Math.max(this.width, metrics.width);
      }
    }
    for (const line of this.lines) line.x = (this.width - line.metrics.width) * (INDENTS[style.align] ?? 0);
    this.height = this.lines.length * pitch;
    this.outline = style.outline * EM;
    this.pictures = PICTURES.test(whole);
  }

  /** The members of a stoa_text_measures. */
  measure(): number[] {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, baseline, metrics } of this.lines) {
      left = Math.min(left, x - metrics.actualBoundingBoxLeft);
      right = Math.max(right, x + metrics.actualBoundingBoxRight);
      top = Math.min(top, baseline - metrics.actualBoundingBoxAscent);
      bottom = Math.max(bottom, baseline + metrics.actualBoundingBoxDescent);
    }
    // Browsers round these bounds, which a large zoom would show.
    const rim = this.outline + 2;
    const lengths = [this.width, this.height, left - rim, top - rim, right + rim, bottom + rim];
    return [...lengths.map((length) => length / EM), Number(this.pictures)];
  }

  /** See stoa_page_rasterise(). */
  rasterise(em: number, left: number, top: number, width: number, height: number): ImageData {
    const { pen } = this;
    const scale = em / EM;
    const margin = this.outline + 2 / scale;
    const lines = this.lines.filter(
      ({ baseline, metrics }) =>
        (baseline + metrics.actualBoundingBoxDescent + margin) * scale > top &&
        (baseline - metrics.actualBoundingBoxAscent - margin) * scale < top + height,
    );
    const write = (method: 'fillText' | 'strokeText') => {
      for (const { text, direction, x, baseline } of lines) {
        pen.direction = direction;
        pen[method](text, x, baseline);
      }
    };
    const copies = this.pictures ? 2 : 1;
    pen.clearRect(0, 0, width, height * copies);
    for (let copy = 0; copy < copies; copy++) {
      pen.save();
      pen.beginPath();
      pen.rect(0, copy * height, width, height);
      pen.clip();
      pen.setTransform(scale, 0, 0, scale, -left, copy * height - top);
      if (copy === 0 && this.outline > 0) {
        pen.lineWidth = this.outline * 2;
        pen.lineJoin = 'round';
        write('strokeText');
      }
      pen.fillStyle = copy === 0 ? '#fff' : '#000';
      write('fillText');
      pen.restore();
    }
    return pen.getImageData(0, 0, width, height * copies);
  }

  private get pen(): CanvasRenderingContext2D {
    if (this.context) return this.context;
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = CANVAS_SIZE;
    const context = canvas.getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('The browser gave no 2D canvas to draw text on. Close other tabs, and reload.');
    context.textAlign = 'left';
    // Otherwise, some systems round each letter's width to whole pixels.
    context.textRendering = 'geometricPrecision';
    return (this.context = context);
  }
}
