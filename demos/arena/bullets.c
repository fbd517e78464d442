// The bullets of the shotgun and the turrets.
#include "arena.h"

/// It can pass through `pierce` more enemies, and does not hit the `last` one again.
STOA_PREFAB(Bullet, (f32, damage), (u8, pierce), (entity, last), .has = STOA_LIST(Sprite, Velocity, Fleeting),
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
            (read, Bullet, damage), (update, Bullet, pierce), (update, Bullet, last)) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_grid_hit hit;
        if (!stoa_grid_circle(world, (stoa_vec2){x[i], y[i]}, 7, (stoa_grid_filter){.except = last[i]}, &hit, 1)) {
            continue;
        }
        stoa_send(world, hit.entity, Hit, .damage = damage[i], .angle = rotation[i]);
        last[i] = hit.entity;
        if (pierce[i]-- == 0) stoa_destroy(world, it.entities[i]);
    }
}

STOA_BUNDLE(bullets, .prefabs = STOA_LIST(Bullet), .systems = STOA_LIST(strike));
