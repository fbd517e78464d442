// SDL's video and event code refers to its audio, joysticks, software blitters and every GL function,
// none of which is used here. link.cmake sends those references to this file instead, which leaves
// two thirds of the download out.
#include <SDL.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
#pragma clang diagnostic ignored "-Wmissing-prototypes"

int SDL_EventsInit(void);
void SDL_EventsQuit(void);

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

int __wrap_SDL_JoystickEventState(int state) {
    (void)state;
    return SDL_IGNORE;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
