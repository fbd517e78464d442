// Turns a BMFont's .fnt file, as text or XML, into a sheet that native/modules/render/bitmap_text.c can search.
import { STOA_MAX_FRAMES } from '../../protocol/constants';
import { ToolError } from '../toolchain/failure.js';

/** In both forms, a record is a word, and then attributes whose values may have quotes. */
const ATTRIBUTE = /(\w+)\s*=\s*(?:"("|[^"\n]*)"|'([^'\n]*)'|([^\s"'>]*[^\s"'>/]))/g;
const RECORD = new RegExp(`\\b(common|page|char|kerning)((?:\\s+${ATTRIBUTE.source})+)`, 'g');

/** A glyph has no `second`. The pivot is what the frames are sorted by. */
const keyOf = (first: number, second = 0) => ({ filename: `${first},${second}`, pivot: { x: first, y: second } });

export function importBmfont(bytes: Uint8Array, where: string): Uint8Array {
  const refuse = (why: string) => new ToolError('BUILD_FAILED', `${where} ${why}.`);
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith('BMF')) throw refuse('is a binary BMFont. Export it as text or XML');
  const records = (name: string) =>
    [...text.matchAll(RECORD)]
      .filter((record) => record[1] === name)
      .map(({ 2: attributes = '', index }) => {
        const values = new Map(
          [...attributes.matchAll(ATTRIBUTE)].map((each) => [each[1], each[2] ?? each[3] ?? each[4]]),
        );
        const number = (key: string) => {
          const value = Number(values.get(key) || NaN);
          if (Number.isFinite(value)) return value;
          throw refuse(`needs a number for ${key}, in the ${name} on line ${text.slice(0, index).split('\n').length}`);
        };
        return { values, number };
      });

  const [[common], pages] = [records('common'), records('page')];
  if (!common || pages.length === 0)
    throw refuse('is no BMFont: it lacks "common" or "page". Save it as text or XML, in UTF-8');
  if (pages.length > 1)
    throw refuse(`has ${pages.length} pages. Export it with a texture that is large enough for all`);
  const sourceSize = (w: number) => ({ w: Math.max(w, 0), h: common.number('lineHeight') });
  const glyphs = records('char').map(({ number }) => ({
    ...keyOf(number('id')),
    frame: { x: number('x'), y: number('y'), w: number('width'), h: number('height') },
    spriteSourceSize: { x: number('xoffset'), y: number('yoffset') },
    sourceSize: sourceSize(number('xadvance')),
  }));
  const kernings = records('kerning').map(({ number }) => ({
    ...keyOf(number('first'), number('second')),
    frame: { x: 0, y: 0, w: 0, h: 0 },
    spriteSourceSize: { x: number('amount'), y: 0 },
    sourceSize: sourceSize(0),
  }));
  if (glyphs.length === 0) throw refuse('has no characters');
  const frames = [...new Map([...kernings, ...glyphs].map((frame) => [frame.filename, frame])).values()];
  if (frames.length > STOA_MAX_FRAMES) throw refuse(`has more than ${STOA_MAX_FRAMES} characters and kerning pairs`);
  frames.sort((a, b) => a.pivot.x - b.pivot.x || a.pivot.y - b.pivot.y);
  return new TextEncoder().encode(JSON.stringify({ frames, meta: { image: pages[0]?.values.get('file') } }));
}
