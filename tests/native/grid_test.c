#include "stoa/2d.h"
#include "support/editing.h"

#include <math.h>

STOA_PREFAB(Body, .has = STOA_LIST(Spatial));
STOA_SCENE(Elsewhere, .prefabs = STOA_LIST(Body));

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_2d), .scenes = STOA_LIST(Elsewhere)};

enum {
    COUNT = 600
};

static const uint32_t RARE = 1u << 31;

typedef struct body {
    stoa_entity entity;
    double x, y, radius;
    uint32_t layers;
    stoa_scene_id scene;
} body;

// Whole numbers, so that the naive tests are exact, and many bodies only just touch.
static float whole(stoa_world *world, int low, int high) {
    return (float)(low + (int)stoa_random_below(world, (uint32_t)(high - low + 1)));
}

static void scatter(stoa_world *world, body *bodies, stoa_scene_id other) {
    for (int i = 0; i < COUNT; i++) {
        float far = i % 40 ? 0 : whole(world, -3, 3) * 1024;
        body *b = &bodies[i];
        b->x = whole(world, -300, 300) + far;
        b->y = whole(world, -200, 200);
        b->radius = i % 97 ? whole(world, 0, 14) : whole(world, 70, 200);
        b->layers = (1 + stoa_random_below(world, 3)) | (i % 3 ? 0 : 4u) | (i % 7 ? 0 : RARE);
        b->scene = i % 5 ? STOA_WORLD_SCENE : other;
        if (!b->entity) b->entity = stoa_spawn(world, Body, .scene = b->scene);
        stoa_set(world, b->entity, Transform.x, (float)b->x);
        stoa_set(world, b->entity, Transform.y, (float)b->y);
        stoa_set(world, b->entity, Spatial.radius, (float)b->radius);
        stoa_set(world, b->entity, Spatial.layers, b->layers);
    }
    take_steps(world, 1);
}

static bool passes(const body *b, stoa_grid_filter filter) {
    return (!filter.layers || b->layers & filter.layers) && (!filter.scene || b->scene == filter.scene) &&
           b->entity != filter.except;
}

static double squared_gap(const body *b, stoa_vec2 low, stoa_vec2 high) {
    double dx = b->x - fmin(fmax(b->x, low.x), high.x), dy = b->y - fmin(fmax(b->y, low.y), high.y);
    return dx * dx + dy * dy;
}

static void check_hits(const body *bodies, const stoa_grid_hit *hits, uint32_t count, stoa_vec2 low, stoa_vec2 high,
                       double radius, stoa_grid_filter filter) {
    uint32_t expected = 0;
    for (const body *b = bodies; b < bodies + COUNT; b++) {
        if (!passes(b, filter) || squared_gap(b, low, high) > (radius + b->radius) * (radius + b->radius)) continue;
        uint32_t listed = 0;
        for (uint32_t i = 0; i < count; i++) listed += hits[i].entity == b->entity && hits[i].x == b->x;
        CHECK_EQUAL(listed, 1);
        expected++;
    }
    CHECK_EQUAL(count, expected);
}

static stoa_entity naive_nearest(const body *bodies, stoa_vec2 point, double reach, stoa_grid_filter filter) {
    stoa_entity best = 0;
    double least = reach * reach;
    for (const body *b = bodies; b < bodies + COUNT; b++) {
        double gap = squared_gap(b, point, point);
        if (!passes(b, filter) || gap > least || (best && gap == least && b->entity > best)) continue;
        best = b->entity;
        least = gap;
    }
    return best;
}

static void check_queries(stoa_world *world, const body *bodies, stoa_scene_id other) {
    stoa_grid_hit hits[COUNT];
    for (int i = 0; i < 60; i++) {
        stoa_vec2 low = {whole(world, -700, 700), whole(world, -300, 300)};
        stoa_vec2 high = {low.x + whole(world, 0, i % 10 ? 150 : 3000), low.y + whole(world, 0, 150)};
        float radius = whole(world, 0, i % 10 ? 90 : 2000), reach = i % 3 ? radius : INFINITY;
        stoa_grid_filter filter = {stoa_random_below(world, 3), i % 4 ? 0 : other, bodies[i].entity};
        if (i % 7 == 3) filter.layers = i % 2 ? RARE : RARE | 4 | 8;
        check_hits(bodies, hits, stoa_grid_circle(world, low, radius, filter, hits, COUNT), low, low, radius, filter);
        check_hits(bodies, hits, stoa_grid_box(world, low, high, filter, hits, COUNT), low, high, 0, filter);
        CHECK_EQUAL(stoa_grid_nearest(world, low, reach, filter).entity, naive_nearest(bodies, low, reach, filter));
    }
}

typedef struct pair_tally {
    uint64_t count, sum;
} pair_tally;

static void add_pair(pair_tally *tally, stoa_entity a, stoa_entity b) {
    tally->count++;
    tally->sum += a * a * b * b + a + b;
}

static void tally_pair(stoa_world *world, const stoa_grid_hit *a, const stoa_grid_hit *b, void *state) {
    CHECK(stoa_scene_of(world, a->entity) == stoa_scene_of(world, b->entity));
    add_pair(state, a->entity, b->entity);
}

static void check_pairs(stoa_world *world, const body *bodies, stoa_grid_filter first, stoa_grid_filter second) {
    pair_tally found = {0}, expected = {0};
    stoa_grid_pairs(world, first, second, tally_pair, &found);
    for (const body *a = bodies; a < bodies + COUNT; a++) {
        for (const body *b = bodies; b < a; b++) {
            bool wanted = (passes(a, first) && passes(b, second)) || (passes(b, first) && passes(a, second));
            bool touch = hypot(a->x - b->x, a->y - b->y) <= a->radius + b->radius;
            if (wanted && touch && a->scene == b->scene) add_pair(&expected, a->entity, b->entity);
        }
    }
    CHECK(expected.count > 100);
    CHECK_EQUAL(found.count, expected.count);
    CHECK(found.sum == expected.sum);
}

static void queries_match_the_naive_versions_at_any_cell_size(void) {
    static const float sizes[] = {64, 5, 16, 1000};
    stoa_world *world = open_edit(&game);
    stoa_scene_id other = stoa_load(world, Elsewhere);
    body bodies[COUNT] = {0};
    for (int round = 0; round < 4; round++) {
        stoa_state(world, Grid)->cell_size = sizes[round];
        scatter(world, bodies, other);
        check_queries(world, bodies, other);
        check_pairs(world, bodies, (stoa_grid_filter){0}, (stoa_grid_filter){0});
        check_pairs(world, bodies, (stoa_grid_filter){.layers = 1}, (stoa_grid_filter){.layers = 2});
        check_pairs(world, bodies, (stoa_grid_filter){0}, (stoa_grid_filter){.layers = RARE});
    }
    close_edit(world);
}

static void hash_pair(stoa_world *world STOA_UNUSED_, const stoa_grid_hit *a, const stoa_grid_hit *b, void *state) {
    uint32_t *hash = state;
    *hash = (*hash * 31 + (uint32_t)a->entity) * 31 + (uint32_t)b->entity;
}

static void pairs_come_in_the_order_that_recordings_rest_on(void) {
    stoa_world *world = open_edit(&game);
    body bodies[COUNT] = {0};
    stoa_state(world, Grid)->cell_size = 16;
    scatter(world, bodies, stoa_load(world, Elsewhere));
    uint32_t hash = 0;
    stoa_grid_pairs(world, (stoa_grid_filter){0}, (stoa_grid_filter){0}, hash_pair, &hash);
    stoa_grid_pairs(world, (stoa_grid_filter){.layers = 1}, (stoa_grid_filter){.layers = 2}, hash_pair, &hash);
    CHECK_EQUAL(hash, 1665758878);
    close_edit(world);
}

static void destroy_first(stoa_world *world, const stoa_grid_hit *a, const stoa_grid_hit *b, void *count) {
    CHECK(stoa_alive(world, a->entity) && stoa_alive(world, b->entity));
    stoa_destroy(world, a->entity);
    ++*(int *)count;
}

static void the_new_are_met_after_a_settle_and_the_dead_never(void) {
    stoa_world *world = open_edit(&game);
    stoa_grid_filter all = {0};
    stoa_vec2 there = {500, 0};
    stoa_spawn_many(world, 4, NULL, Body, .values = STOA_VALUES((Transform.x, 500), (Spatial.radius, 1)));
    stoa_spawn(world, Body, .values = STOA_VALUES((Transform.x, NAN)));
    CHECK_EQUAL(stoa_grid_circle(world, there, 1, all, NULL, 0), 0);
    settle(world);
    stoa_grid_hit hits[3] = {0};
    CHECK_EQUAL(stoa_grid_circle(world, there, INFINITY, all, hits, 2), 4);
    CHECK(hits[1].entity && !hits[2].entity);

    int pairs = 0;
    stoa_grid_pairs(world, all, all, destroy_first, &pairs);
    CHECK_EQUAL(pairs, 3);
    CHECK_EQUAL(stoa_grid_circle(world, there, 1, all, NULL, 0), 1);

    CHECK_EQUAL(stoa_grid_circle(world, (stoa_vec2){NAN, 0}, 1, all, NULL, 0), 0);
    CHECK_ERROR(world, BAD_ARGUMENT, "finite");
    CHECK_EQUAL(stoa_grid_nearest(world, there, -1, all).entity, 0);
    CHECK_ERROR(world, BAD_ARGUMENT, "radius");
    close_edit(world);
}

// After some steps at rest, in which the grid is kept.
static uint32_t count_near(stoa_world *world, float x, uint32_t layers) {
    uint32_t count = 0;
    for (int i = 0; i < 3; i++) {
        take_steps(world, 1);
        count = stoa_grid_circle(world, (stoa_vec2){x, 0}, 1, (stoa_grid_filter){.layers = layers}, NULL, 0);
    }
    return count;
}

static void a_grid_at_rest_notices_each_sort_of_change(void) {
    stoa_world *world = open_edit(&game);
    stoa_scene_id other = stoa_load(world, Elsewhere);
    stoa_entity parent = stoa_spawn(world, Body), child = stoa_spawn(world, Body, .parent = parent);
    stoa_spawn(world, Body, .scene = other);
    CHECK_EQUAL(count_near(world, 0, 0), 3);
    stoa_set(world, parent, Transform.x, 100);
    CHECK_EQUAL(count_near(world, 100, 0), 2);
    stoa_set(world, child, Spatial.radius, 200);
    CHECK_EQUAL(count_near(world, 0, 0), 2);
    stoa_set(world, child, Spatial.layers, 2);
    CHECK_EQUAL(count_near(world, 0, 1), 1);
    stoa_unload_scene(world, other);
    CHECK_EQUAL(count_near(world, 0, 1), 0);
    stoa_entity fresh = stoa_spawn(world, Body);
    for (int x = 500; x <= 700; x += 100) {
        stoa_set(world, fresh, Transform.x, x);
        settle(world);
        CHECK_EQUAL(stoa_grid_circle(world, (stoa_vec2){(float)x, 0}, 1, (stoa_grid_filter){0}, NULL, 0), 1);
    }
    close_edit(world);
}

RUN_TESTS(pairs_come_in_the_order_that_recordings_rest_on, a_grid_at_rest_notices_each_sort_of_change,
          queries_match_the_naive_versions_at_any_cell_size, the_new_are_met_after_a_settle_and_the_dead_never);
