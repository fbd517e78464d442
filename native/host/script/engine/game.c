// The game of the modules that the package ships, to which a script adds all the rest.
#include "stoa/world.h"

const stoa_bundle stoa_game = {0};
