// The page draws the menus, but the game owns them, so that keys, gamepads and clicks all work the same cursor.
#include "arena.h"

// A menu that interrupts play is deaf at first, or a press that was meant for the fight would work it.
static const float DEAF_SECONDS = 0.4f;
static const uint8_t ITEMS[] = {[Mode_title] = 1, [Mode_choosing] = 3, [Mode_paused] = 2, [Mode_over] = 2};

STOA_STRUCT(Menu, (Mode, mode), (u8, cursor), (f32, deaf));
// The page keeps the last run in a slot, and says when there is one.
STOA_STRUCT(LastRun, (bool, kept));

STOA_ACTION(previous, .controls = {STOA_KEY_LEFT, STOA_KEY_UP, STOA_KEY_A, STOA_KEY_W, STOA_PAD_LEFT, STOA_PAD_UP,
                                   STOA_LEFT_STICK_LEFT, STOA_LEFT_STICK_UP});
STOA_ACTION(next, .controls = {STOA_KEY_RIGHT, STOA_KEY_DOWN, STOA_KEY_D, STOA_KEY_S, STOA_PAD_RIGHT, STOA_PAD_DOWN,
                               STOA_LEFT_STICK_RIGHT, STOA_LEFT_STICK_DOWN});
STOA_ACTION(confirm, .controls = {STOA_KEY_ENTER, STOA_PAD_SOUTH});
// Space is also the dash, so it works every menu but the cards.
STOA_ACTION(go_on, .controls = {STOA_KEY_SPACE});
STOA_ACTION(pause, .controls = {STOA_KEY_ESCAPE, STOA_KEY_P, STOA_PAD_START});
STOA_ACTION(mute, .controls = {STOA_KEY_M, STOA_PAD_SELECT}, .on_press = STOA_REF(MutePressed));
STOA_ACTION(card1, .controls = {STOA_KEY_1});
STOA_ACTION(card2, .controls = {STOA_KEY_2});
STOA_ACTION(card3, .controls = {STOA_KEY_3});

void open_menu(stoa_world *world, Mode opened) {
    bool interrupts = opened == Mode_choosing || opened == Mode_over;
    *stoa_state(world, Menu) = (Menu){.mode = opened, .deaf = interrupts ? DEAF_SECONDS : 0};
    pause_run(world, opened == Mode_choosing || opened == Mode_paused);
}

static int item_count(stoa_world *world) {
    Mode shown = stoa_state(world, Menu)->mode;
    return ITEMS[shown] + (shown == Mode_title && stoa_state(world, LastRun)->kept);
}

static void take(stoa_world *world, uint8_t item) {
    Mode from = stoa_state(world, Menu)->mode;
    if (from == Mode_title && item == 1) {
        stoa_emit(world, ContinueChosen);
        return;
    }
    bool resumes = from == Mode_choosing || (from == Mode_paused && item == 0);
    bool to_title = from == Mode_over && item == 1;
    if (from == Mode_choosing) grant(world, stoa_state(world, Offer)->hand[item].upgrade);
    if (!resumes) begin_run(world, to_title);
    open_menu(world, to_title ? Mode_title : Mode_playing);
    play(world, Cue_pick);
}

static void move_cursor(stoa_world *world, int item) {
    Menu *menu = stoa_state(world, Menu);
    if (item < 0 || item >= item_count(world) || item == menu->cursor) return;
    menu->cursor = (uint8_t)item;
    play(world, Cue_tick);
}

// A click can arrive just after its menu has closed, so these ignore an item that isn't there.
STOA_COMMAND(choose, (u8, item)) {
    if (args->item < item_count(world)) take(world, args->item);
}

STOA_COMMAND(point, (u8, item)) {
    move_cursor(world, args->item);
}

STOA_COMMAND(offerContinue, (bool, kept)) {
    Menu *menu = stoa_state(world, Menu);
    stoa_state(world, LastRun)->kept = args->kept;
    if (menu->mode == Mode_title) menu->cursor = args->kept;
}

STOA_COMMAND(pauseRun) {
    if (stoa_state(world, Menu)->mode == Mode_playing) open_menu(world, Mode_paused);
}

STOA_TASK(work_menu) {
    Menu *menu = stoa_state(world, Menu);
    if (stoa_input(world, pause).pressed && (menu->mode == Mode_playing || menu->mode == Mode_paused)) {
        open_menu(world, menu->mode == Mode_playing ? Mode_paused : Mode_playing);
    }
    menu->deaf = stoa_max(menu->deaf - it.dt, 0);
    if (menu->mode == Mode_playing || menu->deaf > 0) return;

    move_cursor(world, menu->cursor + stoa_input(world, next).pressed - stoa_input(world, previous).pressed);
    const bool numbers[] = {stoa_input(world, card1).pressed, stoa_input(world, card2).pressed,
                            stoa_input(world, card3).pressed};
    if (stoa_input(world, confirm).pressed || (stoa_input(world, go_on).pressed && menu->mode != Mode_choosing))
        take(world, menu->cursor);
    for (uint8_t card = 0; card < 3 && menu->mode == Mode_choosing; card++) {
        if (numbers[card]) take(world, card);
    }
}

STOA_TASK(show_menu, .phases = STOA_PRESENTATION) {
    stoa_show(world, mode, stoa_state(world, Menu)->mode);
    stoa_show(world, cursor, stoa_state(world, Menu)->cursor);
}

STOA_BUNDLE(menus, .states = STOA_KINDS(Menu, LastRun), .events = STOA_LIST(ContinueChosen),
            .systems = STOA_LIST(work_menu, show_menu),
            .actions = STOA_LIST(previous, next, confirm, go_on, pause, mute, card1, card2, card3),
            .commands = STOA_LIST(choose, point, pauseRun, offerContinue), .channels = STOA_LIST(mode, cursor));
