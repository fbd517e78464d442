// Channels. Each is a resource, and so travels with the snapshots.
#include "runtime/runtime.h"

void stoa_write_channel(stoa_world *world, const stoa_channel *channel, const void *value) {
    if (!stoa_require_serial(world, "write a channel")) return;
    const stoa_record *record = stoa_require(world, STOA_SORT_CHANNEL, channel, channel ? channel->name : NULL);
    if (!record) return;
    const stoa_resource *resource = world->resources[stoa_role_channel].items[record->index];
    if (value && !stoa_value_check(world, record->name, resource->kind, value)) return;
    stoa_field_default(&(stoa_field){.kind = resource->kind, .initial = value}, resource->value);
    if (resource->strings) stoa_intern_value(world, resource->kind, resource->value);
}
