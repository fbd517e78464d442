// What the world knows of the page's mixer, so that the music can follow a restore or a load.
#pragma once

#include "stoa/2d/sound.h"
#include "stoa/internal/modules.h"

/// `resume` names a voice that should be playing, `seconds` in. `follow` comes after all of those, and ends any other
/// loop or music.
STOA_ENUM(stoa_sound_verb, play, stop, volume, pitch, pan, group, limit, resume, follow);

/// `value` is what the verb sets, and a play's volume.
STOA_EVENT(stoaSound, (stoa_sound_verb, verb), (stoa_sound_group, group), (bool, loop), (u16, asset), (u32, voice),
           (u32, tick), (f32, value), (f32, pitch), (f32, pan), (f32, seconds));

enum {
    STOA_MOST_VOICES = 256,
    STOA_DEFAULT_VOICES = 32,
    STOA_LASTING_VOICES = 32,
};

/// The last voice that was given out.
STOA_COLD stoa_voice stoa_last_voice(stoa_world *world);
/// Notes an order that has been sent.
STOA_COLD void stoa_note_order(stoa_world *world, const stoaSound *order);
