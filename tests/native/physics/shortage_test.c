// Memory runs out at each point of a game that uses the layers and what a page asks for. memory/failures.c does the
// same for the rest of the kernel.
#include "runtime/runtime.h"
#include "stoa/physics.h"
#include "support/mail.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = 7,
    MOST_CALLS = 4096,
};

STOA_IMAGE(sheet, "sheet.png", .columns = 2);
STOA_ATLAS(props, "props.json");
STOA_SOUND(thud, "thud.wav");
STOA_CLIP(flicker, 0, 2, 60, STOA_ONCE);
STOA_EVENT(Essay, (string, text), .to_page = true);
STOA_ARRAY(Samples, f64, 200);
STOA_EVENT(Survey, (Samples, samples));
STOA_STRUCT(Terrain, (Samples, heights));
STOA_COMPONENT(Heat, (f32, level), (f32, echo));
STOA_PREFAB(Spark, .open = true);
STOA_PREFAB(Light, .has = STOA_LIST(Sprite), .values = STOA_VALUES((Sprite.blend, Blend_add)));
STOA_PREFAB(Sign, .has = STOA_LIST(Sprite, Text, Pickable, Spatial, Animator),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, sheet), (Text.text, "Stop")));
STOA_PREFAB(Crate, .open = true, .has = STOA_LIST(RigidBody, Collider));
STOA_PREFAB(Ground, .has = STOA_LIST(Collider), .values = STOA_VALUES((Collider.shape, ColliderShape_chain)));

static void fill_cellar(stoa_world *world, stoa_scene_id scene STOA_UNUSED_) {
    stoa_spawn(world, Crate);
}

STOA_SCENE(Cellar, .state = STOA_KIND(Terrain), .assets = STOA_LIST(thud), .on_mount = fill_cellar);

STOA_SYSTEM(warm, Heat, (update, Heat, level), .parallel = true) {
    level[0] += 1;
}

STOA_SYSTEM(mirror, Heat, .phases = STOA_LATE) {
    stoa_share_column(world, &it, STOA_COLUMN(Heat.echo), STOA_COLUMN(Heat.level), STOA_READ);
}

STOA_RELATION(Follows, (string, reason), .exclusive = true, .destroy_sources = true);

STOA_SYSTEM(track, Heat, (read, Heat, level), .query.none = STOA_LIST(Follows),
            .query.changes = STOA_LIST(stoa_added, stoa_changed, stoa_removed)) {
    if (it.change == STOA_REF(stoa_added) && it.count > 1 && stoa_alive(world, it.entities[0])) {
        stoa_add_pair(world, it.entities[1], STOA_REF(Follows), it.entities[0], STOA_VALUES((Follows.reason, "warm")));
    }
}

STOA_LISTENER(clatter, ContactStay) {
    stoa_play(world, thud, 1);
}

static void decorate(stoa_world *world) {
    for (int z = 0; z < 3; z++) {
        stoa_entity sign = stoa_spawn(world, Sign, .values = STOA_VALUES((Sprite.z, (float)-z)));
        stoa_animate(world, sign, flicker);
        stoa_spawn(world, Light, .parent = sign);
        stoa_set(world, sign, Text.text, stoa_format(world, "%300d", z));
    }
}

static void pile_up(stoa_world *world) {
    const char *line = stoa_points(world, (stoa_vec2[]){{-99, -15}, {0, -15}, {99, -15}}, 3);
    stoa_spawn(world, Ground, .values = STOA_VALUES((Collider.points, line)));
    stoa_entity crates[7], holder = stoa_spawn(world, Spark);
    stoa_spawn_many(world, 7, crates, Crate);
    stoa_attach(world, crates[0], holder);
    stoa_put(world, crates[1], Joint.other, crates[2]);
    stoa_apply_impulse(world, crates[3], (stoa_vec2){1, 0});
    stoa_load(world, Cellar);
}

// Each repeats itself, which is what the kernel has shortcuts for.
static void churn(stoa_world *world) {
    uint32_t seen = 0;
    STOA_EACH(world, spark, Spark) {
        if (++seen % 5 == 0) {
            stoa_destroy(world, spark);
        } else if (stoa_has(world, spark, Heat)) {
            stoa_remove(world, spark, Heat);
        } else if (stoa_add(world, spark, Heat) && seen == 3) {
            stoa_set(world, spark, Heat.level, 9);
        }
    }
    for (int i = 0; i < 10; i++) stoa_spawn(world, Spark);
}

static void write_essays(stoa_world *world) {
    static char essay[60000];
    memset(essay, 'a', sizeof essay - 1);
    for (int i = 0; i < 5; i++) stoa_emit(world, Essay, .text = essay);
    stoa_emit(world, Survey);
}

STOA_TASK(direct) {
    uint32_t tick = stoa_tick(world);
    // With no page free, each that is taken needs the allocator.
    stoa_pools_trim(world);
    stoa_grid_nearest(world, (stoa_vec2){0, 0}, 10, (stoa_grid_filter){0});
    stoa_pick_at(world, (stoa_vec2){0.5f, 0.5f});
    stoa_overlap_point(world, (stoa_vec2){0, 0}, (stoa_physics_filter){0}, NULL, 0);
    if (tick <= 4) churn(world);
    if (tick == 1) decorate(world);
    if (tick == 2) pile_up(world);
    for (uint32_t i = 0; tick >= 3 && tick <= 5 && i < 9; i++) {
        stoa_spawn(world, Crate, .values = STOA_VALUES((Transform.y, (float)(tick * 999 + i * 99))));
    }
    // Every shape is made again.
    if (tick == 6) stoa_state(world, Physics)->units_per_metre = 40;
    if (tick == 3) stoa_spawn_template(world, "Pair");
    if (tick == 4) stoa_destroy(world, stoa_first(world, Crate));
    if (tick == 5) stoa_add_many(world, STOA_ALL(Spark), STOA_REF(Heat), STOA_VALUES((Heat.level, 2)));
    if (tick == 5) write_essays(world);
    if (tick == STEPS) stoa_spawn_many(world, STOA_CHUNK_ROWS, NULL, Light);
}

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_physics, stoa_picking, stoa_scene_files),
                                 .assets = STOA_LIST(props, thud),
                                 .prefabs = STOA_LIST(Spark, Light, Sign, Crate, Ground),
                                 .systems = STOA_LIST(direct, mirror, track),
                                 .events = STOA_LIST(Essay, Survey),
                                 .listeners = STOA_LIST(clatter)};
static const stoa_bundle expansion = {.systems = STOA_LIST(warm), .scenes = STOA_LIST(Cellar)};

// `what` is a stoa_definition.
static void ship(stoa_world *world, uint8_t what, const char name[8], const uint8_t *bytes, uint32_t size) {
    struct piece {
        uint32_t at, total;
        size_t offset, size;
        uint8_t bytes[32];
    } piece = {0, size, offsetof(struct piece, bytes), size, {0}};
    struct definition {
        uint8_t what;
        size_t name;
        uint32_t total;
        alignas(8) char text[8];
    } definition = {what, offsetof(struct definition, text), size, ""};
    memcpy(piece.bytes, bytes, size);
    (void)snprintf(definition.text, sizeof definition.text, "%s", name);
    send_input(world, "stoaShipPiece", &piece, sizeof piece);
    send_input(world, "stoaShipDefine", &definition, sizeof definition);
    if (what != 3) return;
    struct load {
        size_t name;
        uint32_t total, replace;
        char text[8];
    } load = {offsetof(struct load, text), size, 0, "Attic"};
    send_command(world, "stoaScenePiece", &piece, sizeof piece);
    send_command(world, "stoaSceneLoad", &load, sizeof load);
}

static void ship_files(stoa_world *world) {
    uint8_t spark = (uint8_t)((stoa_record *)stoa_lookup(world, STOA_SORT_COMPONENT, STOA_REF(Spark)))->index;
    const uint8_t image[] = {stoa_asset_type_image, 0, 0, 0, 0, 0, 0, 1, 'a', 0, 0};
    // A spark named "s", and its child.
    const uint8_t plan[] = {1, 2, 0, 1, spark, 1, 's', 0, 1, 0, 0, 1, 1, spark, 0, 0, 0, 0, 0, 0};
    ship(world, 0, (char[8]){"extra"}, image, sizeof image);
    ship(world, 1, (char[8]){"Pair"}, plan, sizeof plan);
    ship(world, 3, (char[8]){"Hall"}, plan, sizeof plan);
}

static void answer_load(stoa_world *world, const stoa_message *load) {
    struct {
        uint16_t asset;
        uint32_t ticket;
        size_t name;
        stoa_frame frame;
        uint32_t played_once;
        uint16_t shows, milliseconds;
    } answer = {.asset = (uint16_t)load->topic, .ticket = load->serial};
    send_input(world, "stoaAssetFrame", &answer, sizeof answer);
    answer.played_once = answer.milliseconds = 1;
    send_input(world, "stoaAssetFrame", &answer, sizeof answer);
    send_input(world, "stoaAssetIn", &answer, sizeof answer);
}

typedef enum shortage {
    FOR_A_MOMENT, ///< the allocator fails until the world has given up once
    FOR_GOOD,
    AT_THE_LIMIT, ///< the allocator works, but the limit leaves no room for more rows or more physics
    SHORTAGES
} shortage;

typedef struct run {
    stoa_world *world;
    shortage sort;
    uint32_t first_failure, calls, live;
    size_t refused_size;
    uint64_t *callers; ///< if not null, gets a hash of each call's stack
    bool told_short, told_fatal;
} run;

static bool thorough;

// From execinfo.h, which the linter's wasm headers lack.
int backtrace(void **frames, int most);

static uint64_t hash_callers(void) {
    void *frames[8];
    uint64_t hash = 0;
    for (int i = backtrace(frames, 8); i-- > 0;) hash = hash * 31 + (uintptr_t)frames[i];
    return hash;
}

static void *allocate(void *user, size_t size) {
    run *now = user;
    stoa_world *world = now->world;
    uint32_t call = world ? now->calls++ : 0;
    if (now->callers && call < MOST_CALLS) now->callers[call] = hash_callers();
    if (world && call == now->first_failure) {
        now->refused_size = size;
        size_t promised = world->memory_bytes + size + world->budgeted_bytes - world->pooled_bytes;
        if (now->sort == AT_THE_LIMIT) world->memory_limit = promised + promised / 16;
    }
    if (now->refused_size && now->sort == FOR_GOOD) return NULL;
    if (world && now->refused_size == size && now->sort == FOR_A_MOMENT &&
        !(world->runtime && world->runtime->recent_error_count))
        return NULL;
    now->live++;
    return aligned_alloc(16, size);
}

static void release(void *user, void *memory) {
    ((run *)user)->live--;
    free(memory);
}

static void act_as_page(run *now) {
    for (mail next; read_mail(now->world, &next);) {
        if (next.head.type == stoa_message_type_load) answer_load(now->world, &next.head);
        if (next.head.type != stoa_message_type_error && next.head.type != stoa_message_type_failure) continue;
        const stoa_report *report = next.payload;
        // Other errors may follow from the first, since the game ignores it.
        if (!now->told_short) check_report(__FILE__, __LINE__, next, "OUT_OF_MEMORY", "");
        now->told_short = true;
        now->told_fatal |= report->fatal;
    }
}

static uint64_t play(run *now) {
    static uint8_t journal[1 << 11];
    stoa_world *world = stoa_world_create(
        &(stoa_world_desc){
            .game = &game, .loads_assets = true, .memory_limit = 64 << 20, .allocator = {allocate, release, now}},
        NULL);
    stoa_link *link = stoa_world_link(now->world = world);
    link->journal = (stoa_journal){.bytes = journal, .capacity = sizeof journal, .recording = true, .interval = 100};
    ship_files(world);
    const stoa_snapshot *held = NULL;
    for (uint32_t turn = 0, left = thorough ? STEPS : 2; left && stoa_tick(world) < STEPS && !stoa_halted(world);
         turn++) {
        CHECK(turn < STEPS + 4);
        if (stoa_tick(world) == 1) stoa_declare(world, &expansion);
        if (stoa_tick(world) == 2) SEND(world, "stoaKeepHistory", uint32_t, 1 << 20);
        if (stoa_tick(world) == 3) send_command(world, "stoaPauseWhen", (uint32_t[256]){1}, sizeof(uint32_t[256]));
        stoa_step(world);
        const char *fault = stoa_audit(world);
        if (fault) check_failed(__FILE__, __LINE__, fault);
        act_as_page(now);
        left -= now->told_short;
        held = stoa_snapshot_take(link, held);
        CHECK(stoa_halted(world) || !stoa_tick(world) || held->tick == stoa_tick(world));
    }
    CHECK_EQUAL(now->told_fatal, stoa_halted(world));
    bool failed = now->told_short || stoa_take_error(world).code == STOA_ERROR_OUT_OF_MEMORY;
    uint64_t hash = failed ? 0 : stoa_hash(world);
    stoa_world_destroy(world);
    CHECK_EQUAL(now->live, 0);
    return hash;
}

// Calls from the same callers take the same way out, so only the first of them is tried, except by `npm run stress`.
static void each_allocation_may_fail(void) {
    static uint64_t callers[MOST_CALLS];
    thorough = getenv("STOA_STRESS");
    run ample = {.first_failure = UINT32_MAX, .callers = callers};
    uint64_t expected = play(&ample);
    CHECK(expected && ample.calls < MOST_CALLS);

    uint32_t runs = 0, noticed = 0;
    for (uint32_t nth = 0; nth < ample.calls; nth++) {
        uint32_t first = 0;
        while (callers[first] != callers[nth]) first++;
        for (shortage sort = 0; sort < SHORTAGES; sort++) {
            if (!thorough && (first != nth || (sort != FOR_A_MOMENT && nth % 16 != sort))) continue;
            uint64_t hash = play(&(run){.sort = sort, .first_failure = nth});
            if (hash && hash != expected) fprintf(stderr, "shortage %d at allocation %u\n", sort, nth);
            CHECK(!hash || hash == expected);
            runs++;
            noticed += !hash;
        }
    }
    printf("%u allocations; %u games, of which %u ran short\n", ample.calls, runs, noticed);
    CHECK(noticed > runs * 3 / 4);
}

size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier)

// They don't collide, so only Box2D's list of candidates grows: to 1.1 million pairs, if it could.
static void a_crowd_in_one_spot_stays_within_the_limit(void) {
    const size_t limit = 12 << 20, before = __sanitizer_get_current_allocated_bytes();
    const stoa_bundle crowd = {.bundles = STOA_LIST(stoa_physics), .prefabs = STOA_LIST(Crate)};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &crowd, .memory_limit = limit}, NULL);
    stoa_edit_begin(world);
    CHECK_EQUAL(stoa_spawn_many(world, 1500, NULL, Crate, .values = STOA_VALUES((Collider.mask, 0))), 1500);
    stoa_edit_end(world);
    stoa_step(world);
    CHECK_ERROR(world, OUT_OF_MEMORY, "stoa_simulate");
    CHECK(!stoa_halted(world) && stoa_count_physics(world).shapes == 1500);
    CHECK(__sanitizer_get_current_allocated_bytes() - before <= world->memory_bytes);
    close_world(world);
}

RUN_TESTS(each_allocation_may_fail, a_crowd_in_one_spot_stays_within_the_limit);
