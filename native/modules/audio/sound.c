// Orders for the page's mixer, in web/runtime/audio/.
#include "voices.h"

// A NaN passes through, to be refused.
static float bounded(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static float volume_in_range(float volume) {
    return bounded(volume, 0, 4);
}

static float pitch_in_range(float pitch) {
    return bounded(pitch, 1.0f / 16, 16);
}

static bool order(stoa_world *world, stoaSound sound) {
    sound.tick = stoa_tick(world);
    sound.pan = bounded(sound.pan, -1, 1);
    sound.seconds = bounded(sound.seconds, 0, 3600);
    if (!__builtin_isnan(sound.value + sound.pitch + sound.pan + sound.seconds)) {
        bool sent = stoa_post_event(world, STOA_REF(stoaSound), &sound);
        if (sent) stoa_note_order(world, &sound);
        return sent;
    }
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A sound's volume, pitch, pan or time is not a number");
    return false;
}

stoa_voice stoa_play_sound(stoa_world *world, uint32_t sound, const stoa_voice_desc *desc) {
    // Zero is a column with no asset, or an undeclared one, which has been reported already.
    if (!sound) return 0;
    const stoa_asset *asset = stoa_asset_declaration(world, sound);
    if (!asset || asset->type != stoa_asset_type_sound || !desc) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't play %s, which %s", asset ? asset->name : "that asset",
                   desc ? "is not a sound" : "was given no descriptor");
        return 0;
    }
    if (stoa_asset_status_of(world, sound) == STOA_ASSET_ABSENT) {
        stoa_raise(world, STOA_ERROR_UNDECLARED, "Can't play %s, since no scene that lists it is loaded", asset->name);
        return 0;
    }
    stoa_voice voice = stoa_last_voice(world) % UINT32_MAX + 1;
    bool sent = order(world, (stoaSound){.verb = stoa_sound_verb_play,
                                         .group = desc->group,
                                         .loop = desc->loop,
                                         .asset = (uint16_t)sound,
                                         .voice = voice,
                                         .value = volume_in_range(desc->volume),
                                         .pitch = desc->pitch == 0 ? 1 : pitch_in_range(desc->pitch),
                                         .pan = desc->pan,
                                         .seconds = desc->fade_in});
    return sent ? voice : 0;
}

static void order_voice(stoa_world *world, stoa_voice voice, stoa_sound_verb verb, float value, float seconds) {
    if (voice) order(world, (stoaSound){.verb = verb, .voice = voice, .value = value, .seconds = seconds});
}

void stoa_stop_voice(stoa_world *world, stoa_voice voice, float seconds) {
    order_voice(world, voice, stoa_sound_verb_stop, 0, seconds);
}

void stoa_set_voice_volume(stoa_world *world, stoa_voice voice, float volume, float seconds) {
    order_voice(world, voice, stoa_sound_verb_volume, volume_in_range(volume), seconds);
}

void stoa_set_voice_pitch(stoa_world *world, stoa_voice voice, float pitch, float seconds) {
    order_voice(world, voice, stoa_sound_verb_pitch, pitch_in_range(pitch), seconds);
}

void stoa_set_voice_pan(stoa_world *world, stoa_voice voice, float pan, float seconds) {
    order_voice(world, voice, stoa_sound_verb_pan, bounded(pan, -1, 1), seconds);
}

void stoa_set_group_volume(stoa_world *world, stoa_sound_group group, float volume, float seconds) {
    order(world,
          (stoaSound){
              .verb = stoa_sound_verb_group, .group = group, .value = volume_in_range(volume), .seconds = seconds});
}

void stoa_limit_voices(stoa_world *world, uint32_t count) {
    order(world, (stoaSound){.verb = stoa_sound_verb_limit, .value = bounded((float)count, 1, STOA_MOST_VOICES)});
}
