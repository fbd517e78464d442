# Sets sdl to the folder of SDL2's source, and sdl_objects to that source compiled with sdl_config.h. Emscripten's
# ready-made library has every subsystem in it, which would more than double the display module.
set(STOA_SDL2_DIR "" CACHE PATH "The source of SDL2. By default, that of Emscripten's port.")
set(sdl "${STOA_SDL2_DIR}")
if(NOT sdl)
    execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/embuilder" build sdl2 COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" PORTS
        OUTPUT_VARIABLE ports OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(GLOB sdl "${ports}/sdl2/SDL*")
endif()
if(NOT EXISTS "${sdl}/src/SDL.c")
    message(FATAL_ERROR "The display module needs the source of SDL2. Set STOA_SDL2_DIR to its folder.")
endif()

set(patterns
    SDL SDL_assert SDL_error SDL_hints SDL_list SDL_log atomic/* cpuinfo/* events/* file/* libm/* loadso/dummy/*
    render/SDL_render stdlib/* thread/* thread/generic/* timer/* timer/dummy/* video/* video/emscripten/*)
list(TRANSFORM patterns REPLACE ".+" "${sdl}/src/\\0.c")
file(GLOB sdl_sources ${patterns})
list(TRANSFORM sdl_sources REPLACE "^.*/(.*)c$" "${CMAKE_BINARY_DIR}/sdl/\\1o" OUTPUT_VARIABLE sdl_objects)

# One command, since starting emcc for each file takes longer than compiling it.
file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/sdl")
add_custom_command(
    OUTPUT ${sdl_objects}
    COMMAND "${CMAKE_C_COMPILER}" -c -Oz -flto -w "-I${sdl}/include" -include "${CMAKE_CURRENT_LIST_DIR}/sdl_config.h"
            ${sdl_sources}
    DEPENDS ${sdl_sources} "${CMAKE_CURRENT_LIST_DIR}/sdl_config.h"
    WORKING_DIRECTORY "${CMAKE_BINARY_DIR}/sdl"
    COMMENT "Compiling SDL2"
    VERBATIM)
