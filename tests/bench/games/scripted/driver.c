// The steps of game.ts are driven as those of the games in C are.
#include "../driver.h"

STOA_GAME(.id = "scripted");
