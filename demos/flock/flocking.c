// A bird keeps pace with its neighbours, keeps near them but not too near, stays over the roost, and flees the hawk.
#include "neighbours.h"

enum {
    REACTION_STEPS = 4
};

static const float CRUISE = 15, FRIGHT = 26;
// Accelerations, for each unit of what they answer.
static const float ALIGNMENT = 4.5f, COHESION = 2.2f, SEPARATION = 6, HOMING = 0.06f;

// The wind's eddies stretch the flock into sheets, and fold them.
static stoa_vec3 eddies(stoa_vec3 at, float time) {
    return (stoa_vec3){3 * stoa_sin(0.021f * at.z + 0.027f * at.y + 0.23f * time),
                       3.6f * stoa_sin(0.026f * at.x - 0.31f * time) * stoa_cos(0.019f * at.z + 0.17f * time),
                       3 * stoa_sin(0.024f * at.x - 0.018f * at.y - 0.19f * time)};
}

static stoa_vec3 homing(stoa_vec3 at, stoa_vec3 middle, stoa_vec3 velocity) {
    stoa_vec3 home = {-at.x, 0, -at.z};
    stoa_vec3 pull = stoa_vec3_scale(stoa_vec3_normalize(home), HOMING * stoa_max(stoa_vec3_length(home) - 110, 0));
    pull = stoa_vec3_add_scaled(pull, stoa_vec3_sub(middle, at), 0.03f);
    pull.y += 0.02f * (105 - at.y) + 0.8f * stoa_max(LOWEST_FLIGHT + 22 - at.y, 0) - 0.18f * velocity.y;
    return pull;
}

STOA_SYSTEM(steer, Bird, (read, Transform3D, x), (read, Transform3D, y), (read, Transform3D, z), (read, Bird, vx),
            (read, Bird, vy), (read, Bird, vz), (update, Bird, ax), (update, Bird, ay), (update, Bird, az),
            .parallel = true) {
    const Cells grid = *stoa_state(world, Cells);
    const Middle middle = *stoa_state(world, Middle);
    stoa_entity hunter = stoa_first(world, Hawk);
    stoa_vec3 danger = hunter ? stoa_world_matrix(world, hunter).origin : (stoa_vec3){0, -1000, 0};
    for (uint32_t i = stoa_tick(world) % REACTION_STEPS; i < it.count; i += REACTION_STEPS) {
        stoa_vec3 at = {x[i], y[i], z[i]}, velocity = {vx[i], vy[i], vz[i]}, away = stoa_vec3_sub(at, danger);
        Neighbours near = neighbours_of(&grid, at);
        float share = 1 / stoa_max(near.weight, 1), fright = stoa_max(1 - stoa_vec3_length(away) / FRIGHT, 0);
        stoa_vec3 pull =
            stoa_vec3_add(homing(at, (stoa_vec3){middle.x, middle.y, middle.z}, velocity), eddies(at, (float)it.time));
        pull =
            stoa_vec3_add_scaled(pull, stoa_vec3_add_scaled(near.velocity, velocity, -near.weight), ALIGNMENT * share);
        pull = stoa_vec3_add_scaled(pull, near.offset, COHESION * share);
        pull = stoa_vec3_add_scaled(pull, near.crowding, -SEPARATION);
        pull = stoa_vec3_add_scaled(pull, stoa_vec3_normalize(away), 110 * fright);
        pull = stoa_vec3_add_scaled(pull, stoa_vec3_normalize(velocity), 1.5f * (CRUISE - stoa_vec3_length(velocity)));
        ax[i] = pull.x;
        ay[i] = pull.y;
        az[i] = pull.z;
    }
}

STOA_ROW_SYSTEM(fly, Bird, (update, Transform3D, x), (update, Transform3D, y), (update, Transform3D, z),
                (update, Bird, vx), (update, Bird, vy), (update, Bird, vz), (pending, Bird, ax), (pending, Bird, ay),
                (pending, Bird, az), .parallel = true) {
    row->x += (row->vx += row->ax * it.dt) * it.dt;
    row->y += (row->vy += row->ay * it.dt) * it.dt;
    row->z += (row->vz += row->az * it.dt) * it.dt;
}

// A bird leans into its turns. Its wings are a V, which beats as its height is scaled.
STOA_ROW_SYSTEM(lean, Bird, (update, Transform3D, qx), (update, Transform3D, qy), (update, Transform3D, qz),
                (update, Transform3D, qw), (update, Transform3D, scale_y), (pending, Bird, vx), (pending, Bird, vy),
                (pending, Bird, vz), (pending, Bird, ax), (pending, Bird, az), (read, Bird, beat), .parallel = true) {
    stoa_quat to = stoa_quat_look((stoa_vec3){row->vx, row->vy, row->vz}, (stoa_vec3){row->ax, 9, row->az});
    float way = to.x * row->qx + to.y * row->qy + to.z * row->qz + to.w * row->qw < 0 ? -0.2f : 0.2f;
    row->qx = 0.8f * row->qx + way * to.x;
    row->qy = 0.8f * row->qy + way * to.y;
    row->qz = 0.8f * row->qz + way * to.z;
    row->qw = 0.8f * row->qw + way * to.w;
    row->scale_y = 0.25f + stoa_sin(24 * (float)it.time + row->beat);
}

STOA_BUNDLE(flocking, .bundles = STOA_LIST(sorting), .systems = STOA_LIST(steer, fly, lean));
