#include "events.h"

#include <math.h>
#include <stdbool.h>

#include "page.h"
#include "stoa/controls.h"

_Static_assert((int)STOA_KEY_A == (int)SDL_SCANCODE_A && (int)STOA_KEY_SLASH == (int)SDL_SCANCODE_SLASH &&
                   (int)STOA_KEY_F12 == (int)SDL_SCANCODE_F12 && (int)STOA_KEY_UP == (int)SDL_SCANCODE_UP &&
                   (int)STOA_KEY_RIGHT_ALT == (int)SDL_SCANCODE_RALT,
               "keys are SDL scancodes");

// Closer than this, in device pixels, the ratio of two distances is mostly noise.
#define NARROWEST_PINCH 16.0f

static struct {
    bool down;
    SDL_FingerID id;
    float x, y; // in device pixels
} fingers[STOA_MAX_FINGERS];

static void report_turn(int backwards, int forwards, float notches) {
    if (notches != 0) stoa_page_control(notches < 0 ? backwards : forwards, fabsf(notches), 0);
}

static float pinch_width(void) {
    float x = fingers[1].x - fingers[0].x;
    float y = fingers[1].y - fingers[0].y;
    return fingers[0].down && fingers[1].down ? sqrtf((x * x) + (y * y)) : 0;
}

static void report_finger(const SDL_TouchFingerEvent *event, int width, int height) {
    for (int i = 0; i < STOA_MAX_FINGERS; i++) {
        bool match =
            event->type == SDL_FINGERDOWN ? !fingers[i].down : fingers[i].down && fingers[i].id == event->fingerId;
        if (!match) continue;
        float before = pinch_width();
        fingers[i].down = event->type != SDL_FINGERUP;
        fingers[i].id = event->fingerId;
        fingers[i].x = event->x * (float)width;
        fingers[i].y = event->y * (float)height;
        stoa_page_pointer(event->x, 1 - event->y, i + 1);
        stoa_page_control(STOA_FINGER_1 + i, fingers[i].down, 0);
        float after = pinch_width();
        if (before > NARROWEST_PINCH && after > NARROWEST_PINCH) {
            report_turn(STOA_PINCH_IN, STOA_PINCH_OUT, STOA_PINCH_NOTCHES * log2f(after / before));
        }
        return;
    }
}

// As a filter, this runs inside the browser's own event. Input does not wait for a frame, and the
// page learns which key it was while there is still time to cancel it.
static int report(void *window, SDL_Event *event) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(window, &width, &height);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if ((int)event->key.keysym.scancode < STOA_POINTER_PRIMARY) {
            stoa_page_control((int)event->key.keysym.scancode, event->key.state, 0);
        }
        break;
    case SDL_MOUSEMOTION: // SDL also makes mouse events of the first finger.
        stoa_page_pointer((float)event->motion.x / (float)width, 1 - ((float)event->motion.y / (float)height), 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        stoa_page_control(STOA_POINTER_PRIMARY + event->button.button - SDL_BUTTON_LEFT, event->button.state, 0);
        break;
    case SDL_MOUSEWHEEL:
        report_turn(STOA_WHEEL_LEFT, STOA_WHEEL_RIGHT, event->wheel.preciseX);
        report_turn(STOA_WHEEL_DOWN, STOA_WHEEL_UP, event->wheel.preciseY);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        report_finger(&event->tfinger, width, height);
        break;
    default:
        break;
    }
    return 0;
}

void stoa_events_start(SDL_Window *window) {
    SDL_SetEventFilter(report, window);
}
