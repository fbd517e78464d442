#include "props.h"

STOA_SCENE_FILE(level, "playground.scene.json");
STOA_ACTION(start_again, .controls = {STOA_KEY_R, STOA_PAD_SELECT});
// A finger that was meant for a toy may land on this one.
STOA_ACTION(hold_to_reset, .on_screen = "Hold to reset");
STOA_STRUCT(Resetting, (u32, steps));

static void reload(stoa_world *world) {
    stoa_unload_scene(world, stoa_next_scene(world, STOA_WORLD_SCENE));
    stoa_load_scene(world, stoa_find_scene(world, "Playground"), NULL);
}

STOA_COMMAND(reset) {
    reload(world);
}

STOA_TASK(reset_on_request, .after = STOA_NAMES("stoa_simulate"), .state = STOA_KIND(Resetting)) {
    Resetting *held = it.state;
    held->steps = stoa_input(world, hold_to_reset).held ? held->steps + 1 : 0;
    if (stoa_input(world, start_again).pressed || held->steps == 45) reload(world);
}

STOA_CHANNEL(bodies, u32);
STOA_CHANNEL(touching, u32);

STOA_TASK(take_census, .phases = STOA_PRESENTATION) {
    stoa_physics_counts counts = stoa_count_physics(world);
    stoa_show(world, bodies, counts.bodies);
    stoa_show(world, touching, counts.touching);
}

static void set_up(stoa_world *world) {
    // A phone shows the design's width, and a desktop its height.
    Stage *stage = stoa_state(world, Stage);
    stage->design_width = 720;
    stage->design_height = 800;

    // Twice the Earth's gravity makes toys feel small and quick. The bridge needs the iterations to carry the car.
    Physics *physics = stoa_state(world, Physics);
    physics->gravity_y = -950;
    physics->velocity_iterations = 14;
    physics->position_iterations = 6;
}

STOA_GAME(.bundles = STOA_LIST(stoa_physics, figures, impacts, scenery, toys, machines, zones, driving, handling,
                               looking),
          .assets = STOA_LIST(level), .actions = STOA_LIST(start_again, hold_to_reset), .commands = STOA_LIST(reset),
          .channels = STOA_LIST(bodies, touching), .systems = STOA_LIST(reset_on_request, take_census),
          .on_start = set_up);
