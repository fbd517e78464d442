// Sparks, ripples, damage numbers and shake. Bursts and numbers are rationed, so that a massacre stays readable.
#include "arena.h"

STOA_STRUCT(Rations, (f32, bursts), (f32, numbers));

STOA_PREFAB(Sparks, .has = STOA_LIST(Emitter, Light, Fleeting),
            .values = STOA_VALUES((Emitter.life_variation, 0.6f), (Emitter.speed_variation, 0.8f), (Emitter.drag, 4),
                                  (Emitter.size, 3), (Emitter.stretch, 0.045f), (Emitter.shape, Shape_line),
                                  (Emitter.blend, Blend_add), (Emitter.z, Z_SPARK), (Light.shadows, false)));

STOA_PREFAB(Ripple, (f32, radius), .has = STOA_LIST(Sprite, Light, Fleeting),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.blend, Blend_add), (Sprite.width, 0),
                                  (Sprite.z, Z_SPARK), (Fleeting.life, 0.36f)));

STOA_PREFAB(Number, .has = STOA_LIST(Text, Velocity, Fleeting),
            .values = STOA_VALUES((Text.weight, 700), (Text.tint, CREAM), (Text.outline, 0.14f),
                                  (Text.outline_tint, 0x05060fff), (Text.z, Z_NUMBER), (Velocity.y, 70),
                                  (Fleeting.life, 0.55f)));

void throw_sparks(stoa_world *world, stoa_vec2 at, uint32_t tint, uint32_t count, float speed) {
    Rations *rations = stoa_state(world, Rations);
    if (rations->bursts < 1) return;
    rations->bursts--;
    float life = 0.3f + speed / 900;
    stoa_spawn(world, Sparks,
               .values = STOA_VALUES((Transform.x, at.x), (Transform.y, at.y), (Emitter.burst, count),
                                     (Emitter.tint, tint), (Emitter.speed, 1.5f * speed), (Emitter.life, life),
                                     (Fleeting.life, life), (Light.tint, tint), (Light.radius, 0.45f * speed)));
}

void send_ripple(stoa_world *world, stoa_vec2 at, uint32_t tint, float radius) {
    stoa_spawn(world, Ripple,
               .values = STOA_VALUES((Transform.x, at.x), (Transform.y, at.y), (Ripple.radius, radius),
                                     (Sprite.tint, tint), (Light.tint, tint), (Light.radius, 2 * radius + 60)));
}

void show_damage(stoa_world *world, stoa_vec2 at, float amount) {
    Rations *rations = stoa_state(world, Rations);
    if (rations->numbers < 1 || stoa_state(world, Run)->exhibition) return;
    rations->numbers--;
    float sideways = stoa_random_between(world, -1, 1);
    stoa_spawn(world, Number,
               .values = STOA_VALUES((Transform.x, at.x + 12 * sideways), (Transform.y, at.y + 14),
                                     (Velocity.x, 50 * sideways), (Text.size, amount < 45 ? 16 : 23),
                                     (Text.text, stoa_format(world, "%d", (int)stoa_round(amount)))));
}

void shake(stoa_world *world, float strength) {
    const Run *run = stoa_state(world, Run);
    if (!run->exhibition) stoa_shake(world, run->eye, strength, 0.15f + strength / 50);
}

STOA_TASK(refill) {
    Rations *rations = stoa_state(world, Rations);
    rations->bursts = stoa_min(rations->bursts + 90 * it.dt, 30);
    rations->numbers = stoa_min(rations->numbers + 26 * it.dt, 5);
}

STOA_ROW_SYSTEM(dim_flares, Light, (read, Fleeting, age), (read, Fleeting, life), (update, Light, intensity)) {
    float left = 1 - row->age / row->life;
    row->intensity = 1.4f * left * left;
}

STOA_ROW_SYSTEM(spread_ripples, Ripple, (read, Ripple, radius), (read, Fleeting, age), (read, Fleeting, life),
                (update, Sprite, width), (update, Sprite, stroke), (update, Sprite, tint)) {
    float left = 1 - row->age / row->life;
    row->width = 2 * row->radius * (1 - 0.8f * left * left * left);
    row->stroke = 1 + 4 * left;
    row->tint = faded(row->tint, 0.9f * left);
}

STOA_ROW_SYSTEM(fade_numbers, Number, (read, Fleeting, age), (read, Fleeting, life), (update, Text, tint)) {
    row->tint = faded(row->tint, 3 * (1 - row->age / row->life));
}

STOA_BUNDLE(effects, .states = STOA_KINDS(Rations), .prefabs = STOA_LIST(Sparks, Ripple, Number),
            .systems = STOA_LIST(refill, dim_flares, spread_ripples, fade_numbers));
