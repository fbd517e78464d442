// What every host makes a world of: the runtime, with the modules that a game need not list.
#include "runtime/runtime.h"

STOA_EXTERN_BUNDLE(stoa_input);
STOA_EXTERN_BUNDLE(stoa_assets);

static const stoa_bundle built_in_modules = {.bundles = STOA_LIST(stoa_input, stoa_assets)};

stoa_world *stoa_world_create(const stoa_world_desc *desc, stoa_error *error) {
    stoa_error unwanted;
    return stoa_runtime_create(desc ? desc : &(stoa_world_desc){0}, &built_in_modules, error ? error : &unwanted);
}
