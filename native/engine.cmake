# What the wasm build and the native build share: the engine's sources and the dialect of C.
include_guard(GLOBAL)

option(STOA_WARNINGS_ARE_ERRORS "Fail the build on a compiler warning" OFF)

set(STOA_NATIVE_DIR "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB STOA_ENGINE_SOURCES CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/kernel/*.c" "${STOA_NATIVE_DIR}/modules/2d/*.c")

# Compiles the target's kernel, 2D layer and host as one unit each. That is several times faster, and hot paths are
# inlined across files.
function(_stoa_compile_in_units target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(layer kernel modules/2d modules/physics host/sim)
        file(GLOB sources "${STOA_NATIVE_DIR}/${layer}/*.c")
        get_filename_component(unit ${layer} NAME)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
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
