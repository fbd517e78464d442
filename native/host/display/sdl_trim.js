// Stands in for the parts of Emscripten's library that SDL refers to and a game never reaches, as sdl_trim.c does for
// SDL's own. The page keeps charge of full screen, pointer lock, its size and the pace of its frames.
const UNUSED_BY_SDL = [
  'eglSwapBuffers',
  'eglSwapInterval',
  'emscripten_exit_fullscreen',
  'emscripten_request_fullscreen_strategy',
  'emscripten_request_pointerlock',
  'emscripten_set_beforeunload_callback_on_thread',
  'emscripten_set_fullscreenchange_callback_on_thread',
  'emscripten_set_pointerlockchange_callback_on_thread',
  'emscripten_set_resize_callback_on_thread',
  'emscripten_set_visibilitychange_callback_on_thread',
];

for (const name of UNUSED_BY_SDL) addToLibrary({ [name]: () => 0, [`${name}__deps`]: [] });
