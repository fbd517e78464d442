// What the display module asks of the page. page.js implements it.
#pragma once

#include <stdint.h>

/// Points SDL at this display's canvas, and away from the page's window and document.
void stoa_page_confine_sdl(void);

/// Copies `size` bytes at `address` in the simulation's memory into this module's.
void stoa_page_copy(void *to, uint32_t address, uint32_t size);

/// Uploads `size` bytes at `address` in the simulation's memory to the bound array buffer.
void stoa_page_upload(uint32_t address, uint32_t size);

/// Reports a stoa_control's new value: 1 for down, 0 for up.
void stoa_page_control(int control, float value);

/// Reports the pointer's place, in fractions of the canvas from its bottom left corner.
void stoa_page_pointer(float x, float y);

/// Reports why the display cannot start.
void stoa_page_failure(const char *reason);
