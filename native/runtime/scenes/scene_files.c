// The commands through which the page defines scenes, templates and assets. Data comes in pieces, and the command that
// follows them takes it all. Shipped files come as input, since only that is read before the start.
#include "plans.h"

enum {
    LISTED_AT_ONCE = 8192
};

static void load_first_scenes(stoa_world *world) {
    const stoa_library *library = (stoa_library *)world->runtime->state.files;
    for (uint32_t i = 0; i < library->first_scenes.count; i++) {
        const stoa_scene *scene = library->first_scenes.items[i]->is.desc;
        if (scene != world->runtime->game->first_scene) stoa_load_scene(world, scene, NULL);
    }
}

static void free_library(stoa_world *world) {
    stoa_library *library = (stoa_library *)world->runtime->state.files;
    for (uint32_t i = 0; i < stoa_record_count(world, SCENE); i++) {
        const stoa_scene_record *scene = stoa_record_at(world, SCENE, i);
        stoa_release(world, scene->plan);
    }
    for (uint32_t i = 0; i < library->templates.count; i++) stoa_release(world, library->templates.items[i]);
    stoa_release(world, library->templates.items);
    stoa_release(world, library->first_scenes.items);
    stoa_release(world, library->shipped_pieces.items);
    stoa_release(world, library->loaded_pieces.items);
}

// The pieces of the running command's ring, or null.
static stoa_byte_vector *open_pieces(stoa_world *world) {
    world->runtime->call->edit = true;
    if (!world->runtime->state.files) world->runtime->state.files = stoa_keep(world, sizeof(stoa_library));
    if (!world->runtime->state.files) return NULL;
    *world->runtime->state.files =
        (stoa_file_hooks){stoa_plan_mount, stoa_plan_adjust_options, load_first_scenes, free_library};
    stoa_library *library = (stoa_library *)world->runtime->state.files;
    return world->runtime->call->command->input ? &library->shipped_pieces : &library->loaded_pieces;
}

static void drop_pieces(stoa_world *world, stoa_byte_vector *pieces) {
    stoa_release(world, pieces->items);
    *pieces = (stoa_byte_vector){0};
}

// After a piece that fails, the rest are dropped quietly, and the command that takes them fails.
static void add_piece(stoa_world *world, uint32_t at, uint32_t total, stoa_bytes piece) {
    stoa_byte_vector *pieces = open_pieces(world);
    if (!pieces) return;
    if (!at) drop_pieces(world, pieces);
    if (!at && !stoa_reserve(world, *pieces, total)) return;
    if (at != pieces->count || !piece.size || piece.size > pieces->capacity - at) return;
    memcpy(pieces->items + at, piece.data, piece.size);
    pieces->count += (uint32_t)piece.size;
}

static stoa_plan **template_slot(const stoa_world *world, const char *name) {
    const stoa_library *library = (stoa_library *)world->runtime->state.files;
    for (uint32_t i = 0; library && name && i < library->templates.count; i++) {
        if (strcmp(library->templates.items[i]->name, name) == 0) return &library->templates.items[i];
    }
    return NULL;
}

const stoa_plan *stoa_template_named(const stoa_world *world, const char *name) {
    stoa_plan **slot = template_slot(world, name);
    return slot ? *slot : NULL;
}

static void define_template(stoa_world *world, const char *name, stoa_bytes data) {
    stoa_library *library = (stoa_library *)world->runtime->state.files;
    stoa_plan *plan = stoa_reserve(world, library->templates, 1) ? stoa_plan_new(world, name, data, NULL) : NULL;
    if (!plan) return;
    if (plan->listed_count != 1 || !plan->nodes[0].listed) {
        stoa_raise(world, STOA_ERROR_BAD_MESSAGE, "The plan of the template %.80s must list just its root", name);
        stoa_release(world, plan);
        return;
    }
    stoa_plan **slot = template_slot(world, name);
    if (slot) stoa_release(world, *slot);
    *(slot ? slot : &library->templates.items[library->templates.count++]) = plan;
}

// Gives a scene a new plan, and the caller its old one.
static stoa_scene_record *define_scene(stoa_world *world, const char *name, stoa_bytes data, stoa_plan **old) {
    stoa_scene_record *scene = stoa_lookup_name(world, STOA_SORT_SCENE, name);
    stoa_plan *plan = stoa_plan_new(world, name, data, scene);
    if (plan && !scene) scene = stoa_declare_bare_scene(world, name);
    if (!plan || !scene) {
        stoa_release(world, plan);
        return NULL;
    }
    *old = scene->plan;
    scene->plan = plan;
    return scene;
}

static void ship_scene(stoa_world *world, const char *name, stoa_bytes data, bool first) {
    stoa_library *library = (stoa_library *)world->runtime->state.files;
    stoa_plan *old = NULL;
    stoa_scene_record *scene = define_scene(world, name, data, &old);
    stoa_release(world, old);
    if (!scene || !first || world->started || !stoa_reserve(world, library->first_scenes, 1)) return;
    library->first_scenes.items[library->first_scenes.count++] = scene;
    // This leaves its assets asked for, and so the start waits for them.
    stoa_modules_hold(world, scene->is.desc, true);
    stoa_modules_hold(world, scene->is.desc, false);
}

// The data is its type, its six numbers, its file, and a count of frames with their names.
static void define_asset(stoa_world *world, const char *name, stoa_bytes data) {
    stoa_asset *asset = stoa_keep(world, sizeof *asset);
    const char *kept = asset ? stoa_keep_text(world, data.data, data.size) : NULL;
    if (!kept) return;
    stoa_plan_reader in = {.plan = &(stoa_plan){.bytes = (const uint8_t *)kept, .size = (uint32_t)data.size}};
    asset->type = (stoa_asset_type)stoa_plan_number(&in, stoa_asset_type_model + 1);
    uint32_t *numbers[] = {&asset->width, &asset->height, &asset->columns,
                           &asset->rows,  &asset->margin, &asset->spacing};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = stoa_plan_number(&in, 1ull << 32);
    asset->file = stoa_plan_text(&in);
    uint32_t count = stoa_plan_number(&in, STOA_MAX_FRAMES + 1);
    const char **frames = stoa_keep(world, (count + 1) * sizeof *frames);
    for (uint32_t i = 0; frames && i < count; i++) frames[i] = stoa_plan_text(&in);
    asset->frames = count ? frames : NULL;
    asset->name = stoa_keep_text(world, name, strlen(name));
    if (in.fault) stoa_raise(world, STOA_ERROR_BAD_MESSAGE, "The asset %.80s %s", name, in.fault);
    stoa_bundle listing = {.assets = (const stoa_asset *const[]){asset, NULL}};
    if (!in.fault && frames && asset->name) stoa_runtime_declare(world, STOA_SORT_BUNDLE, &listing, false);
}

static bool take_pieces(stoa_world *world, const stoa_byte_vector *pieces, uint32_t total, stoa_bytes *data) {
    *data = (stoa_bytes){pieces->items, pieces->count};
    if (pieces->count != total) stoa_raise(world, STOA_ERROR_BAD_MESSAGE, "Some pieces of a scene file are missing");
    return pieces->count == total;
}

STOA_ENUM(stoa_definition, asset, template, scene, first_scene);

static void define_pieces(stoa_world *world, stoa_definition what, const char *name, uint32_t total) {
    stoa_byte_vector *pieces = open_pieces(world);
    stoa_bytes data;
    if (!pieces || !take_pieces(world, pieces, total, &data)) return;
    if (what == stoa_definition_asset) {
        define_asset(world, name, data);
    } else if (what == stoa_definition_template) {
        define_template(world, name, data);
    } else {
        ship_scene(world, name, data, what == stoa_definition_first_scene);
    }
    drop_pieces(world, pieces);
    stoa_modules_request(world);
}

STOA_COMMAND(stoaShipPiece, (u32, at), (u32, total), (bytes, piece), .input = true, .internal = true) {
    add_piece(world, args->at, args->total, args->piece);
}

STOA_COMMAND(stoaShipDefine, (stoa_definition, what), (string, name), (u32, total), .input = true, .internal = true) {
    define_pieces(world, args->what, args->name, args->total);
}

STOA_COMMAND(stoaScenePiece, (u32, at), (u32, total), (bytes, piece), .internal = true) {
    add_piece(world, args->at, args->total, args->piece);
}

STOA_COMMAND(stoaSceneDefine, (stoa_definition, what), (string, name), (u32, total), .internal = true) {
    define_pieces(world, args->what, args->name, args->total);
}

// It does not wait for assets, since a paused game would then have no entities to show.
static stoa_scene_id load_at_once(stoa_world *world, const stoa_scene_record *scene) {
    uint64_t random = world->random;
    stoa_modules_request(world);
    stoa_scene_id id = stoa_load_scene(world, scene->is.desc, NULL);
    stoa_load *load = stoa_load_of(world, id);
    if (load && load->waiting) stoa_load_mount(world, load);
    if (!world->runtime->call->error.code) return id;
    if (id) stoa_unload_scene(world, id);
    world->random = random;
    return 0;
}

STOA_COMMAND(stoaSceneLoad, (string, name), (u32, total), (u32, replace), .result = STOA_KIND(u32), .internal = true) {
    stoa_byte_vector *pieces = open_pieces(world);
    // So that nothing is left to fail once the scene is in.
    if (!pieces || !stoa_reserve(world, world->runtime->reply, sizeof(uint32_t))) return;
    stoa_exclude(world, world->runtime->reply.items);
    bool replaceable = !args->replace || (args->replace != STOA_WORLD_SCENE && stoa_scene_loaded(world, args->replace));
    if (!replaceable) stoa_stale_scene(world, args->replace);
    stoa_bytes data;
    stoa_plan *old = NULL;
    stoa_scene_record *scene = replaceable && take_pieces(world, pieces, args->total, &data)
                                   ? define_scene(world, args->name, data, &old)
                                   : NULL;
    drop_pieces(world, pieces);
    if (!scene) return;
    stoa_scene_id id = load_at_once(world, scene);
    stoa_release(world, id ? old : scene->plan);
    if (!id) scene->plan = old;
    stoa_reply(world, u32, id);
    // The load has succeeded, so a mistake in the old one's unmount hooks is the game's error and not this command's.
    stoa_call *call = world->runtime->call;
    world->runtime->call = NULL;
    if (id && args->replace) stoa_unload_scene(world, args->replace);
    stoa_settle(world);
    world->runtime->call = call;
}

STOA_COMMAND(stoaSceneUnload, (u32, scene), .internal = true) {
    world->runtime->call->edit = true;
    stoa_unload_scene(world, args->scene);
}

// `total` is -1 unless the scene is loaded, and has such entities.
STOA_STRUCT(stoa_listed_entities, (i32, total), (bytes, entities));

// Gives the entities that came from the load's file or, with `spawned`, from its mount hook.
STOA_COMMAND(stoaSceneEntities, (u32, scene), (u32, from), (bool, spawned, false),
             .result = STOA_KIND(stoa_listed_entities), .internal = true, .passive = true) {
    const stoa_load *load = stoa_load_of(world, args->scene);
    const stoa_entity *all = !load ? NULL : args->spawned ? load->spawned : load->listed;
    uint32_t count = !all ? 0 : args->spawned ? load->spawned_count : load->listed_count;
    stoa_listed_entities listed = {.total = all ? (int32_t)count : -1};
    if (args->from < count) {
        uint32_t left = count - args->from;
        listed.entities = (stoa_bytes){(const uint8_t *)(all + args->from),
                                       (left < LISTED_AT_ONCE ? left : LISTED_AT_ONCE) * sizeof(stoa_entity)};
    }
    stoa_reply_with(world, STOA_KIND(stoa_listed_entities), &listed);
}

static void start_scene_files(stoa_world *world) {
    world->runtime->state.note_spawns = stoa_note_scene_spawns;
    world->tracks_makers = true;
}

STOA_BUNDLE(stoa_scene_files,
            .commands = STOA_LIST(stoaShipPiece, stoaShipDefine, stoaScenePiece, stoaSceneDefine, stoaSceneLoad,
                                  stoaSceneUnload, stoaSceneEntities),
            .on_start = start_scene_files);

const stoa_scene *stoa_find_scene(stoa_world *world, const char *name) {
    const stoa_record *scene = stoa_lookup_name(world, STOA_SORT_SCENE, name);
    if (!scene) stoa_raise(world, STOA_ERROR_UNKNOWN_NAME, "There is no scene named %.80s", name ? name : "");
    return scene ? scene->desc : NULL;
}
