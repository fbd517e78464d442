// The display module's exports. Each canvas has its own instance of the module.
#include <EGL/egl.h>
#include <SDL.h>
#include <emscripten.h>

#include "keyboard.h"
#include "page.h"
#include "text.h"

static struct {
    SDL_Window *window;
    SDL_GLContext context;
    stoa_text_renderer text;
} display;

// web/runtime/display/module.ts has their contracts.
EMSCRIPTEN_KEEPALIVE bool stoa_display_start(void);
EMSCRIPTEN_KEEPALIVE void stoa_display_restore(void);
EMSCRIPTEN_KEEPALIVE float stoa_display_fit(float design_width, float design_height, float width, float height,
                                            float whole);
EMSCRIPTEN_KEEPALIVE bool stoa_display_load_labels(uint32_t address, uint32_t size, uint32_t count);
EMSCRIPTEN_KEEPALIVE void stoa_display_place_label(uint32_t index, uint32_t instance, uint32_t detail);
EMSCRIPTEN_KEEPALIVE void stoa_display_begin_frame(void);
EMSCRIPTEN_KEEPALIVE stoa_lens *stoa_display_lens(void);
EMSCRIPTEN_KEEPALIVE uint32_t stoa_display_draw_labels(uint32_t first, uint32_t count, bool camera_moves);
EMSCRIPTEN_KEEPALIVE void stoa_display_forget_text(void);
EMSCRIPTEN_KEEPALIVE void stoa_display_stop(void);

// Text calls GL directly, and SDL needs no extension. Emscripten's version would link every GL function there
// is.
__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
    (void)procname;
    return NULL;
}

static bool open_window(void) {
    if (SDL_VideoInit(NULL) != 0) {
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    // The page sizes the canvas, since it knows its device pixels more exactly than SDL does.
    display.window = SDL_CreateWindow(NULL, 0, 0, 1, 1, SDL_WINDOW_OPENGL);
    if (!display.window) {
        return false;
    }
    stoa_keyboard_start();
    display.context = SDL_GL_CreateContext(display.window);
    return display.context != NULL;
}

bool stoa_display_start(void) {
    stoa_page_confine_sdl();
    bool opened = open_window();
    if (!opened) stoa_page_failure(SDL_GetError());
    return opened;
}

void stoa_display_restore(void) {
    stoa_text_atlas_forget(&display.text.atlas);
}

float stoa_display_fit(float design_width, float design_height, float width, float height, float whole) {
    return stoa_fit_scale(design_width, design_height, width, height, whole);
}

bool stoa_display_load_labels(uint32_t address, uint32_t size, uint32_t count) {
    return stoa_text_load(&display.text, address, size, count);
}

void stoa_display_place_label(uint32_t index, uint32_t instance, uint32_t detail) {
    stoa_text_place(&display.text, index, instance, detail);
}

void stoa_display_begin_frame(void) {
    display.text.atlas.cache.frame++;
}

stoa_lens *stoa_display_lens(void) {
    return &display.text.lens;
}

uint32_t stoa_display_draw_labels(uint32_t first, uint32_t count, bool camera_moves) {
    return stoa_text_draw(&display.text, first, count, camera_moves);
}

void stoa_display_forget_text(void) {
    stoa_text_cache_clear(&display.text.atlas.cache);
}

void stoa_display_stop(void) {
    if (display.context) {
        stoa_text_stop(&display.text);
        SDL_GL_DeleteContext(display.context);
    }
    SDL_VideoQuit();
}
