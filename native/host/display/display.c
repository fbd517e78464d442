// The display module's exports. Each canvas has its own instance of the module.
#include <EGL/egl.h>
#include <SDL.h>
#include <emscripten.h>

#include "keyboard.h"
#include "page.h"
#include "renderer.h"

static struct {
    SDL_Window *window;
    SDL_GLContext context;
    stoa_surface surface;
    stoa_renderer renderer;
} display;

EMSCRIPTEN_KEEPALIVE bool stoa_display_start(void);
EMSCRIPTEN_KEEPALIVE bool stoa_display_restore(void);
EMSCRIPTEN_KEEPALIVE void stoa_display_resize(int width, int height, float pixel_ratio);
EMSCRIPTEN_KEEPALIVE bool stoa_display_load(uint32_t address, uint32_t size);
EMSCRIPTEN_KEEPALIVE uint32_t stoa_display_draw(float alpha);
EMSCRIPTEN_KEEPALIVE void stoa_display_forget_text(void);
EMSCRIPTEN_KEEPALIVE void stoa_display_stop(void);

// The renderer calls GL directly, and SDL needs no extension. Emscripten's version would link every GL function there
// is.
__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
    (void)procname;
    return NULL;
}

static bool reported(bool succeeded) {
    if (!succeeded) {
        stoa_page_failure(SDL_GetError());
    }
    return succeeded;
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
    return reported(open_window() && stoa_renderer_start(&display.renderer));
}

bool stoa_display_restore(void) {
    return reported(stoa_renderer_start(&display.renderer));
}

void stoa_display_resize(int width, int height, float pixel_ratio) {
    display.surface = (stoa_surface){width, height, pixel_ratio};
}

bool stoa_display_load(uint32_t address, uint32_t size) {
    return stoa_renderer_load(&display.renderer, address, size);
}

uint32_t stoa_display_draw(float alpha) {
    return stoa_renderer_draw(&display.renderer, display.surface, alpha);
}

void stoa_display_forget_text(void) {
    stoa_text_cache_clear(&display.renderer.text.atlas.cache);
}

void stoa_display_stop(void) {
    if (display.context) {
        stoa_renderer_stop(&display.renderer);
        SDL_GL_DeleteContext(display.context);
    }
    SDL_VideoQuit();
}
