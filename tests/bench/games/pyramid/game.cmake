# Adds bare.cpp to the game. The project has no C++ toolchain of CMake's, so the C compiler's driver compiles it.
set(bare "${CMAKE_CURRENT_BINARY_DIR}/pyramid_bare.o")
add_custom_command(
    OUTPUT "${bare}"
    COMMAND "${CMAKE_C_COMPILER}" -x c++ -std=c++11 -fno-exceptions -fno-rtti -O3 -msimd128 -DNDEBUG
            -isystem "${STOA_BOX2D_DIR}/include" -c "${folder}/bare.cpp" -o "${bare}"
    DEPENDS "${folder}/bare.cpp" "${folder}/pyramid.h"
    VERBATIM)
list(APPEND sources "${bare}")
