// The Emscripten library behind page.h. Module.page is the `Page` of web/runtime/display/module.ts.
/* global Module, specialHTMLTargets, HEAPU8, UTF8ToString */

addToLibrary({
  // SDL listens for keys and focus on the window (2), so the page's canvas is its window. Its own canvas and its
  // document (1), where it would take the pointer and set the cursor, are an element that is in no page.
  stoa_page_confine_sdl__deps: ['$specialHTMLTargets'],
  stoa_page_confine_sdl: () => {
    const gl = (Module['preinitializedWebGLContext'] = Module['page'].gl);
    specialHTMLTargets['#canvas'] = specialHTMLTargets[1] = Module['canvas'] = document.createElement('canvas');
    specialHTMLTargets[2] = gl.canvas;
  },

  // A loop, as subarray() would leave garbage in every frame and the tables are small.
  stoa_page_copy: (to, address, size) => {
    const from = Module['page'].simulationBytes;
    for (let i = 0; i < size; i++) HEAPU8[to + i] = from[(address >>> 0) + i];
  },

  stoa_page_key: (control, down) => Module['page'].keyboard.onKey(control, down),

  stoa_page_failure__deps: ['$UTF8ToString'],
  stoa_page_failure: (reason) => Module['page'].onFailure(UTF8ToString(reason)),
});
