# What the wasm build and the native build share: the engine's sources and the dialect of C.
include_guard(GLOBAL)

option(STOA_WARNINGS_ARE_ERRORS "Fail the build on a compiler warning" OFF)

set(STOA_NATIVE_DIR "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB_RECURSE STOA_CORE_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/core/*.c")
# The part of it that declares and describes, which no step waits for.
set(STOA_SCHEMA_SOURCES base/errors.c base/json.c reflect/kinds.c storage/components.c schedule/bundles.c
    schedule/order.c snapshot/describe.c)
list(TRANSFORM STOA_SCHEMA_SOURCES PREPEND "${STOA_NATIVE_DIR}/core/")
# What every world has besides.
file(GLOB_RECURSE STOA_RUNTIME_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/runtime/*.c"
    "${STOA_NATIVE_DIR}/modules/input/*.c" "${STOA_NATIVE_DIR}/modules/assets/*.c")
list(APPEND STOA_RUNTIME_SOURCES "${STOA_NATIVE_DIR}/host/world.c")
file(GLOB STOA_2D_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/modules/2d/*.c" "${STOA_NATIVE_DIR}/modules/audio/*.c")
file(GLOB STOA_RENDER_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/modules/render/*.c")
file(GLOB STOA_TILES_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/modules/tiles/*.c")
file(GLOB STOA_3D_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/modules/3d/*.c")
file(GLOB STOA_SIM_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/host/sim/*.c")
set(STOA_ENGINE_SOURCES ${STOA_CORE_SOURCES} ${STOA_RUNTIME_SOURCES} ${STOA_2D_SOURCES})

# Compiles the target's sources as a few units. That is several times faster, and hot paths are inlined across files.
function(_stoa_compile_in_units target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(unit CORE SCHEMA RUNTIME 2D RENDER TILES 3D PHYSICS SIM)
        set_source_files_properties(${STOA_${unit}_SOURCES} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

function(_stoa_use_dialect target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    # A fused multiply-add rounds differently, and the state hash must be the same everywhere.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic)
    if(STOA_WARNINGS_ARE_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

include("${STOA_NATIVE_DIR}/modules/physics/physics.cmake")
