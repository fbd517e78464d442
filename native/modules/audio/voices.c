#include "voices.h"

// It is saved as it is, and has no padding.
typedef struct lasting_voice {
    uint64_t asset; // the hash of its name
    uint32_t voice, tick;
    float settings[3]; // its volume, pitch and pan
    uint16_t group, loop;
} lasting_voice;

// All that is zero at first.
typedef struct stoa_voices {
    stoa_voice last;
    uint32_t count;
    float over_default[stoa_sound_group_master + 2]; // each group's volume, and then the limit
    lasting_voice lasting[STOA_LASTING_VOICES];      // the loops and the last other music, oldest first
} stoa_voices;

static void save_voices(stoa_world *world, const void *voices) {
    stoa_save_bytes(world, voices,
                    offsetof(stoa_voices, lasting) + ((const stoa_voices *)voices)->count * sizeof(lasting_voice));
}

static void *load_voices(stoa_world *world STOA_UNUSED_, stoa_bytes bytes, void *scratch) {
    stoa_voices *voices = scratch;
    if (bytes.size <= sizeof *voices) memcpy(voices, bytes.data, bytes.size);
    bool whole = bytes.size == offsetof(stoa_voices, lasting) + (uint64_t)voices->count * sizeof(lasting_voice);
    return whole ? voices : NULL;
}

STOA_SCRATCH(stoa_voices, NULL, .save = save_voices, .load = load_voices);

stoa_voice stoa_last_voice(stoa_world *world) {
    return stoa_state(world, stoa_voices)->last;
}

// The id of a sound that is held, or zero.
STOA_COLD static uint16_t held_sound(stoa_world *world, uint64_t name) {
    const stoa_asset *asset;
    for (uint16_t id = 1; (asset = stoa_asset_declaration(world, id)); id++) {
        if (asset->type == stoa_asset_type_sound && stoa_asset_status_of(world, id) &&
            stoa_hash_text(asset->name) == name)
            return id;
    }
    return 0;
}

void stoa_note_order(stoa_world *world, const stoaSound *order) {
    stoa_voices *voices = stoa_state(world, stoa_voices);
    bool plays = order->verb == stoa_sound_verb_play,
         lasts = plays && (order->loop || order->group == stoa_sound_group_music);
    if (plays) voices->last = order->voice;
    if (order->verb == stoa_sound_verb_group) voices->over_default[order->group] = order->value - 1;
    if (order->verb == stoa_sound_verb_limit)
        voices->over_default[stoa_sound_group_master + 1] = order->value - STOA_DEFAULT_VOICES;
    uint32_t kept = 0;
    for (uint32_t i = lasts && voices->count == STOA_LASTING_VOICES; i < voices->count; i++) {
        lasting_voice *each = &voices->lasting[i];
        if (lasts && !order->loop && !each->loop) continue;
        if (each->voice == order->voice && order->verb == stoa_sound_verb_stop) continue;
        uint32_t setting = (uint32_t)order->verb - stoa_sound_verb_volume;
        if (each->voice == order->voice && setting < sizeof each->settings / sizeof *each->settings)
            each->settings[setting] = order->value;
        voices->lasting[kept++] = *each;
    }
    if (lasts) {
        voices->lasting[kept++] = (lasting_voice){stoa_hash_text(stoa_asset_declaration(world, order->asset)->name),
                                                  order->voice,
                                                  order->tick,
                                                  {order->value, order->pitch, order->pan},
                                                  order->group,
                                                  order->loop};
    }
    voices->count = kept;
}

// The page ends the loops of an asset that is unloaded.
static bool forget_unloaded(stoa_world *world) {
    stoa_voices *voices = stoa_module_state(world, STOA_KIND(stoa_voices));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < voices->count; i++) {
        if (held_sound(world, voices->lasting[i].asset)) voices->lasting[kept++] = voices->lasting[i];
    }
    voices->count = kept;
    return false;
}

// A save may hold any bits.
STOA_COLD static float limited_setting(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

STOA_COLD static void tell_mixer(stoa_world *world) {
    const stoa_voices *voices = stoa_state(world, stoa_voices);
    uint32_t tick = stoa_tick(world);
    for (int group = 0; group <= stoa_sound_group_master; group++) {
        float volume = limited_setting(1 + voices->over_default[group], 0, 4);
        stoa_post_event(world, STOA_REF(stoaSound),
                        &(stoaSound){.verb = stoa_sound_verb_group, .group = (uint8_t)group, .value = volume});
    }
    for (const lasting_voice *each = voices->lasting; each < voices->lasting + voices->count; each++) {
        stoaSound order = {.verb = stoa_sound_verb_resume,
                           .group = (uint8_t)(each->group % (stoa_sound_group_master + 1)),
                           .loop = each->loop,
                           .asset = held_sound(world, each->asset),
                           .voice = each->voice,
                           .tick = tick,
                           .value = limited_setting(each->settings[0], 0, 4),
                           .pitch = limited_setting(each->settings[1], 1.0f / 16, 16),
                           .pan = limited_setting(each->settings[2], -1, 1),
                           .seconds = tick > each->tick ? (float)(stoa_time(world) * (tick - each->tick) / tick) : 0};
        if (order.asset) stoa_post_event(world, STOA_REF(stoaSound), &order);
    }
    float limit =
        limited_setting(STOA_DEFAULT_VOICES + voices->over_default[stoa_sound_group_master + 1], 1, STOA_MOST_VOICES);
    stoa_post_event(world, STOA_REF(stoaSound), &(stoaSound){.verb = stoa_sound_verb_follow, .value = limit});
}

static void follow_restore(stoa_world *world, const void *memo STOA_UNUSED_, bool by_game STOA_UNUSED_) {
    tell_mixer(world);
}

static void follow_load(stoa_world *world, uint32_t version STOA_UNUSED_) {
    tell_mixer(world);
}

static const stoa_module sound_module = {.on_open = forget_unloaded, .after_restore = follow_restore};

STOA_BUNDLE(stoa_sound, .module_ = &sound_module, .states = STOA_KINDS(stoa_voices), .events = STOA_LIST(stoaSound),
            .on_load = follow_load);
