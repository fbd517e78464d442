// The bullets of the shotgun and the turrets.
#include "arena.h"

/// From a bullet to the last enemy that it went through, which it does not hit again.
STOA_RELATION(Pierced, .exclusive = true);
/// It can pass through `pierce` more enemies.
STOA_PREFAB(Bullet, (f32, damage), (u8, pierce), .has = STOA_LIST(Sprite, Velocity, Fleeting),
            .values = STOA_VALUES((Sprite.shape, Shape_line), (Sprite.width, 20), (Sprite.height, 3.5f),
                                  (Sprite.tint, 0xffcf8aff), (Sprite.blend, Blend_add), (Sprite.z, Z_SHOT),
                                  (Fleeting.life, 0.48f)));

void fire_bullet(stoa_world *world, stoa_vec2 from, float angle, float speed, float damage, uint8_t pierce) {
    stoa_vec2 velocity = polar(angle, speed);
    stoa_spawn(world, Bullet,
               .values = STOA_VALUES((Transform.x, from.x), (Transform.y, from.y), (Transform.rotation, angle),
                                     (Velocity.x, velocity.x), (Velocity.y, velocity.y), (Bullet.damage, damage),
                                     (Bullet.pierce, pierce)));
}

// The grid passes over the dead, so a pellet whose enemy has just been killed by another flies on.
STOA_SYSTEM(strike, Bullet, (read, Transform, x), (read, Transform, y), (read, Transform, rotation),
            (read, Bullet, damage), (update, Bullet, pierce)) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_grid_hit hit;
        stoa_grid_filter others = {.except = stoa_target_of(world, it.entities[i], Pierced)};
        if (!stoa_grid_circle(world, (stoa_vec2){x[i], y[i]}, 7, others, &hit, 1)) continue;
        stoa_relate(world, it.entities[i], Pierced, hit.entity);
        stoa_send(world, hit.entity, Hit, .damage = damage[i], .angle = rotation[i]);
        if (pierce[i]-- == 0) stoa_destroy(world, it.entities[i]);
    }
}

STOA_BUNDLE(bullets, .components = STOA_LIST(Pierced), .prefabs = STOA_LIST(Bullet), .systems = STOA_LIST(strike));
