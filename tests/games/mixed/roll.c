// The system that game.ts leaves to C.
#include "stoa/stoa.h"

STOA_ENUM(Gear, low, high);
STOA_COMPONENT(Motion, (f32, x), (f32, speed), (Gear, gear));
STOA_EVENT(Lapped, (f32, by));

STOA_ROW_SYSTEM(roll, Motion, (update, Motion, x), (pending, Motion, speed), (read, Motion, gear)) {
    row->x += row->speed * it.dt * (row->gear == Gear_high ? 2.0f : 1.0f);
    if (row->x < 8) return;
    row->x = 0;
    stoa_send(world, entity, Lapped, .by = 3);
}

STOA_GAME(.systems = STOA_LIST(roll), .events = STOA_LIST(Lapped), .components = STOA_LIST(Motion));
