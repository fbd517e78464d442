// Chooses a view's lights and its environment.
#include "space.h"

static stoa_environment_3d environment_of(stoa_world *world, stoa_entity entity) {
#define OF(name) stoa_get(world, entity, Environment3D.name)
    return (stoa_environment_3d){OF(sky),          OF(horizon),   OF(ground),
                                 OF(panorama),     OF(intensity), OF(visible),
                                 OF(fog_start),    OF(fog_end),   OF(fog_tint) ? OF(fog_tint) : OF(horizon),
                                 OF(tone_mapping), OF(exposure)};
#undef OF
}

// Puts a directional light at the smallest ball around the view up to this distance. Its size does not change as the
// camera turns, so neither do the shadows' edges.
static void cover_view(stoa_world *world, const stoa_view_3d *view, float distance, stoa_light_3d *light) {
    stoa_vec2 half = stoa_half_view(world, view);
    float depth = stoa_min(distance, view->far), corner = half.x * half.x + half.y * half.y;
    float ahead = view->orthographic ? depth / 2 : stoa_min(depth * (1 + corner) / 2, depth);
    light->range = stoa_sqrt((depth - ahead) * (depth - ahead) + corner * (view->orthographic ? 1 : depth * depth));
    light->reach = light->range;
    light->pose = stoa_pose_at(stoa_vec3_add_scaled(stoa_place_of(view->pose), stoa_ahead_of(view->pose), ahead),
                               stoa_turn_of(light->pose));
    light->previous = stoa_pose_at(stoa_place_of(light->pose), stoa_turn_of(light->previous));
}

static stoa_light_3d light_of(stoa_world *world, const stoa_view_3d *view, stoa_entity entity, bool may_cast) {
#define OF(name) stoa_get(world, entity, Light3D.name)
    stoa_light_3d light = {.type = OF(type),
                           .pose = stoa_placed_pose(world, entity, false),
                           .previous = stoa_placed_pose(world, entity, true),
                           .tint = OF(tint),
                           .intensity = OF(intensity),
                           .range = stoa_max(0, OF(range)),
                           .cone = stoa_clamp(OF(cone), 1e-3f, 3.1f),
                           .cone_softness = stoa_clamp(OF(cone_softness), 0, 1)};
    float distance = OF(shadow_distance);
    if (!may_cast || !OF(shadows) || light.type == LightType_ambient || !(distance > 0)) return light;
    light.shadow_pixels = OF(shadow_pixels);
    light.reach = light.range > 0 ? light.range : distance;
    if (light.type == LightType_directional) cover_view(world, view, distance, &light);
    return light;
#undef OF
}

void stoa_light_view(stoa_world *world, stoa_view_3d *view, stoa_light_3d lights[STOA_MAX_LIGHTS_3D]) {
    struct {
        stoa_entity entity;
        float distance;
    } nearest[STOA_MAX_LIGHTS_3D + 1];
    uint32_t count = 0;
    bool any = false, surrounded = false;
    STOA_EACH(world, light, Light3D) {
        if (!stoa_view_has_scene(view, stoa_scene_of(world, light))) continue;
        any = true;
        if (!stoa_get(world, light, Light3D.visible)) continue;
        LightType type = stoa_get(world, light, Light3D.type);
        stoa_vec3 apart = stoa_vec3_sub(stoa_placed_matrix(world, light, false).origin, stoa_place_of(view->pose));
        float distance = type == LightType_point || type == LightType_spot ? stoa_vec3_length(apart) : -1;
        uint32_t at = count;
        for (; at > 0 && distance < nearest[at - 1].distance; at--) nearest[at] = nearest[at - 1];
        nearest[at].entity = light;
        nearest[at].distance = distance;
        count += count < STOA_MAX_LIGHTS_3D;
    }
    for (uint32_t i = 0, casting = 0; i < count; i++) {
        lights[i] = light_of(world, view, nearest[i].entity, casting < STOA_MAX_SHADOWS_3D);
        casting += lights[i].shadow_pixels > 0;
    }
    STOA_EACH(world, entity, Environment3D) {
        if (surrounded || !stoa_view_has_scene(view, stoa_scene_of(world, entity))) continue;
        view->environment = environment_of(world, entity);
        surrounded = true;
    }
    if (!any) {
        stoa_pose_3d sun = stoa_pose_at((stoa_vec3){0}, stoa_quat_look((stoa_vec3){0.3f, 1, 0.7f}, STOA_UP));
        lights[count++] = (stoa_light_3d){sun, sun, 0xffffffff, .intensity = 1.6f, .type = LightType_directional};
    }
    if (!any && !surrounded) {
        view->environment = (stoa_environment_3d){0xffffffff, 0xd0d0d0ff, 0x808080ff, .intensity = 0.7f};
    }
    view->light_count = count;
}
