// 20,000 enemies walk towards a hero at the origin, and push each other apart. The hero keeps 2,000 bullets in the air.
// A hit shows its damage, and an enemy that dies is replaced at the rim. All of it is in view.
#include "stoa/2d.h"

enum {
    ENEMIES = 20000,
    BULLETS = 2000,
    NEAR = 330, // about where the bullets hold the crowd
    FAR = 1330,
    ENEMY_LAYER = 1,
    BULLET_LAYER = 2,
};

STOA_IMAGE(sheet, "horde.png", .columns = 5);
STOA_CLIP(walk, 0, 4, 8, STOA_LOOP);
STOA_TIMELINE(rise, .tracks = STOA_TRACKS(STOA_TRACK(Text.offset_y, (0, 0), (0.5, 60)),
                                          STOA_TRACK(Text.tint, (0, 0xffffffff), (0.5, 0xffffff00))));

STOA_LISTENER(vanish, TimelineFinished) {
    stoa_destroy(world, it->self);
}

STOA_PREFAB(Enemy, (i32, hp, 30), .has = STOA_LIST(Sprite, Animator, Spatial),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet), (Spatial.radius, 5)));
STOA_PREFAB(Bullet, (f32, vx), (f32, vy), .has = STOA_LIST(Sprite, Spatial),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet), (Sprite.frame, 4), (Sprite.z, 1),
                                  (Spatial.radius, 2), (Spatial.layers, BULLET_LAYER)));
STOA_PREFAB(Number, .has = STOA_LIST(Text, Animator), .values = STOA_VALUES((Text.size, 40), (Text.z, 2)),
            .listeners = STOA_LIST(vanish));

static stoa_vec2 any_way(stoa_world *world) {
    float angle = stoa_random_between(world, 0, STOA_TAU);
    return (stoa_vec2){stoa_cos(angle), stoa_sin(angle)};
}

static void enter(stoa_world *world, float distance) {
    stoa_vec2 way = any_way(world);
    stoa_entity enemy = stoa_spawn(
        world, Enemy, .values = STOA_VALUES((Transform.x, way.x * distance), (Transform.y, way.y * distance)));
    stoa_animate(world, enemy, walk, .skip = stoa_random_between(world, 0, 0.5f));
}

static void fire(stoa_world *world, float distance) {
    stoa_vec2 way = any_way(world);
    stoa_spawn(world, Bullet,
               .values = STOA_VALUES((Transform.x, way.x * distance), (Transform.y, way.y * distance),
                                     (Bullet.vx, way.x * 300), (Bullet.vy, way.y * 300)));
}

STOA_ROW_SYSTEM(chase, Enemy, (update, Transform, x), (update, Transform, y)) {
    float share = 30 * it.dt / stoa_max(stoa_sqrt(row->x * row->x + row->y * row->y), 1);
    row->x -= row->x * share;
    row->y -= row->y * share;
}

STOA_SYSTEM(fly, Bullet, (update, Transform, x), (update, Transform, y), (read, Bullet, vx), (read, Bullet, vy)) {
    for (uint32_t i = 0; i < it.count; i++) {
        x[i] += vx[i] * it.dt;
        y[i] += vy[i] * it.dt;
        if (x[i] * x[i] + y[i] * y[i] <= FAR * FAR) continue;
        stoa_destroy(world, it.entities[i]);
        fire(world, 0);
    }
}

static void jostle(stoa_world *world, const stoa_grid_hit *a, const stoa_grid_hit *b, void *state) {
    (void)state;
    float dx = a->x - b->x, dy = a->y - b->y, distance = stoa_max(stoa_sqrt(dx * dx + dy * dy), 0.01f);
    float share = (a->radius + b->radius - distance) / distance / 2;
    *stoa_update(world, a->entity, Transform.x) += dx * share;
    *stoa_update(world, a->entity, Transform.y) += dy * share;
    *stoa_update(world, b->entity, Transform.x) -= dx * share;
    *stoa_update(world, b->entity, Transform.y) -= dy * share;
}

static void hit(stoa_world *world, const stoa_grid_hit *bullet, const stoa_grid_hit *enemy, void *state) {
    (void)state;
    int32_t damage = 8 + (int32_t)stoa_random_below(world, 9);
    stoa_entity number = stoa_spawn(world, Number,
                                    .values = STOA_VALUES((Transform.x, enemy->x), (Transform.y, enemy->y),
                                                          (Text.text, stoa_format(world, "%d", damage))));
    stoa_animate(world, number, rise);
    stoa_destroy(world, bullet->entity);
    fire(world, 0);
    const int32_t hp = *stoa_update(world, enemy->entity, Enemy.hp) -= damage;
    if (hp > 0) return;
    stoa_destroy(world, enemy->entity);
    enter(world, FAR);
}

STOA_TASK(collide) {
    const stoa_grid_filter enemies = {.layers = ENEMY_LAYER}, bullets = {.layers = BULLET_LAYER};
    stoa_grid_pairs(world, enemies, enemies, jostle, NULL);
    stoa_grid_pairs(world, bullets, enemies, hit, NULL);
}

static void begin(stoa_world *world) {
    *stoa_state(world, Stage) = (Stage){.design_width = 2880, .design_height = 2880, .background = 0x000000ff};
    stoa_state(world, Grid)->cell_size = 12;
    for (int i = 0; i < ENEMIES; i++) enter(world, stoa_random_between(world, NEAR, FAR));
    for (int i = 0; i < BULLETS; i++) fire(world, stoa_random_between(world, 0, NEAR));
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Enemy, Bullet, Number),
          .systems = STOA_LIST(chase, fly, collide), .on_start = begin, .max_steps = 1);
