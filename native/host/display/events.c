#include "events.h"

#include "page.h"
#include "stoa/controls.h"

_Static_assert((int)STOA_KEY_A == (int)SDL_SCANCODE_A && (int)STOA_KEY_EQUALS == (int)SDL_SCANCODE_EQUALS &&
                   (int)STOA_KEY_UP == (int)SDL_SCANCODE_UP && (int)STOA_KEY_RIGHT_ALT == (int)SDL_SCANCODE_RALT,
               "keys are SDL scancodes");

static void report_pointer(SDL_Window *window, int x, int y) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(window, &width, &height);
    stoa_page_pointer((float)x / (float)width, 1 - ((float)y / (float)height));
}

// As a filter, this runs inside the browser's own event. Input does not wait for a frame, and the
// page learns which key it was while there is still time to cancel it.
static int report(void *window, SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if ((int)event->key.keysym.scancode < STOA_POINTER_PRIMARY) {
            stoa_page_control((int)event->key.keysym.scancode, event->key.state);
        }
        break;
    case SDL_MOUSEMOTION: // SDL also makes mouse events of the first finger.
        report_pointer(window, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        stoa_page_control(STOA_POINTER_PRIMARY + event->button.button - SDL_BUTTON_LEFT, event->button.state);
        break;
    default:
        break;
    }
    return 0;
}

void stoa_events_start(SDL_Window *window) {
    // SDL cancels the events that it is asked for, and the page must still scroll.
    SDL_EventState(SDL_MOUSEWHEEL, SDL_IGNORE);
    SDL_SetEventFilter(report, window);
}
