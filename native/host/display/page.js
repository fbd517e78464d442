// The Emscripten library behind page.h. Module.page is the `Page` of web/display/module.ts.
/* global Module, HEAPF64, JSEvents, specialHTMLTargets, HEAPU8, GLctx, UTF8ToString */

addToLibrary({
  // SDL looks its canvas up by a fixed name, and listens on the document (1) and the window (2) for
  // keys, focus and beforeunload. It gets a private target in their place.
  stoa_page_confine_sdl__deps: ['$specialHTMLTargets'],
  stoa_page_confine_sdl: () => {
    specialHTMLTargets['#canvas'] = Module['canvas'];
    specialHTMLTargets[1] = specialHTMLTargets[2] = Module['page'].input.sdlTarget;
  },

  stoa_page_divert_sdl: (on) => {
    specialHTMLTargets['#canvas'] = on ? Module['page'].input.sdlTarget : Module['canvas'];
  },

  // SDL divides the places in the events that it is given by this size.
  emscripten_get_element_css_size: (target, width, height) => {
    HEAPF64[width >> 3] = HEAPF64[height >> 3] = Module['page'].input.sdlSpan;
    return 0;
  },

  emscripten_sample_gamepad_data__deps: ['$JSEvents'],
  emscripten_sample_gamepad_data: () => {
    JSEvents.lastGamepadState = Module['page'].input.bank.pads;
    return 0;
  },

  // SDL would rename the page.
  emscripten_set_window_title: () => {},

  // A loop, as subarray() would leave garbage in every frame and the tables are small.
  stoa_page_copy: (to, address, size) => {
    const from = Module['page'].simulationBytes;
    for (let i = 0; i < size; i++) HEAPU8[to + i] = from[(address >>> 0) + i];
  },

  stoa_page_upload__deps: ['$GL'],
  stoa_page_upload: (offset, address, size) => {
    GLctx.bufferSubData(GLctx.ARRAY_BUFFER, offset >>> 0, Module['page'].simulationBytes, address >>> 0, size);
  },

  stoa_page_control: (control, value, pad) => Module['page'].input.onControl(control, value, pad),

  stoa_page_pointer: (x, y, finger) => Module['page'].input.onPointer(x, y, finger),

  stoa_page_bind_texture: (unit, asset) => Module['page'].bindTexture(unit, asset),

  stoa_page_failure__deps: ['$UTF8ToString'],
  stoa_page_failure: (reason) => Module['page'].onFailure(UTF8ToString(reason)),
});
