// Turns a chunk's models into instances.
#pragma once

#include "space.h"

/// Writes each row of a chunk to its place in `instances`, unless that is STOA_NOT_DRAWN.
void stoa_pack_models(stoa_world *world, const stoa_chunk *it, const uint32_t *places, stoa_instance_3d *instances);
