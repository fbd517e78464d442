// Sound that comes from a place. The first active Camera3D hears it: from the side that it is on, and beyond `radius`
// at half the volume for each doubling of the distance.
#pragma once

#include "stoa/2d/sound.h"
#include "stoa/3d/transforms.h"

// The unmount hook of Sound3D.
stoa_entity_hook stoa_sound_3d_unmount_;

/// Loops a sound from wherever its entity is, while `playing` is set.
STOA_COMPONENT(Sound3D, (asset, sound), (f32, volume, 1), (f32, radius, 5), (stoa_sound_group, group),
               (bool, playing, true),
               // Kept by the system "stoa_place_sounds".
               (u32, voice), (asset, heard), (f32, heard_volume), (f32, heard_pan),
               .derived = STOA_NAMES("voice", "heard", "heard_volume", "heard_pan"), .has = STOA_LIST(Transform3D),
               .on_unmount = stoa_sound_3d_unmount_);

/// As stoa_play_sound(), with the volume and the pan that a point of the world has now.
stoa_voice stoa_play_sound_at(stoa_world *world, uint32_t sound, stoa_vec3 point, float radius,
                              const stoa_voice_desc *desc);
