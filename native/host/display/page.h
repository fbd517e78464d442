// What the display module asks of the page. page.js implements it.
#pragma once

#include <stdint.h>

/// Gives SDL this display's context and keys, and keeps it from the page's window and document.
void stoa_page_confine_sdl(void);

/// Copies `size` bytes at `address` in the simulation's memory into this module's.
void stoa_page_copy(void *to, uint32_t address, uint32_t size);

/// Reports that a key, which is a stoa_control, went down or came up.
void stoa_page_key(int control, int down);

/// Reports why the display cannot start.
void stoa_page_failure(const char *reason);
