#include "keyboard.h"

#include <SDL.h>
#include <emscripten.h>

#include "page.h"
#include "stoa/controls.h"

_Static_assert((int)STOA_KEY_A == (int)SDL_SCANCODE_A && (int)STOA_KEY_SLASH == (int)SDL_SCANCODE_SLASH &&
                   (int)STOA_KEY_F12 == (int)SDL_SCANCODE_F12 && (int)STOA_KEY_UP == (int)SDL_SCANCODE_UP &&
                   (int)STOA_KEY_RIGHT_ALT == (int)SDL_SCANCODE_RALT,
               "keys are SDL scancodes");

EMSCRIPTEN_KEEPALIVE void stoa_keyboard_release(void);

// As a filter, this runs inside the browser's own event. A key does not wait for a frame, and the page learns which it
// was while there is still time to cancel it. No event is queued, so SDL cancels none.
static int report(void *unused, SDL_Event *event) {
    (void)unused;
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (is_key && (int)event->key.keysym.scancode < STOA_POINTER_PRIMARY) {
        stoa_page_key((int)event->key.keysym.scancode, event->key.state);
    }
    return 0;
}

void stoa_keyboard_start(void) {
    SDL_StopTextInput(); // or SDL would cancel every character
    SDL_SetEventFilter(report, NULL);
}

void stoa_keyboard_release(void) {
    SDL_ResetKeyboard();
}
