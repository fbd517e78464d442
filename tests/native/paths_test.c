#include "support/tile_map.h"

#include <math.h>
#include <stdlib.h>

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_tiles)};

enum {
    SIDE = 14,
    CELLS = SIDE * SIDE,
    FAR = 1000000
};

typedef struct board {
    stoa_world *world;
    stoa_entity layer;
    bool diagonal;
} board;

static stoa_cell cell_at(int index) {
    return (stoa_cell){index % SIDE - 3, index / SIDE - 5};
}

static int cost_at(const board *on, stoa_cell cell) {
    uint32_t tile = stoa_tile(on->world, on->layer, cell.column, cell.row);
    return tile == WALL ? 0 : tile == SWAMP ? 5 : 1;
}

// From where the cells' middles are, and not from their numbers. Zero if it is no step.
static int step_cost(const board *on, stoa_cell from, stoa_cell to) {
    stoa_vec2 a = stoa_cell_centre(on->world, on->layer, from), b = stoa_cell_centre(on->world, on->layer, to);
    const double length = hypotf(a.x - b.x, a.y - b.y);
    const Orientation orientation = stoa_get(on->world, on->layer, TileLayer.orientation);
    if (length > 0 && length < (orientation == Orientation_staggered ? 12 : 16.1)) return 5 * cost_at(on, to);
    const bool clear = cost_at(on, (stoa_cell){from.column, to.row}) && cost_at(on, (stoa_cell){to.column, from.row});
    return on->diagonal && orientation == Orientation_orthogonal && length > 0 && length < 23 && clear
               ? 7 * cost_at(on, to)
               : 0;
}

// By Bellman and Ford.
static void cheapest_to(const board *on, int goal, int *least) {
    static int steps[CELLS][CELLS];
    for (int i = 0; i < CELLS; i++) {
        least[i] = i == goal && cost_at(on, cell_at(i)) ? 0 : FAR;
        for (int k = 0; k < CELLS; k++)
            steps[i][k] = abs(i - k) <= SIDE + 1 && cost_at(on, cell_at(i)) ? step_cost(on, cell_at(i), cell_at(k)) : 0;
    }
    for (bool better = true; better;) {
        better = false;
        for (int i = 0; i < CELLS * CELLS; i++) {
            const int from = i / CELLS, to = i % CELLS;
            if (!steps[from][to] || least[to] + steps[from][to] >= least[from]) continue;
            least[from] = least[to] + steps[from][to];
            better = true;
        }
    }
}

static int cost_of_flow(const board *on, stoa_cell from, stoa_cell to) {
    const stoa_vec2 goal = stoa_cell_centre(on->world, on->layer, to);
    for (int total = 0; total < FAR;) {
        if (from.column == to.column && from.row == to.row) return total;
        stoa_vec2 at = stoa_cell_centre(on->world, on->layer, from), way;
        stoa_follow_flow(on->world, on->layer, goal, (stoa_path_options){.diagonal = on->diagonal}, 1, &at.x, &at.y,
                         &way.x, &way.y);
        if (!way.x && !way.y) break;
        stoa_cell next = stoa_cell_at(on->world, on->layer, (stoa_vec2){at.x + 13 * way.x, at.y + 13 * way.y});
        CHECK(step_cost(on, from, next));
        total += step_cost(on, from, next);
        from = next;
    }
    return FAR;
}

static void paths_and_flows_are_the_cheapest_in_each_orientation(void) {
    stoa_world *world = open_edit(&game);
    board on = {world, MAP(""), false};
    stoa_set(world, on.layer, TileLayer.area, (CellArea){-3, -5, SIDE, SIDE});
    stoa_set(world, on.layer, TileLayer.hex_side, 8);
    for (int round = 0; round < 24; round++) {
        const Orientation kinds[] = {Orientation_orthogonal, Orientation_staggered, Orientation_hexagonal};
        stoa_set(world, on.layer, TileLayer.orientation, kinds[round % 3]);
        stoa_set(world, on.layer, TileLayer.stagger_columns, round & 2);
        stoa_set(world, on.layer, TileLayer.stagger_even, round & 4);
        on.diagonal = round & 1;
        for (int i = 0; i < CELLS; i++)
            stoa_set_tile(world, on.layer, cell_at(i).column, cell_at(i).row,
                          tile_of("##~~     "[stoa_random_below(world, 9)]));
        settle(world);
        int least[CELLS], goal = (int)stoa_random_below(world, CELLS);
        cheapest_to(&on, goal, least);
        for (int start = 0; start < CELLS; start++) {
            stoa_cell path[CELLS];
            uint32_t count =
                stoa_tile_path(world, on.layer, cell_at(start), cell_at(goal),
                               (stoa_path_options){.diagonal = on.diagonal, .landmarks = start % 2}, path, CELLS);
            int total = count ? 0 : FAR;
            for (uint32_t i = 1; i < count; i++)
                total += step_cost(&on, path[i - 1], path[i]) ? step_cost(&on, path[i - 1], path[i]) : FAR;
            CHECK_EQUAL(total, least[start]);
            if (start != goal && cost_at(&on, cell_at(start)))
                CHECK_EQUAL(cost_of_flow(&on, cell_at(start), cell_at(goal)), least[start]);
        }
    }
    close_edit(world);
}

static void a_smooth_path_keeps_its_corners_and_out_of_the_swamp(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("#########", "#   ~~  #", "#   ~~  #", "#       #", "#########");
    stoa_cell path[9];
    const stoa_path_options smooth = {.diagonal = true, .smooth = true};
    CHECK_EQUAL(stoa_tile_path(world, layer, (stoa_cell){1, 1}, (stoa_cell){3, 2}, smooth, path, 9), 2);
    const uint32_t count = stoa_tile_path(world, layer, (stoa_cell){1, 1}, (stoa_cell){7, 1}, smooth, path, 9);
    CHECK(count == 4 && path[1].row == 3 && path[2].row == 3 && path[3].column == 7);
    close_edit(world);
}

static void a_layer_with_no_area_has_a_way_round_and_a_limit(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("#", "#", "#");
    const stoa_path_options plain = {0};
    CHECK_EQUAL(stoa_tile_path(world, layer, (stoa_cell){-1, 1}, (stoa_cell){1, 1}, plain, NULL, 0), 7);
    CHECK_EQUAL(
        stoa_tile_path(world, layer, (stoa_cell){-1, 1}, (stoa_cell){1, 1}, (stoa_path_options){.layers = 2}, NULL, 0),
        3);
    stoa_set_tile(world, layer, 0, 1, LEDGE);
    CHECK_EQUAL(stoa_tile_path(world, layer, (stoa_cell){-1, 1}, (stoa_cell){50, 1}, plain, NULL, 0), 52);
    CHECK_EQUAL(stoa_tile_path(world, layer, (stoa_cell){0, 0}, (stoa_cell){1, 1}, plain, NULL, 0), 0);
    CHECK_EQUAL(stoa_tile_path(world, layer, (stoa_cell){1, 1}, (stoa_cell){5000, 5000}, plain, NULL, 0), 0);
    CHECK_ERROR(world, LIMIT, "STOA_MAX_SEARCH_CELLS");
    close_edit(world);
}

static stoa_vec2 flow_at(stoa_world *world, stoa_entity layer, stoa_vec2 at, stoa_cell goal) {
    stoa_vec2 way;
    stoa_follow_flow(world, layer, stoa_cell_centre(world, layer, goal), (stoa_path_options){0}, 1, &at.x, &at.y,
                     &way.x, &way.y);
    return way;
}

static void a_flow_leads_out_of_a_blocked_cell_by_the_nearest_side_that_has_a_way(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("#######", "#     #", "# # ###", "##### #", "#######");
    const stoa_cell goal = {5, 1};
    stoa_vec2 middle = stoa_cell_centre(world, layer, (stoa_cell){2, 2});
    CHECK(flow_at(world, layer, (stoa_vec2){middle.x - 3, middle.y}, goal).x == -1);
    CHECK(flow_at(world, layer, (stoa_vec2){middle.x + 3, middle.y}, goal).x == 1);
    // The cell below this one is open, but shut in.
    middle = stoa_cell_centre(world, layer, (stoa_cell){5, 2});
    CHECK(flow_at(world, layer, (stoa_vec2){middle.x, middle.y - 6}, goal).y == 1);
    stoa_vec2 none = flow_at(world, layer, stoa_cell_centre(world, layer, (stoa_cell){2, 4}), goal);
    CHECK(none.x == 0 && none.y == 0);
    close_edit(world);
}

static void flows_stay_right_among_many_goals_and_changes_of_tiles(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity layer = MAP("");
    stoa_set(world, layer, TileLayer.area, (CellArea){0, 0, 81, 1});
    const uint32_t tiles[] = {0, LADDER, WALL, LEDGE};
    for (int round = 0; round < 4; round++) {
        stoa_set_tile(world, layer, 50, 0, tiles[round]);
        take_steps(world, 1);
        for (int32_t goal = 0; goal <= 80; goal += 2) {
            float expected = goal < 41 ? -1 : tiles[round] == WALL && goal >= 50 ? 0 : 1;
            stoa_vec2 at = stoa_cell_centre(world, layer, (stoa_cell){41, 0});
            CHECK(flow_at(world, layer, at, (stoa_cell){goal, 0}).x == expected);
        }
    }
    close_edit(world);
}

RUN_TESTS(paths_and_flows_are_the_cheapest_in_each_orientation, a_smooth_path_keeps_its_corners_and_out_of_the_swamp,
          a_layer_with_no_area_has_a_way_round_and_a_limit,
          a_flow_leads_out_of_a_blocked_cell_by_the_nearest_side_that_has_a_way,
          flows_stay_right_among_many_goals_and_changes_of_tiles);
