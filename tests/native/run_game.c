// Linked with a game: prints its state hash after some steps, as game.inspect.hash() would.
#include "stoa/host.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool parse(const char *text, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno;
}

int main(int count, char **arguments) {
    uint64_t seed = 0;
    uint64_t steps = 0;
    if (count != 3 || !parse(arguments[1], &seed) || !parse(arguments[2], &steps)) {
        (void)fprintf(stderr, "Usage: %s SEED STEPS\n", arguments[0]);
        return 2;
    }

    stoa_error error;
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .seed = seed, .paused = true}, &error);
    if (world) {
        stoa_world_start(world);
        for (uint64_t step = 0; step < steps; step++) stoa_step(world);
        printf("%016" PRIx64 "\n", stoa_hash(world));
        error = stoa_take_error(world);
        stoa_world_destroy(world);
    }
    if (error.code != STOA_OK) (void)fprintf(stderr, "%s: %s\n", stoa_code_name(error.code), error.message);
    return error.code != STOA_OK;
}
