// Batch calls on a list, which must do what the single calls would. The components that they change have no hooks.
#include "core/core.h"
#include "model.h"

typedef enum action {
    DESTROY,
    ADD,
    REMOVE,
    SET,
    ACTIONS
} action;

static void act_on(thing *it, action chosen, uint32_t column, int64_t value) {
    bool gains = chosen == ADD && !has_column(it, column);
    if (gains) begin_gain(it, BIT(part_of[column]));
    if (chosen == ADD || chosen == SET) model_write(it, column, value);
    if (chosen == REMOVE) it->shape &= ~BIT(part_of[column]);
    model.mount_depth -= gains;
    it->destroyed |= chosen == DESTROY;
    if (chosen == DESTROY) clean_up_pairs();
}

void change_in_batch(void) {
    static stoa_entity list[MOST_SLOTS];
    static raw raws[MOST_SLOTS];
    action chosen = (action)below(ACTIONS);
    // Body can't be taken from a Spirit.
    uint32_t column = chosen == REMOVE ? ON + below(TOKEN - ON) : below(TOKEN);
    uint32_t prefab = one_in(2) ? GOLEM : NO_PREFAB, spared = one_in(2) ? 0 : below(100), count = 0, done = 0;
    if (model.held & BIT(column)) return;
    for (uint32_t i = 0; i < model.count; i++) {
        thing *it = nth_thing(i);
        if (it->prefab != prefab || below(100) < spared || (chosen == SET && !has_column(it, column))) continue;
        int64_t value = random_value(column);
        encode(column, value, &raws[count]);
        list[count++] = it->handle;
        if (!is_alive(it)) continue;
        act_on(it, chosen, column, value);
        done++;
    }
    stoa_world *world = model.world;
    // The reads of earlier operations could make these writes look like lost updates.
    world->recent_get_count = 0;
    const stoa_value values[2] = {{columns[column], raws, sizeof *raws}};
    const stoa_component *part = parts[part_of[column]];
    stoa_entity_set set = stoa_listed(list, count);
    CHECK_EQUAL(chosen == DESTROY  ? stoa_destroy_many(world, set)
                : chosen == ADD    ? stoa_add_many(world, set, part, values)
                : chosen == REMOVE ? stoa_remove_many(world, set, part)
                                   : stoa_set_many(world, set, values),
                done);
}
