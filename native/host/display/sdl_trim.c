// SDL's video and event code refers to its audio, controller database, software blitters and every GL function,
// none of which is used here. link.cmake sends those references to this file instead, which leaves
// most of the download out.
#include <SDL.h>

#include "page.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
#pragma clang diagnostic ignored "-Wmissing-prototypes"

int SDL_EventsInit(void);
void SDL_EventsQuit(void);
void __real_Emscripten_RegisterEventHandlers(void *window);

// The video subsystem asks only for events.
int __wrap_SDL_InitSubSystem(Uint32 subsystems) {
    return subsystems == SDL_INIT_EVENTS ? SDL_EventsInit() : SDL_Unsupported();
}

void __wrap_SDL_QuitSubSystem(Uint32 subsystems) {
    if (subsystems == SDL_INIT_EVENTS) {
        SDL_EventsQuit();
    }
}

// No surface or SDL_Renderer is ever made, so there is none to free.
void __wrap_SDL_FreeSurface(SDL_Surface *surface) {
    (void)surface;
}

void __wrap_SDL_DestroyRendererWithoutFreeing(SDL_Renderer *renderer) {
    (void)renderer;
}

int __wrap_Emscripten_CreateWindowFramebuffer(void) {
    return SDL_Unsupported();
}

int __wrap_Emscripten_UpdateWindowFramebuffer(void) {
    return SDL_Unsupported();
}

// The browser shows each frame by itself.
int __wrap_Emscripten_GLES_SwapWindow(void) {
    return SDL_Unsupported();
}

// Without a cursor driver, the page's CSS keeps control of the cursor.
void __wrap_Emscripten_InitMouse(void) {
}

void __wrap_SDL_MousePostInit(void) {
}

// The renderer calls GL directly.
void *__wrap_eglGetProcAddress(const char *name) {
    (void)name;
    return NULL;
}

// SDL would listen on the canvas itself, and cancel every touch and turn of the wheel.
void __wrap_Emscripten_RegisterEventHandlers(void *window) {
    stoa_page_divert_sdl(1);
    __real_Emscripten_RegisterEventHandlers(window);
    stoa_page_divert_sdl(0);
}

// Its listeners are on the private target, and go with that.
void __wrap_Emscripten_UnregisterEventHandlers(void *window) {
    (void)window;
}

// pads.c starts the joysticks by itself, and only then updates them.
Uint32 __wrap_SDL_WasInit(Uint32 subsystems) {
    return subsystems;
}

// The browser has put each pad in the standard layout already, so SDL needs to know no makes or models.
int __wrap_SDL_GameControllerInitMappings(void) {
    return 0;
}

void __wrap_SDL_GameControllerQuitMappings(void) {
}

SDL_bool __wrap_SDL_IsGameController(int index) {
    (void)index;
    return SDL_FALSE;
}

void __wrap_SDL_GameControllerHandleDelayedGuideButton(SDL_Joystick *joystick) {
    (void)joystick;
}

void __wrap_SDL_InitSteamVirtualGamepadInfo(void) {
}

SDL_bool __wrap_SDL_UpdateSteamVirtualGamepadInfo(void) {
    return SDL_FALSE;
}

void *__wrap_SDL_LoadFile_RW(SDL_RWops *file, size_t *size, int close) {
    (void)file;
    (void)size;
    (void)close;
    return NULL;
}

SDL_RWops *__wrap_SDL_RWFromFile(const char *path, const char *mode) {
    (void)path;
    (void)mode;
    return NULL;
}

char *__wrap_SDL_CreateJoystickName(Uint16 vendor, Uint16 product, const char *vendor_name, const char *name) {
    (void)vendor;
    (void)product;
    (void)vendor_name;
    return SDL_strdup(name);
}

int __wrap_GuessControllerType(int vendor, int product) {
    (void)vendor;
    (void)product;
    return 0;
}

// The filter in events.c takes every event, so there is no queue, nor the log and the gestures that feed on it.
int __wrap_SDL_PushEvent(SDL_Event *event) {
    SDL_EventFilter filter;
    void *window;
    if (SDL_GetEventFilter(&filter, &window)) filter(window, event);
    return 0;
}

int __wrap_SDL_PeepEvents(SDL_Event *events, int count, SDL_eventaction action, Uint32 first, Uint32 last) {
    (void)events;
    (void)count;
    (void)action;
    (void)first;
    (void)last;
    return 0;
}

// It would parse only hints that are never set.
double __wrap_SDL_atof(const char *text) {
    (void)text;
    return 0;
}

// It would sort only the display's one mode.
void __wrap_SDL_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    (void)items;
    (void)count;
    (void)size;
    (void)compare;
}

// Errors reach the page through SDL_GetError(), so there is no log.
SDL_LogPriority __wrap_SDL_LogGetPriority(int category) {
    (void)category;
    return SDL_LOG_PRIORITY_CRITICAL;
}

void __wrap_SDL_Log(const char *format, ...) {
    (void)format;
}

void __wrap_SDL_LogDebug(int category, const char *format, ...) {
    (void)category;
    (void)format;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
