// Fills the channels that the page's HUD shows.
#include "arena.h"

// Rounded up, so that whatever is alive shows at least 1.
static uint32_t whole(float hp) {
    return (uint32_t)-stoa_floor(-stoa_max(hp, 0));
}

STOA_TASK(show_run, .phases = STOA_PRESENTATION) {
    const Run *run = stoa_state(world, Run);
    Vitals now = {.max_hp = 100, .xp = run->xp, .next_xp = xp_to_leave(run->level), .level = run->level};
    if (stoa_alive(world, run->player)) {
        now.hp = whole(stoa_get(world, run->player, Health.hp));
        now.max_hp = whole(stoa_get(world, run->player, Health.max_hp));
        now.dash = stoa_clamp(1 - stoa_get(world, run->player, Pilot.recharging) / DASH_RECHARGE, 0, 1);
    }
    stoa_show(world, vitals, now);
    stoa_show(world, tally,
              {.seconds = (uint32_t)run->seconds,
               .wave = run->wave,
               .kills = run->kills,
               .score = run->score,
               .enemies = stoa_count(world, Enemy)});
    stoa_write_channel(world, STOA_REF(ranks), run->ranks);
    stoa_write_channel(world, STOA_REF(cards), stoa_state(world, Offer)->hand);
}

STOA_TASK(show_boss, .phases = STOA_PRESENTATION) {
    stoa_entity champion = stoa_first(world, Champion);
    BossBar bar = {.name = ""};
    if (champion) {
        bar = (BossBar){stoa_get(world, champion, Champion.title), whole(stoa_get(world, champion, Health.hp)),
                        whole(stoa_get(world, champion, Health.max_hp))};
    }
    stoa_show(world, boss, bar);
}

STOA_BUNDLE(hud, .systems = STOA_LIST(show_run, show_boss), .channels = STOA_LIST(vitals, tally, ranks, cards, boss));
