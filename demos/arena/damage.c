// Enemies are hit, flash and die.
#include "arena.h"

enum {
    MOST_IN_A_BLAST = 1024
};

void blast(stoa_world *world, stoa_vec2 centre, float radius, float damage, float shove) {
    stoa_grid_hit caught[MOST_IN_A_BLAST];
    uint32_t count = stoa_grid_circle(world, centre, radius, (stoa_grid_filter){0}, caught, MOST_IN_A_BLAST);
    for (uint32_t i = 0; i < count && i < MOST_IN_A_BLAST; i++) {
        float outwards = bearing(centre, (stoa_vec2){caught[i].x, caught[i].y});
        stoa_send(world, caught[i].entity, Hit, .damage = damage, .angle = outwards, .shove = shove);
    }
}

static void slay(stoa_world *world, stoa_entity enemy) {
    Run *run = stoa_state(world, Run);
    run->kills++;
    run->score += 10 * stoa_get(world, enemy, Enemy.worth);
    uint32_t sparks = (uint32_t)(1.5f * stoa_get(world, enemy, Spatial.radius));
    throw_sparks(world, stoa_world_position(world, enemy), stoa_get(world, enemy, Enemy.hue), sparks, 260);
    play(world, Cue_kill);
    stoa_send(world, enemy, Slain);
    stoa_destroy(world, enemy);
}

// stoa_update() gives the value with this step's writes, so every pellet of a blast counts.
STOA_LISTENER(take_hit, Hit) {
    stoa_entity enemy = it->target;
    if (!stoa_alive(world, enemy) || !stoa_has(world, enemy, Enemy)) return;
    stoa_vec2 push = polar(event->angle, event->shove / stoa_get(world, enemy, Enemy.mass));
    *stoa_update(world, enemy, Enemy.push_x) += push.x;
    *stoa_update(world, enemy, Enemy.push_y) += push.y;
    if (event->damage <= 0) return;

    *stoa_update(world, enemy, Enemy.wound) += event->damage;
    play(world, Cue_hit);
    float *hp = stoa_update(world, enemy, Health.hp);
    *hp -= event->damage;
    if (*hp <= 0) slay(world, enemy);
}

// A blast shows as one number. Flashes have a gap between them, or a boss under fire would strobe.
STOA_ROW_SYSTEM(show_wounds, Enemy, (read, Transform, x), (read, Transform, y), (update, Enemy, wound),
                (update, Enemy, calm), (update, Flash, amount)) {
    row->calm -= it.dt;
    if (!(row->wound > 0)) return;
    show_damage(world, (stoa_vec2){row->x, row->y}, row->wound);
    row->wound = 0;
    if (row->calm > 0) return;
    row->amount = 1;
    row->calm = 0.4f;
}

STOA_BUNDLE(damage, .listeners = STOA_LIST(take_hit), .systems = STOA_LIST(show_wounds));
