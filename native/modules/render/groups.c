// What an entity has from the groups above it. Nothing of it is stored, so it can't be out of date.
#include "render.h"

static const stoa_appearance UNGROUPED = {.tint = 0xffffffff, .parallax = {1, 1}};

uint32_t stoa_tinted(uint32_t a, uint32_t b) {
    if (b == 0xffffffff) return a;
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

// Takes in an entity's Group, if it has one. Groups are met from the innermost on.
static void enter_group(stoa_world *world, const stoa_render *render, stoa_entity entity, stoa_appearance *of) {
    if (!stoa_has(world, entity, Group)) return;
    float opacity = stoa_get(world, entity, Group.opacity);
    of->hidden |= !stoa_get(world, entity, Group.visible) || !(opacity > 0);
    of->tint = stoa_tinted(stoa_tinted(of->tint, stoa_get(world, entity, Group.tint)), stoa_rgba(1, 1, 1, opacity));
    of->z += stoa_get(world, entity, Group.z);
    of->parallax.x *= stoa_get(world, entity, Group.parallax_x);
    of->parallax.y *= stoa_get(world, entity, Group.parallax_y);
    of->occluder |= stoa_has(world, entity, Occluder);
    if (!of->stencil && stoa_has(world, entity, Stencil)) of->stencil = entity;
    // A camera's materials are its effects.
    if (render && !stoa_has(world, entity, Camera)) of->materials |= stoa_materials_of(render, entity);
}

static stoa_appearance appearance_in(stoa_world *world, const stoa_render *render, stoa_entity entity) {
    stoa_appearance appearance = UNGROUPED;
    for (; entity; entity = stoa_parent_of(world, entity)) enter_group(world, render, entity, &appearance);
    return appearance;
}

stoa_appearance stoa_appearance_of(const stoa_render *render, stoa_entity entity) {
    return render->any_group ? appearance_in(render->world, render, entity) : UNGROUPED;
}

bool stoa_pass_draws(const stoa_render *render, const stoa_appearance *appearance) {
    return !appearance->hidden && appearance->stencil == render->stencil &&
           (render->subject != STOA_DRAW_OCCLUDERS || appearance->occluder);
}

bool stoa_styles_chunk(stoa_painter *painter, const stoa_chunk *it) {
    stoa_render *render = stoa_module_state(painter->world, STOA_KIND(stoa_render));
    bool camera = stoa_peek(it, STOA_COLUMN(Camera.zoom));
    render->chunk_materials = camera || !it->count ? 0 : stoa_materials_of(render, *it->entities);
    stoa_entity *groups = render->rows.groups;
    bool grouped = render->any_group && stoa_peek(it, STOA_COLUMN(Group.z));
    if (grouped) {
        memcpy(groups, it->entities, it->count * sizeof *groups);
    } else if (render->any_group && it->depth) {
        grouped = stoa_gather_ancestors(painter->world, it, STOA_REF(Group), groups);
    }
    render->chunk_grouped = grouped;
    return grouped || render->chunk_materials || render->subject != STOA_DRAW_PICTURE;
}

bool stoa_style_rows(stoa_painter *painter, const stoa_chunk *it, stoa_painted_rows *rows) {
    stoa_world *world = painter->world;
    stoa_render *render = stoa_module_state(world, STOA_KIND(stoa_render));
    const stoa_painted_rows given = *rows;
    const stoa_draw_camera now = render->pass.camera, before = render->pass.previous_camera;
    __typeof__(render->rows) *out = &render->rows;
    memset(out->shown, 0, sizeof out->shown);
    rows->shown = out->shown;
    if (!render->chunk_grouped && render->subject != STOA_DRAW_PICTURE) return false;

    stoa_entity last = 0;
    stoa_appearance look = UNGROUPED;
    uint64_t materials = 0;
    STOA_EACH_FLAG(i, given.shown, it->count) {
        // The members of a group are mostly neighbours.
        if (render->chunk_grouped && out->groups[i] != last) look = stoa_appearance_of(render, last = out->groups[i]);
        if (!stoa_pass_draws(render, &look)) continue;
        out->shown[i / 64].word |= (uint64_t)1 << i % 64;
        out->x[0][i] = given.current.x[i] + now.x * (1 - look.parallax.x);
        out->y[0][i] = given.current.y[i] + now.y * (1 - look.parallax.y);
        out->x[1][i] = given.previous.x[i] + before.x * (1 - look.parallax.x);
        out->y[1][i] = given.previous.y[i] + before.y * (1 - look.parallax.y);
        out->z[i] = given.z[i] + look.z;
        out->tint[i] = stoa_tinted(given.tint[i], look.tint);
        materials |= out->materials[i] = look.materials | render->chunk_materials;
    }
    rows->current.x = out->x[0];
    rows->current.y = out->y[0];
    rows->previous.x = out->x[1];
    rows->previous.y = out->y[1];
    rows->z = out->z;
    rows->tint = out->tint;
    return materials;
}

bool stoa_place_in_groups(stoa_world *world, const stoa_view *view, stoa_entity entity, stoa_pose *pose, float *z) {
    stoa_appearance look = appearance_in(world, NULL, entity);
    pose->x += view->centre.x * (1 - look.parallax.x);
    pose->y += view->centre.y * (1 - look.parallax.y);
    *z += look.z;
    return !look.hidden && !look.stencil;
}
