// Turns SDL's events into the controls and the pointer that the simulation knows.
#pragma once

#include <SDL.h>

/// Starts reporting the window's input to the page, each event as it happens.
void stoa_events_start(SDL_Window *window);
