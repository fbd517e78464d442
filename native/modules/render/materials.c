// Materials: which components are, and their columns as parameters. web/runtime/render/compose.ts reads them back.
#include "render.h"

#include <stdio.h>

// In the order in which they apply. The game's own come between the two.
static const stoa_material FIRST_MATERIALS[] = {
    {STOA_REF(NormalMap), true, true}, {STOA_REF(Palette), true, true},   {STOA_REF(Fill), true, false},
    {STOA_REF(Flash), true, false},    {STOA_REF(Outline), false, false}, {STOA_REF(Dissolve), true, false},
};
static const stoa_material LAST_MATERIALS[] = {
    {STOA_REF(Blur), false, false},    {STOA_REF(Bloom), false, false},    {STOA_REF(ColorGrade), true, true},
    {STOA_REF(Vignette), true, false}, {STOA_REF(Pixelate), false, false}, {STOA_REF(Crt), false, false},
    {STOA_REF(Mask), true, true},
};

enum {
    LAST_COUNT = sizeof LAST_MATERIALS / sizeof *LAST_MATERIALS,
    RECENT_STYLES = 32,
    WHOLE_VIEW = 0x7fff, // as both sides of an image, for a stencil
};

// The loop over the bits of a set of materials.
#define EACH_MATERIAL(material, render, set)            \
    for (uint64_t left = (set); left; left &= left - 1) \
        for (const stoa_material *material = (render)->materials + __builtin_ctzll(left); material; material = NULL)

static bool is_texture(const stoa_kind *kind) {
    return kind->form == STOA_FORM_ENTITY || strcmp(kind->name, "asset") == 0;
}

static bool check_parameters(stoa_world *world, stoa_material *material, const stoa_field *field) {
    for (; field && field->name; field++) {
        const stoa_kind *kind = field->kind;
        material->has_textures |= is_texture(kind);
        if (is_texture(kind) || (kind->form <= STOA_FORM_TABLE && kind->form != STOA_FORM_STRING && kind->size <= 4))
            continue;
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "%s.%s is a %s, which a shader can't take",
                   material->component->name, field->name, kind->name);
        return false;
    }
    return true;
}

static void add_material(stoa_render *render, const stoa_asset *asset) {
    stoa_world *world = render->world;
    stoa_material material = {.component = stoa_find_declaration(world, STOA_SORT_COMPONENT, asset->name)};
    if (!material.component || !check_parameters(world, &material, material.component->fields)) return;
    if (material.component->state && !check_parameters(world, &material, material.component->state->fields)) return;
    if (render->material_count + LAST_COUNT == STOA_MAX_MATERIALS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "With %s, the game has more than %d materials", asset->name,
                   STOA_MAX_MATERIALS);
        return;
    }
    render->materials[render->material_count++] = material;
}

void stoa_find_materials(stoa_render *render) {
    // A restore may have taken the latest declarations back.
    bool same = !stoa_asset_declaration(render->world, render->assets_seen + 1) &&
                (!render->assets_seen || stoa_asset_declaration(render->world, render->assets_seen));
    if (render->material_count && same) return;
    memcpy(render->materials, FIRST_MATERIALS, sizeof FIRST_MATERIALS);
    render->material_count = sizeof FIRST_MATERIALS / sizeof *FIRST_MATERIALS;
    render->assets_seen = 0;
    for (const stoa_asset *asset; (asset = stoa_asset_declaration(render->world, render->assets_seen + 1));) {
        render->assets_seen++;
        if (asset->type == stoa_asset_type_shader) add_material(render, asset);
    }
    memcpy(render->materials + render->material_count, LAST_MATERIALS, sizeof LAST_MATERIALS);
    render->material_count += LAST_COUNT;
}

uint64_t stoa_materials_of(const stoa_render *render, stoa_entity entity) {
    uint64_t set = 0;
    for (uint32_t i = 0; i < render->material_count; i++) {
        set |= (uint64_t)stoa_has_component(render->world, entity, render->materials[i].component) << i;
    }
    return set;
}

uint64_t stoa_material_bit(const stoa_render *render, const stoa_component *material) {
    uint32_t at = 0;
    while (render->materials[at].component != material) at++;
    return (uint64_t)1 << at;
}

// The parameters of one thing, as they are written.
typedef struct parameters {
    uint32_t *textures; // the batch's own for materials
    uint32_t *words;    // null to look only for textures
    float margin;
} parameters;

// A slot, and the image's width and height in 15 bits each.
static uint32_t texture_word(stoa_render *render, uint32_t *textures, const stoa_kind *kind, const void *value) {
    bool stencil = kind->form == STOA_FORM_ENTITY;
    uint32_t texture = stencil ? stoa_stencil_target(render, *(const stoa_entity *)value) : *(const uint16_t *)value;
    stoa_vec2 size = stencil ? (stoa_vec2){WHOLE_VIEW, WHOLE_VIEW} : stoa_asset_size(render->world, texture);
    if (!texture || !(size.x > 0 && size.x <= WHOLE_VIEW && size.y <= WHOLE_VIEW)) return 0;
    uint32_t slot = 0;
    while (slot < STOA_MAX_MATERIAL_TEXTURES && textures[slot] && textures[slot] != texture) slot++;
    if (slot == STOA_MAX_MATERIAL_TEXTURES) {
        stoa_raise(render->world, STOA_ERROR_LIMIT, "One thing's materials name more than %d textures",
                   STOA_MAX_MATERIAL_TEXTURES);
        return 0;
    }
    textures[slot] = texture;
    return slot << 30 | (uint32_t)size.y << 15 | (uint32_t)size.x;
}

static void put_parameter(stoa_render *render, parameters *out, const stoa_field *field, const void *value) {
    const stoa_kind *kind = field->kind;
    uint32_t word = 0;
    if (kind->form == STOA_FORM_ENTITY || (kind->form == STOA_FORM_TABLE && is_texture(kind))) {
        word = texture_word(render, out->textures, kind, value);
    } else {
        // The targets are all little-endian.
        memcpy(&word, value, kind->size);
        uint32_t spare = 32 - 8 * kind->size;
        if (kind->form == STOA_FORM_INT) word = (uint32_t)((int32_t)(word << spare) >> spare);
    }
    if (!out->words) return;
    *out->words++ = word;
    bool widens = field == STOA_COLUMN(Outline.width) || (*field->name == 'm' && strcmp(field->name, "margin") == 0);
    if (widens && kind->form == STOA_FORM_FLOAT) out->margin += stoa_max(0, *(const float *)value);
}

static void put_parameters(stoa_render *render, parameters *out, uint64_t materials, stoa_entity entity) {
    stoa_world *world = render->world;
    EACH_MATERIAL(material, render, materials) {
        if (!out->words && !material->has_textures) continue;
        const stoa_component *component = material->component;
        stoa_entity owner = entity;
        while (owner &&
               !(stoa_has_component(world, owner, component) && (owner == entity || stoa_has(world, owner, Group)))) {
            owner = stoa_parent_of(world, owner);
        }
        for (const stoa_field *field = component->fields; field && field->name; field++) {
            put_parameter(render, out, field, stoa_get_cell(world, owner, field, &(uint64_t){0}));
        }
        const char *state = component->state ? stoa_state_in(world, component->state, 0) : NULL;
        for (const stoa_field *field = state ? component->state->fields : NULL; field && field->name; field++) {
            put_parameter(render, out, field, state + field->offset);
        }
    }
}

// The texels of one thing's parameters, of which the first word is its margin.
static uint32_t stride_of(const stoa_render *render, uint64_t materials) {
    uint32_t words = materials != 0;
    EACH_MATERIAL(material, render, materials) {
        const stoa_kind *state = material->component->state;
        for (const stoa_field *field = material->component->fields; field && field->name; field++) words++;
        for (const stoa_field *field = state ? state->fields : NULL; field && field->name; field++) words++;
    }
    return (words + 3) / 4;
}

static void add_parameters(stoa_render *render, stoa_draw_batch *batch, uint64_t materials, stoa_entity entity) {
    stoa_texel *texels = stoa_add_texels(render, stride_of(render, materials));
    if (!texels) return;
    parameters out = {batch->textures + STOA_BATCH_IMAGES, (uint32_t *)texels + 1, 0};
    put_parameters(render, &out, materials, entity);
    texels->number[0] = out.margin;
}

void stoa_dress_batch(stoa_render *render, stoa_draw_batch *batch, const char *shader, uint64_t materials,
                      stoa_entity entity) {
    size_t size = strlen(shader) + sizeof " 4294967295";
    EACH_MATERIAL(material, render, materials) size += strlen(material->component->name) + 1;
    batch->shader_name = render->painter->data.count;
    char *name = (char *)stoa_add_texels(render, (uint32_t)(size / sizeof(stoa_texel) + 1));
    if (!name) return;
    size_t used = (size_t)snprintf(name, size, "%s %u", shader, stride_of(render, materials));
    EACH_MATERIAL(material, render, materials) {
        used += (size_t)snprintf(name + used, size - used, " %s", material->component->name);
    }
    batch->shader = (uint32_t)(stoa_hash_text(name) >> 32) | 1;
    batch->first_parameter = render->painter->data.count;
    add_parameters(render, batch, materials, entity);
}

static uint64_t drawable(stoa_render *render, uint64_t materials, stoa_entity entity) {
    materials &= ~(stoa_material_bit(render, STOA_REF(Blur)) | stoa_material_bit(render, STOA_REF(Bloom)));
    if (__builtin_popcountll(materials) <= STOA_MAX_LAYERED_MATERIALS) return materials;
    stoa_raise(render->world, STOA_ERROR_LIMIT, "%s has more than %d materials",
               stoa_mention_of(render->world, entity).text, STOA_MAX_LAYERED_MATERIALS);
    while (__builtin_popcountll(materials) > STOA_MAX_LAYERED_MATERIALS) materials &= materials - 1;
    return materials;
}

static uint32_t recent_style(const stoa_render *render, const stoa_style *style) {
    const stoa_style *styles = render->styles.items;
    for (uint32_t at = render->styles.count; at && render->styles.count - at < RECENT_STYLES; at--) {
        const stoa_style *known = &styles[at - 1];
        if (known->shader == style->shader && known->materials == style->materials &&
            !memcmp(known->batch.textures + STOA_BATCH_IMAGES, style->batch.textures + STOA_BATCH_IMAGES,
                    STOA_MAX_MATERIAL_TEXTURES * sizeof(uint32_t))) {
            return at;
        }
    }
    return 0;
}

void stoa_give_style(stoa_render *render, stoa_draw_state *state, stoa_entity entity, stoa_style style, bool shared) {
    stoa_painter *painter = render->painter;
    if (style.materials) style.materials = drawable(render, style.materials, entity);
    if (shared && !style.materials) return;
    render->any_normals |= style.materials & 1;
    put_parameters(render, &(parameters){.textures = style.batch.textures + STOA_BATCH_IMAGES}, style.materials,
                   entity);
    uint32_t number = shared ? recent_style(render, &style) : 0;
    if (!number) {
        if (!stoa_painter_make_room(painter, &render->styles, 1, sizeof style)) return;
        ((stoa_style *)render->styles.items)[render->styles.count] = style;
        number = ++render->styles.count;
    }
    state->owner = entity;
    state->style |= number << STOA_STYLE_SHIFT;
}

void stoa_style_state(stoa_painter *painter, const stoa_chunk *it, uint32_t row, stoa_draw_state *state) {
    stoa_render *render = stoa_module_state(painter->world, STOA_KIND(stoa_render));
    bool text = state->kind == STOA_BATCH_TEXT;
    if (!render->rows.materials[row]) return;
    stoa_give_style(render, state, it->entities[row],
                    (stoa_style){.shader = text ? "text" : "sprite", .materials = render->rows.materials[row]}, !text);
}

void stoa_batch_styled(stoa_painter *painter, stoa_draw_batch *batch, const stoa_draw_state *state, bool fresh) {
    stoa_render *render = stoa_module_state(painter->world, STOA_KIND(stoa_render));
    const stoa_style *style = (stoa_style *)render->styles.items + (state->style >> STOA_STYLE_SHIFT) - 1;
    if (!fresh) {
        add_parameters(render, batch, style->materials, state->owner);
        return;
    }
    if (style->batch.kind == STOA_BATCH_DATA) *batch = style->batch;
    stoa_dress_batch(render, batch, style->shader, style->materials, state->owner);
}

static bool none_flashes(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    const float *amount = stoa_peek(it, STOA_COLUMN(Flash.amount));
    bool any = stoa_changed_since(it, STOA_COLUMN(Flash.amount), stoa_stamp(world));
    for (uint32_t i = 0; i < it->count; i++) any |= amount[i] != 0;
    return !any;
}

STOA_SYSTEM(stoa_fade_flashes, Flash, (update, Flash, amount), (read, Flash, seconds), .query.skip = none_flashes) {
    for (uint32_t i = 0; i < it.count; i++) amount[i] = stoa_max(0, amount[i] - it.dt / stoa_max(1e-6f, seconds[i]));
}

STOA_BUNDLE(stoa_materials,
            .components = STOA_LIST(NormalMap, Palette, Fill, Flash, Outline, Dissolve, Blur, Bloom, ColorGrade,
                                    Vignette, Pixelate, Crt, Mask),
            .systems = STOA_LIST(stoa_fade_flashes));
