// What the display module asks of the page. page.js implements it.
#pragma once

#include <stdint.h>

/// Points SDL at this display's canvas, and away from the page's window and document.
void stoa_page_confine_sdl(void);

/// Copies `size` bytes at `address` in the simulation's memory into this module's.
void stoa_page_copy(void *to, uint32_t address, uint32_t size);

/// Uploads `size` bytes at `address` in the simulation's memory to the bound array buffer, `offset` bytes into it.
void stoa_page_upload(uint32_t offset, uint32_t address, uint32_t size);

/// While on, the name by which SDL knows the canvas stands for the private target that it is to listen to.
void stoa_page_divert_sdl(int on);

/// Reports a stoa_control's value, from 0 to 1, or the notches that it turned. `pad` counts from 1, and is 0 for none.
void stoa_page_control(int control, float value, int pad);

/// Reports the place of the pointer (0) or a finger, in fractions of the canvas from its bottom left corner.
void stoa_page_pointer(float x, float y, int finger);

/// Whether an asset has a texture.
typedef enum stoa_texture_state {
    STOA_TEXTURE_ABSENT,
    STOA_TEXTURE_READY,
    STOA_TEXTURE_MISSING,
} stoa_texture_state;

/// Binds an asset's texture, or a blank one, to a texture unit.
stoa_texture_state stoa_page_bind_texture(uint32_t unit, uint32_t asset);

/// Reports why the display cannot start.
void stoa_page_failure(const char *reason);
