// The Emscripten library behind text_page.h. Module.page.typesetter is web/runtime/display/typesetter.ts.
/* global Module, HEAPU8, HEAPF32, GLctx */

addToLibrary({
  stoa_page_lay_out: (text, length, lineHeight, wrapWidth, outline, font, weight, align, typeface, italic) => {
    const style = { lineHeight, wrapWidth, outline, font, weight, align, typeface, italic };
    Module['page'].typesetter.layOut(HEAPU8.subarray(text, text + length), style);
  },

  stoa_page_measure: (measures) => HEAPF32.set(Module['page'].typesetter.measure(), measures >> 2),

  stoa_page_rasterise__deps: ['$GL'],
  stoa_page_rasterise: (em, left, top, width, height, x, y) => {
    const [canvas, rows] = Module['page'].typesetter.rasterise(em, left, top, width, height);
    GLctx.pixelStorei(GLctx.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    GLctx.texSubImage2D(GLctx.TEXTURE_2D, 0, x, y, width, rows, GLctx.RGBA, GLctx.UNSIGNED_BYTE, canvas);
    GLctx.pixelStorei(GLctx.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  },
});
