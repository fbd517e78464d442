// Gives sounds the volume and the pan of their places.
#include "space.h"

typedef struct heard_sound {
    float volume, pan;
} heard_sound;

// With no camera, it is at the origin.
static stoa_pose_3d listener_pose(stoa_world *world) {
    stoa_entity cameras[STOA_MAX_VIEWS_3D + 1];
    if (!stoa_cameras_3d(world, cameras)) return (stoa_pose_3d){.qw = 1};
    stoa_matrix matrix = stoa_world_matrix(world, cameras[0]);
    return stoa_pose_at(matrix.origin, stoa_quat_look(matrix.z, matrix.y));
}

// Within the radius the pan eases to the middle, so that what passes close by does not leap from ear to ear.
static heard_sound hear_at(stoa_pose_3d listener, stoa_vec3 point, float radius, float volume) {
    stoa_vec3 apart = stoa_vec3_sub(point, stoa_place_of(listener));
    float near = stoa_max(1e-6f, radius), distance = stoa_max(near, stoa_vec3_length(apart));
    float right = stoa_vec3_dot(apart, stoa_quat_rotate(stoa_turn_of(listener), (stoa_vec3){1, 0, 0}));
    return (heard_sound){volume * near / distance, right / distance};
}

stoa_voice stoa_play_sound_at(stoa_world *world, uint32_t sound, stoa_vec3 point, float radius,
                              const stoa_voice_desc *desc) {
    stoa_voice_desc placed = desc ? *desc : (stoa_voice_desc){.volume = 1};
    heard_sound heard = hear_at(listener_pose(world), point, radius, placed.volume);
    placed.volume = heard.volume;
    placed.pan = heard.pan;
    return stoa_play_sound(world, sound, &placed);
}

static const float GLIDE_SECONDS = 0.05f;

void stoa_sound_3d_unmount_(stoa_world *world, stoa_entity entity) {
    stoa_stop_voice(world, stoa_pending(world, entity, Sound3D.voice), GLIDE_SECONDS);
}

STOA_ROW_SYSTEM(stoa_place_sounds, Sound3D, (read, Sound3D, sound), (read, Sound3D, volume), (read, Sound3D, radius),
                (read, Sound3D, group), (read, Sound3D, playing), (update, Sound3D, voice), (update, Sound3D, heard),
                (update, Sound3D, heard_volume), (update, Sound3D, heard_pan)) {
    uint16_t wanted = row->playing && stoa_alive(world, entity) ? row->sound : 0;
    heard_sound now = hear_at(listener_pose(world), stoa_world_matrix(world, entity).origin, row->radius, row->volume);
    if (wanted != row->heard) {
        stoa_stop_voice(world, row->voice, GLIDE_SECONDS);
        row->voice = stoa_play_sound(
            world, wanted, &(stoa_voice_desc){.volume = now.volume, .pan = now.pan, .loop = true, .group = row->group});
        row->heard = wanted;
    } else if (stoa_abs(now.volume - row->heard_volume) + stoa_abs(now.pan - row->heard_pan) * now.volume >
               now.volume / 100) {
        stoa_set_voice_volume(world, row->voice, now.volume, GLIDE_SECONDS);
        stoa_set_voice_pan(world, row->voice, now.pan, GLIDE_SECONDS);
    } else {
        return;
    }
    row->heard_volume = now.volume;
    row->heard_pan = now.pan;
}

STOA_BUNDLE(stoa_sounds_3d, .systems = STOA_LIST(stoa_place_sounds));
