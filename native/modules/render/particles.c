// Paints emitters, as particles.vert reads them, and trails.
#include "../2d/cameras.h"
#include "paths.h"
#include "triangles.h"

enum {
    SETTING_TEXELS = 8
};

#define EMITTER(column) stoa_get(world, entity, Emitter.column)

// How far a particle gets from where its emitter was.
static float particle_reach(stoa_world *world, stoa_entity entity, float scale) {
    float life = EMITTER(life), speed = stoa_abs(EMITTER(speed)), largest = 0;
    float pull = stoa_abs(EMITTER(gravity_x)) + stoa_abs(EMITTER(gravity_y));
    for (int i = 0; i < 4; i++) largest = stoa_max(largest, stoa_abs(EMITTER(sizes)[i]));
    float own = stoa_abs(EMITTER(width)) + stoa_abs(EMITTER(height)) + 2 * stoa_abs(EMITTER(size)) * largest;
    return (own + speed * life + pull * life * life / 2 + (speed + pull * life) * stoa_abs(EMITTER(stretch))) * scale;
}

static void put_settings(stoa_world *world, stoa_entity entity, stoa_texel *data) {
    data[0] = (stoa_texel){{EMITTER(life), EMITTER(life_variation), EMITTER(speed), EMITTER(speed_variation)}};
    data[1] = (stoa_texel){{EMITTER(angle), EMITTER(spread), EMITTER(width), EMITTER(height)}};
    data[2] = (stoa_texel){{EMITTER(gravity_x), EMITTER(gravity_y), stoa_max(0, EMITTER(drag)), EMITTER(spin)}};
    data[3] =
        (stoa_texel){{EMITTER(size), EMITTER(size_variation), EMITTER(stretch), (float)stoa_last_step(world, entity)}};
    memcpy(&data[4], EMITTER(sizes), sizeof *data);
    memcpy(&data[5], EMITTER(colors), sizeof *data);
    data[6] = (stoa_texel){
        .word = {EMITTER(area), EMITTER(local), EMITTER(animate), (uint32_t)(entity + (entity >> 32 << 24))}};
}

static void paint_emitter(stoa_render *render, const stoa_figure *figure) {
    stoa_world *world = render->world;
    stoa_entity entity = figure->entity;
    const PathPoint *path =
        *(const RecentPath *)stoa_get_cell(world, entity, STOA_COLUMN(Emitter.path), &(RecentPath){{0}});
    double now = stoa_clock_of(world, entity), oldest = now - stoa_last_step(world, entity) - EMITTER(life);
    uint32_t length = 1, known = stoa_path_length(EMITTER(path_length));
    while (length < known && path[length - 1].time >= oldest) length++;
    double last = __builtin_floor(path->emitted + 0.5), first = __builtin_floor(path[length - 1].emitted + 0.5);
    if (!(last > first && first >= 0 && last < 0x1p53)) return;
    if (last - first > STOA_MAX_PARTICLES) first = last - STOA_MAX_PARTICLES;

    const stoa_pose pose = figure->current;
    float reach = particle_reach(world, entity, stoa_max(stoa_abs(pose.scale_x), stoa_abs(pose.scale_y)));
    stoa_cull_bounds bounds = STOA_NO_BOUNDS;
    for (uint32_t i = 0; i < length; i++) {
        stoa_vec2 at = {path[i].x + figure->shift[0].x, path[i].y + figure->shift[0].y};
        stoa_widen_bounds(&bounds, EMITTER(local) ? (stoa_vec2){pose.x, pose.y} : at, reach);
    }
    if (!stoa_bounds_meet(bounds, render->painter->bounds)) return;

    uint16_t texture = EMITTER(texture);
    uint32_t frames =
        EMITTER(frames) < STOA_MAX_PARTICLE_FRAMES ? EMITTER(frames) + !EMITTER(frames) : STOA_MAX_PARTICLE_FRAMES;
    uint32_t look = (texture ? STOA_SHAPE_IMAGE : EMITTER(shape)) | (uint32_t)EMITTER(filter) << STOA_LOOK_CRISP_SHIFT;
    stoa_draw_batch batch;
    stoa_texel *data = stoa_begin_figure(render, figure, look, SETTING_TEXELS + 1 + frames + 2 * length, &batch);
    if (!data) return;
    put_settings(world, entity, data);
    data[SETTING_TEXELS - 1] = (stoa_texel){.word = {(uint32_t)(uint64_t)first, length, frames}};
    data += SETTING_TEXELS;
    const stoa_vec2 *shift = figure->shift;
    *data++ = (stoa_texel){{shift->x, shift->y, shift[1].x - shift->x, shift[1].y - shift->y}};
    for (uint32_t i = 0; i < frames; i++)
        *data++ = stoa_frame_texel(stoa_asset_frame(world, texture, EMITTER(frame) + i));
    for (uint32_t i = 0; i < length; i++) {
        *data++ = (stoa_texel){{(float)(path[i].emitted - first), (float)(now - path[i].time), path[i].x, path[i].y}};
        *data++ =
            (stoa_texel){{path[i].rotation, stoa_wrap_angle(path[i + (i + 1 < length)].rotation - path[i].rotation)}};
    }
    batch.instance_count = (uint32_t)(last - first);
    batch.textures[0] = texture;
    stoa_paint_figure(render, figure, "particles", batch);
}

static uint32_t blend_tints(uint32_t from, uint32_t to, float share) {
    float parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = stoa_lerp((float)(from >> 8 * i & 0xff), (float)(to >> 8 * i & 0xff), share) / 255;
    return stoa_rgba(parts[3], parts[2], parts[1], parts[0]);
}

// The shader makes the triangles, which would be 18 times as much to write and to upload.
static void paint_ribbon(stoa_render *render, const stoa_figure *figure, const stoa_line_point *points,
                         uint32_t count) {
    _Static_assert(sizeof(stoa_line_joint) == 2 * sizeof(stoa_texel), "a joint is two texels");
    stoa_draw_batch batch;
    stoa_texel *data = count > 1 ? stoa_begin_figure(render, figure, STOA_SHAPE_BOX, 1 + 2 * count, &batch) : NULL;
    if (!data) return;
    *data++ = stoa_frame_texel(stoa_asset_frame(render->world, 0, 0));
    for (uint32_t i = 0; i < count; i++, data += 2) {
        const stoa_line_joint joint = stoa_joint_at(points, count, i, false, 1 / render->pixels_per_unit);
        memcpy(data, &joint, sizeof joint);
    }
    batch.instance_count = 3 * (count - 1);
    stoa_paint_figure(render, figure, "trail", batch);
}

static void paint_trail(stoa_render *render, stoa_figure figure) {
    stoa_world *world = render->world;
    stoa_entity entity = figure.entity;
    const PathPoint *path =
        *(const RecentPath *)stoa_get_cell(world, entity, STOA_COLUMN(Trail.path), &(RecentPath){{0}});
    float seconds = stoa_get(world, entity, Trail.seconds), scale = stoa_abs(figure.current.scale_y);
    double now = stoa_clock_of(world, entity);
    uint32_t head = stoa_top_halves(figure.previous.x - figure.shift[1].x - path->x,
                                    figure.previous.y - figure.shift[1].y - path->y);
    stoa_line_point points[STOA_PATH_POINTS];
    stoa_cull_bounds bounds = STOA_NO_BOUNDS;
    uint32_t count = 0;
    const float first_width = stoa_get(world, entity, Trail.width),
                end_width = stoa_get(world, entity, Trail.end_width);
    const uint32_t end_tint = stoa_get(world, entity, Trail.end_tint);
    float age = 0;
    for (uint32_t i = 0, length = stoa_path_length(stoa_get(world, entity, Trail.path_length)); i < length && age < 1;
         i++) {
        float younger = age;
        age = (float)(now - path[i].time) / stoa_max(1e-6f, seconds);
        stoa_vec2 at = {path[i].x, path[i].y};
        if (i && age > 1) {
            float share = (1 - younger) / (age - younger);
            at = (stoa_vec2){stoa_lerp(path[i - 1].x, at.x, share), stoa_lerp(path[i - 1].y, at.y, share)};
        }
        if (count && at.x == points[count - 1].at.x && at.y == points[count - 1].at.y) continue;
        float share = stoa_clamp(age, 0, 1);
        float width = stoa_lerp(first_width, end_width, share);
        points[count++] =
            (stoa_line_point){at, stoa_max(0, width * scale), blend_tints(0xffffffff, end_tint, share), i ? 0 : head};
        stoa_widen_bounds(&bounds, at, 2 * width * scale);
    }
    stoa_unplace_figure(&figure);
    if (stoa_bounds_meet(bounds, stoa_bounds_in_figure(render, &figure))) paint_ribbon(render, &figure, points, count);
}

static void paint_particles(stoa_render *render) {
    if (render->subject == STOA_DRAW_OCCLUDERS) return;
    STOA_EACH_FIGURE(render, figure, Trail) paint_trail(render, figure);
    STOA_EACH_FIGURE(render, figure, Emitter) paint_emitter(render, &figure);
}

static void add_particles_feature(stoa_world *world) {
    static const stoa_render_feature feature = {"stoa_particles", paint_particles, NULL};
    stoa_add_render_feature(world, &feature);
}

STOA_BUNDLE(stoa_particles, .bundles = STOA_LIST(stoa_effects, stoa_paths), .components = STOA_LIST(Emitter, Trail),
            .on_declare = add_particles_feature);
