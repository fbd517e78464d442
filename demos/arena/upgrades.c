// Each level deals three cards, and the one that is picked raises an upgrade's rank.
#include "arena.h"

static const struct {
    const char *title, *first, *further;
    uint8_t top_rank;
    uint32_t weight; // how often it is dealt
} DECK[] = {
    [Upgrade_shotgun] = {"Scattergun", "", "Two more pellets. Every second rank pierces deeper.", 7, 3},
    [Upgrade_missiles] = {"Seekers", "Homing missiles that burst on impact.", "Another missile, and wider bursts.", 6,
                          3},
    [Upgrade_turrets] = {"Satellites", "A turret circles you and fires by itself.", "Another turret.", 6, 3},
    [Upgrade_nova] = {"Nova", "A shockwave throws the crowd back.", "A wider, harder shockwave.", 6, 3},
    [Upgrade_power] = {"Power", "All damage rises by a quarter.", NULL, 6, 2},
    [Upgrade_haste] = {"Haste", "All weapons fire 15% faster.", NULL, 6, 2},
    [Upgrade_boots] = {"Thrusters", "Move 10% faster.", NULL, 4, 1},
    [Upgrade_magnet] = {"Magnet", "Draw gems from further away.", NULL, 4, 1},
    [Upgrade_heart] = {"Hull", "Gain 25 maximum health, and heal 50.", NULL, 5, 1},
    [Upgrade_mend] = {"Mend", "Heal 40.", NULL, 0, 0},
};

uint32_t xp_to_leave(uint32_t level) {
    return 6 + 6 * level + 7 * level * level / 4;
}

float rank_of(stoa_world *world, Upgrade upgrade) {
    return stoa_state(world, Run)->ranks[upgrade];
}

float empowered(stoa_world *world, float damage) {
    return damage * (1 + 0.25f * rank_of(world, Upgrade_power));
}

float hastened(stoa_world *world, float seconds) {
    return seconds / (1 + 0.15f * rank_of(world, Upgrade_haste));
}

void grant(stoa_world *world, Upgrade upgrade) {
    Run *run = stoa_state(world, Run);
    if (upgrade == Upgrade_mend) {
        heal(world, 40);
        return;
    }
    run->ranks[upgrade]++;
    if (upgrade == Upgrade_turrets) add_turret(world);
    if (upgrade == Upgrade_heart) {
        *stoa_update(world, run->player, Health.max_hp) += 25;
        heal(world, 50);
    }
}

// Takes an upgrade out of `weights` at random. When none is left, there is always Mend.
static Card draw_card(stoa_world *world, uint32_t weights[Upgrade_mend]) {
    uint32_t total = 0;
    for (int i = 0; i < Upgrade_mend; i++) total += weights[i];
    uint32_t roll = stoa_random_below(world, total);
    Upgrade drawn = 0;
    while (drawn < Upgrade_mend && roll >= weights[drawn]) roll -= weights[drawn++];

    Card card = {drawn, DECK[drawn].title, DECK[drawn].first, .top_rank = DECK[drawn].top_rank};
    if (drawn == Upgrade_mend) return card;
    weights[drawn] = 0;
    card.rank = stoa_state(world, Run)->ranks[drawn] + 1;
    if (card.rank > 1 && DECK[drawn].further) card.text = DECK[drawn].further;
    return card;
}

STOA_SYSTEM(level_up, Pilot) {
    Run *run = stoa_state(world, Run);
    if (run->exhibition || run->xp < xp_to_leave(run->level) || !stoa_alive(world, run->player)) return;
    run->xp -= xp_to_leave(run->level++);

    uint32_t weights[Upgrade_mend];
    for (int i = 0; i < Upgrade_mend; i++) weights[i] = run->ranks[i] < DECK[i].top_rank ? DECK[i].weight : 0;
    for (int i = 0; i < 3; i++) stoa_state(world, Offer)->hand[i] = draw_card(world, weights);

    // Clears some room for the moment when play goes on.
    blast(world, player_place(world), 130, 0, 520);
    send_ripple(world, player_place(world), CREAM, 150);
    play(world, Cue_level);
    open_menu(world, Mode_choosing);
}

STOA_BUNDLE(upgrades, .states = STOA_KINDS(Offer), .systems = STOA_LIST(level_up));
