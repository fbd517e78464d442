#include "sprite_traits.h"

#include "small.h"
#include "stoa/layers.h"

static const stoa_field *const trait_columns[] = {STOA_COLUMN(Sprite.texture), STOA_COLUMN(Sprite.stroke),
                                                  STOA_COLUMN(Sprite.pivot_x), STOA_COLUMN(Sprite.pivot_y),
                                                  STOA_COLUMN(Sprite.z),       NULL};

// Compares with `value` or, given null, with the first row. With no early exit, these loops vectorise.
__attribute__((noinline)) static bool all_equal(const stoa_chunk *it, const stoa_field *column, const float *value) {
    const float *values = stoa_peek(it, column), wanted = *(value ? value : values);
    uint32_t differing = 0;
    for (uint32_t i = 0; i < it->count; i++) differing |= values[i] != wanted;
    return !differing;
}

static bool any_texture(const stoa_chunk *it) {
    const uint16_t *textures = stoa_peek(it, STOA_COLUMN(Sprite.texture));
    uint16_t any = 0;
    for (uint32_t i = 0; i < it->count; i++) any |= textures[i];
    return any;
}

STOA_SMALL static bool still_holds(const struct stoa_cached_traits *entry, const stoa_chunk *it) {
    if (entry->chunk != it->source || entry->instance != it->instance) return false;
    const stoa_field *const *column = trait_columns;
    while (*column && !stoa_changed_since(it, *column, entry->stamp)) column++;
    return !*column;
}

stoa_sprite_traits stoa_sprite_traits_of(stoa_world *world, const stoa_chunk *it, stoa_traits_cache *cache) {
    struct stoa_cached_traits *entry = &cache->of[cache->met++ % STOA_CACHED_TRAITS];
    if (still_holds(entry, it)) return entry->traits;
    const float none = 0, centre = 0.5f;
    stoa_sprite_traits traits = {
        .untextured = !any_texture(it),
        .unstroked = all_equal(it, STOA_COLUMN(Sprite.stroke), &none),
        .centred =
            all_equal(it, STOA_COLUMN(Sprite.pivot_x), &centre) && all_equal(it, STOA_COLUMN(Sprite.pivot_y), &centre),
        .one_z = all_equal(it, STOA_COLUMN(Sprite.z), NULL),
    };
    *entry = (struct stoa_cached_traits){it->source, it->instance, stoa_stamp(world), traits};
    return traits;
}
