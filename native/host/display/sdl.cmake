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

# Clang is called directly, with emcc's flags, since starting emcc for each file takes longer than compiling it.
execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" LLVM_ROOT
    OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=EM_COMPILER_WRAPPER "${CMAKE_C_COMPILER}" --cflags -Oz -flto
    OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(flags UNIX_COMMAND "${flags}")
set(config "${CMAKE_CURRENT_LIST_DIR}/sdl_config.h")
foreach(source IN LISTS sdl_sources)
    get_filename_component(name "${source}" NAME_WE)
    list(APPEND sdl_objects "${CMAKE_BINARY_DIR}/sdl/${name}.o")
    # The shell expands the wrapper, so it is that of each build, as it is for emcc.
    add_custom_command(OUTPUT "${CMAKE_BINARY_DIR}/sdl/${name}.o"
        COMMAND sh -c "\${EM_COMPILER_WRAPPER:+\"$EM_COMPILER_WRAPPER\"} \"$@\"" sh "${llvm}/clang" ${flags} -w
                "-I${sdl}/include" -include "${config}" -c "${source}" -o "${CMAKE_BINARY_DIR}/sdl/${name}.o"
        DEPENDS "${source}" "${config}"
        COMMENT "Compiling SDL2's ${name}.c"
        VERBATIM)
endforeach()
