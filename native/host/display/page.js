// The Emscripten library behind page.h. Module.page is the `Page` of web/display/module.ts.
/* global Module, specialHTMLTargets, HEAPU8, GLctx, UTF8ToString */

addToLibrary({
  // SDL looks its canvas up by a fixed name, and listens on the document (1) and the window (2) for
  // keys, focus and beforeunload. It gets a private target in their place.
  stoa_page_confine_sdl__deps: ['$specialHTMLTargets'],
  stoa_page_confine_sdl: () => {
    specialHTMLTargets['#canvas'] = Module['canvas'];
    specialHTMLTargets[1] = specialHTMLTargets[2] = Module['page'].sdlTarget;
  },

  // SDL would rename the page.
  emscripten_set_window_title: () => {},

  // A loop, as subarray() would leave garbage in every frame and the tables are small.
  stoa_page_copy: (to, address, size) => {
    const from = Module['page'].simulationBytes;
    for (let i = 0; i < size; i++) HEAPU8[to + i] = from[(address >>> 0) + i];
  },

  stoa_page_upload__deps: ['$GL'],
  stoa_page_upload: (address, size) => {
    GLctx.bufferSubData(GLctx.ARRAY_BUFFER, 0, Module['page'].simulationBytes, address >>> 0, size);
  },

  stoa_page_control: (control, value) => Module['page'].onControl(control, value),

  stoa_page_pointer: (x, y) => Module['page'].onPointer(x, y),

  stoa_page_failure__deps: ['$UTF8ToString'],
  stoa_page_failure: (reason) => Module['page'].onFailure(UTF8ToString(reason)),
});
