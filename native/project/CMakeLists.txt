# The project that `stoa dev`, `stoa build` and the Vite plugin configure for a game outside this repository.
cmake_minimum_required(VERSION 3.21)
project(stoa_game C)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(STOA_GAME_FOLDER "" CACHE PATH "The folder of the game's C sources")
set(STOA_GAME_ID_PREFIX "" CACHE STRING "What comes before the name in the id of a game that gives none")
option(STOA_BUILD_DISPLAY "The package's display module is used as it is" OFF)

include(../../emscripten.cmake)
stoa_add_game_folder("${STOA_GAME_FOLDER}")

get_filename_component(name "${STOA_GAME_FOLDER}" NAME)
foreach(mode worker inline)
    # emcc implies these, but an editor that reads compile_commands.json does not know it.
    target_compile_options(game_${name}.${mode} PRIVATE
        --target=wasm32-unknown-emscripten "--sysroot=${EMSCRIPTEN_SYSROOT}")
endforeach()

if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    # An object that ccache has kept must not name the folder of the project that first compiled it.
    target_compile_options(stoa_worker PUBLIC -gline-tables-only -fdebug-compilation-dir=.)
    target_link_options(game_${name}.worker PRIVATE -gsource-map=inline)
endif()
