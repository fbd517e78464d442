// Gamepads. SDL sees STOA_MAX_PADS of them, always connected, which web/display/pads.ts fills in: SDL's own driver
// would listen on the window, hear pads that are meant for another game, and drop the triggers' travel.
#include <SDL.h>
#include <emscripten.h>

#include "page.h"
#include "stoa/controls.h"

enum {
    STICK_AXES = 4, // the triggers' axes follow these
};

int SDL_JoystickInit(void); // NOLINT(readability-identifier-naming): without the rest of SDL_Init()
EMSCRIPTEN_KEEPALIVE void stoa_pads_poll(void);

static SDL_Joystick *joysticks[STOA_MAX_PADS];

static float axis_value(SDL_Joystick *joystick, int axis) {
    return (float)SDL_JoystickGetAxis(joystick, axis) / SDL_JOYSTICK_AXIS_MAX;
}

static float control_value(SDL_Joystick *joystick, int control) {
    if (control >= STOA_LEFT_STICK_LEFT) {
        int half = control - STOA_LEFT_STICK_LEFT;
        float value = axis_value(joystick, half / 2) * (half % 2 ? 1.0f : -1.0f);
        return value > 0 ? value : 0;
    }
    if (control == STOA_PAD_LEFT_TRIGGER || control == STOA_PAD_RIGHT_TRIGGER) {
        return axis_value(joystick, STICK_AXES + control - STOA_PAD_LEFT_TRIGGER);
    }
    return SDL_JoystickGetButton(joystick, control - STOA_PAD_SOUTH);
}

void stoa_pads_poll(void) {
    if (!joysticks[0]) {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        if (SDL_JoystickInit() != 0) return;
        for (int pad = 0; pad < STOA_MAX_PADS; pad++) joysticks[pad] = SDL_JoystickOpen(pad);
    }
    SDL_JoystickUpdate();
    for (int pad = 0; pad < STOA_MAX_PADS; pad++) {
        for (int control = STOA_PAD_SOUTH; control < STOA_CONTROL_COUNT; control++) {
            stoa_page_control(control, control_value(joysticks[pad], control), pad + 1);
        }
    }
}
