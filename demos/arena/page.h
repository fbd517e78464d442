// All that the page's HUD sees of the game. It also sends the commands in menus.c.
#pragma once

#include "stoa/2d.h"

/// Every mode but `playing` has a menu, whose items are numbered from 0:
/// title (play, continue), choosing (three cards), paused (resume, restart) and over (play again, title).
STOA_ENUM(Mode, title, playing, choosing, paused, over);

STOA_ENUM(Upgrade, shotgun, missiles, turrets, nova, power, haste, boots, magnet, heart, mend);

/// `rank` is the one that the card would give, so 1 is new. Mend has no ranks, and shows 0.
STOA_STRUCT(Card, (Upgrade, upgrade), (string, title), (string, text), (u8, rank), (u8, top_rank));
STOA_ARRAY(Hand, Card, 3);
/// The rank held of each upgrade, in Upgrade's order.
STOA_ARRAY(Ranks, u8, Upgrade_mend);

/// `dash` recharges from 0 to 1.
STOA_STRUCT(Vitals, (u32, hp), (u32, max_hp), (u32, xp), (u32, next_xp), (u32, level), (f32, dash));
STOA_STRUCT(Tally, (u32, seconds), (u32, wave), (u32, kills), (u32, score), (u32, enemies));
/// While there is no boss, `max_hp` is zero.
STOA_STRUCT(BossBar, (string, name), (u32, hp), (u32, max_hp));

STOA_CHANNEL(mode, Mode);
STOA_CHANNEL(cursor, u8); ///< the menu item that keys and gamepads would choose
STOA_CHANNEL(cards, Hand);
STOA_CHANNEL(ranks, Ranks);
STOA_CHANNEL(vitals, Vitals);
STOA_CHANNEL(tally, Tally);
STOA_CHANNEL(boss, BossBar);

STOA_EVENT(WaveBegan, (u32, wave), (string, name), (bool, boss), .to_page = true);
STOA_EVENT(PlayerHurt, (u32, amount), .to_page = true);
STOA_EVENT(MutePressed, .to_page = true);
STOA_EVENT(ContinueChosen, .to_page = true);
STOA_EVENT(GameOver, (u32, score), (u32, seconds), (u32, wave), (u32, kills), (u32, level), .to_page = true);
