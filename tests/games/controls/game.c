// Shows the tests what each action did. Its channels hold the last step's state, or sums since the start.
#include "stoa/2d.h"

STOA_EVENT(Jumped, .to_page = true);
STOA_ACTION(move, STOA_STEERING, .on_screen = "Move");
STOA_ACTION(jump, .controls = {STOA_KEY_SPACE, STOA_PAD_SOUTH}, .on_press = STOA_REF(Jumped), .on_screen = "Jump");
STOA_ACTION(boost, .controls = {STOA_PAD_RIGHT_TRIGGER}, .pad = 2, .on_screen = "Boost");
STOA_ACTION(zoom, STOA_ZOOMING);
STOA_ACTION(aim, .pointer = true, .controls = {STOA_POINTER_PRIMARY});
STOA_ACTION(second, .pointer = true, .controls = {STOA_FINGER_2});

STOA_STRUCT(Seen, (f32, x), (f32, y), (u32, jumps), (bool, jumping), (f32, boost), (f32, zoom), (bool, aiming),
            (f32, aim_x), (f32, aim_y), (bool, second), (f32, second_x));
STOA_CHANNEL(seen, Seen);

STOA_TASK(watch) {
    Seen *now = stoa_state(world, Seen);
    *now = (Seen){.x = stoa_input(world, move).value.x,
                  .y = stoa_input(world, move).value.y,
                  .jumps = now->jumps + stoa_input(world, jump).presses,
                  .jumping = stoa_input(world, jump).held,
                  .boost = stoa_input(world, boost).strength,
                  .zoom = now->zoom + stoa_input(world, zoom).value.y,
                  .aiming = stoa_input(world, aim).held,
                  .aim_x = stoa_input(world, aim).value.x,
                  .aim_y = stoa_input(world, aim).value.y,
                  .second = stoa_input(world, second).held,
                  .second_x = stoa_input(world, second).value.x};
    stoa_write_channel(world, STOA_REF(seen), now);
}

static void paint_sky(stoa_world *world) {
    stoa_state(world, Stage)->background = 0x3a6ea5ff;
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .states = STOA_KINDS(Seen), .systems = STOA_LIST(watch),
          .actions = STOA_LIST(move, jump, boost, zoom, aim, second), .channels = STOA_LIST(seen),
          .on_start = paint_sky);
