# Builds games for the web. Include it from a project that is configured with Emscripten's toolchain file, then call
# stoa_add_game() or stoa_add_game_folder(). docs/toolchain.md explains the flags.
include_guard(GLOBAL)

if(NOT EMSCRIPTEN)
    message(FATAL_ERROR "emscripten.cmake needs the Emscripten compiler. Configure with `emcmake cmake`.")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/native/engine.cmake")

# Optimisation is chosen for each target below, so that one tree holds debug and release games.
foreach(config DEBUG RELEASE RELWITHDEBINFO MINSIZEREL)
    set(CMAKE_C_FLAGS_${config} "")
    set(CMAKE_EXE_LINKER_FLAGS_${config} "")
endforeach()

execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX}" BINARYEN_ROOT
    OUTPUT_VARIABLE STOA_BINARYEN OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

set(STOA_INITIAL_MEMORY_MIB 16)
set(STOA_DEFAULT_MEMORY_MIB 256)
set(STOA_LARGEST_MEMORY_MIB 2048)

# Keeps the engine's place on disk out of what is compiled.
function(_stoa_hide_engine_folder target)
    get_filename_component(engine "${STOA_NATIVE_DIR}" DIRECTORY)
    target_compile_options(${target} PRIVATE "-fmacro-prefix-map=${engine}/=")
endfunction()

# Defines stoa_MODE, the engine's side of a simulation module. Games inherit its public flags. Debug and release games
# link the same code, so no check is made in one and not in the other.
function(_stoa_add_engine mode)
    set(target stoa_${mode})
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${STOA_ENGINE_SOURCES} ${STOA_SIM_SOURCES})
    _stoa_use_dialect(${target})
    _stoa_compile_in_units(${target})
    _stoa_hide_engine_folder(${target})
    target_include_directories(${target} PUBLIC "${STOA_NATIVE_DIR}/include" PRIVATE "${STOA_NATIVE_DIR}")
    target_compile_options(${target} PUBLIC -O3 -msimd128)
    # These have no loops over rows, and every game downloads them.
    set(units "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity")
    set_source_files_properties("${units}/unity_RUNTIME_c.c" "${units}/unity_SCHEMA_c.c" PROPERTIES COMPILE_OPTIONS -Oz)
    # The core is no slower for this, since its hot paths say what to inline.
    set_source_files_properties("${units}/unity_CORE_c.c" PROPERTIES COMPILE_OPTIONS -Os)
    target_link_options(${target} INTERFACE
        -msimd128 -sSTANDALONE_WASM --no-entry -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sASSERTIONS=0
        -sINITIAL_MEMORY=${STOA_INITIAL_MEMORY_MIB}MB
        # At the bottom of memory, an overflowing stack traps instead of running into the game's data.
        -sSTACK_SIZE=1MB -Wl,--stack-first
        -Wno-version-check)

    if(mode STREQUAL "worker")
        target_compile_definitions(${target} PUBLIC STOA_WORKER=1)
        target_compile_options(${target} PUBLIC -matomics -mbulk-memory)
        # Emscripten refuses -sSHARED_MEMORY in a standalone module, so the linker is asked directly. Only one thread
        # allocates or prints, which makes the single-threaded libc right; the feature check would reject it.
        target_link_options(${target} INTERFACE -matomics -mbulk-memory -Wl,--shared-memory,--no-check-features)
    endif()

    # An archive, so that its components' names are free in the games that don't use it.
    add_library(stoa_render_${mode} STATIC EXCLUDE_FROM_ALL ${STOA_RENDER_SOURCES} ${STOA_TILES_SOURCES} ${STOA_3D_SOURCES})
    _stoa_use_dialect(stoa_render_${mode})
    _stoa_compile_in_units(stoa_render_${mode})
    _stoa_hide_engine_folder(stoa_render_${mode})
    target_include_directories(stoa_render_${mode} PRIVATE "${STOA_NATIVE_DIR}/include")
    target_compile_options(stoa_render_${mode} PRIVATE "$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_OPTIONS>" "SHELL:-Os")
    # These two have hot loops.
    set(units "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/stoa_render_${mode}.dir/Unity")
    set_source_files_properties("${units}/unity_TILES_c.c" "${units}/unity_3D_c.c" PROPERTIES COMPILE_OPTIONS -O2)
    target_link_libraries(${target} INTERFACE stoa_render_${mode})
endfunction()

# Defines stoa_physics_MODE when a game first asks for it.
function(_stoa_need_physics mode)
    set(target stoa_physics_${mode})
    if(TARGET ${target})
        return()
    endif()
    set(flags -O3 -msimd128 -DNDEBUG)
    if(mode STREQUAL "worker")
        list(APPEND flags -matomics -mbulk-memory)
    endif()
    _stoa_add_box2d(stoa_box2d_${mode} FLAGS ${flags})
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${STOA_PHYSICS_SOURCES})
    _stoa_use_dialect(${target})
    _stoa_compile_in_units(${target})
    _stoa_hide_engine_folder(${target})
    target_include_directories(${target} PRIVATE "${STOA_NATIVE_DIR}/include")
    target_compile_options(${target} PRIVATE "$<TARGET_PROPERTY:stoa_${mode},INTERFACE_COMPILE_OPTIONS>")
    target_link_libraries(${target} INTERFACE stoa_box2d_${mode})
endfunction()

# Defines stoa_script_MODE, which a TypeScript game calls, when a game first asks for it.
function(_stoa_need_script mode)
    set(target stoa_script_${mode})
    if(TARGET ${target})
        return()
    endif()
    file(GLOB sources CONFIGURE_DEPENDS "${STOA_NATIVE_DIR}/host/script/*.c")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
    _stoa_use_dialect(${target})
    _stoa_hide_engine_folder(${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    target_include_directories(${target} PRIVATE "${STOA_NATIVE_DIR}/include" "${STOA_NATIVE_DIR}")
    target_compile_options(${target} PRIVATE "$<TARGET_PROPERTY:stoa_${mode},INTERFACE_COMPILE_OPTIONS>")
endfunction()

# Defines stoa_display, which writes display/display.js and display/display.wasm. Every game shares them.
function(_stoa_add_display)
    set(folder "${STOA_NATIVE_DIR}/host/display")
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
    file(GLOB libraries CONFIGURE_DEPENDS "${folder}/*.js")
    include("${folder}/sdl.cmake")

    add_executable(stoa_display EXCLUDE_FROM_ALL ${sources} ${sdl_objects})
    _stoa_use_dialect(stoa_display)
    _stoa_hide_engine_folder(stoa_display)
    set_target_properties(stoa_display PROPERTIES
        OUTPUT_NAME display SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/display" LINK_DEPENDS "${libraries}")
    target_include_directories(stoa_display PRIVATE "${STOA_NATIVE_DIR}/include")
    target_include_directories(stoa_display SYSTEM PRIVATE "${sdl}/include")
    target_compile_definitions(stoa_display PRIVATE NDEBUG)
    target_compile_options(stoa_display PRIVATE -Oz -flto)
    target_link_options(stoa_display PRIVATE
        -Oz --no-entry -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_PREINITIALIZED_CONTEXT
        -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0
        -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sHTML5_SUPPORT_DEFERRING_USER_SENSITIVE_REQUESTS=0
        -sEXPORTED_RUNTIME_METHODS=HEAPF32 -sMALLOC=emmalloc -sTEXTDECODER=2 -sINCOMING_MODULE_JS_API=instantiateWasm,canvas,preinitializedWebGLContext
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
        -sINITIAL_MEMORY=1MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=64MB
        -Wno-version-check)
    foreach(library IN LISTS libraries)
        target_link_options(stoa_display PRIVATE "--js-library=${library}")
    endforeach()
endfunction()

foreach(mode worker inline)
    _stoa_add_engine(${mode})
endforeach()

option(STOA_BUILD_DISPLAY "Build the display module, which needs SDL2. The npm package has one ready." ON)
if(STOA_BUILD_DISPLAY)
    _stoa_add_display()
endif()

# stoa_add_game(NAME SOURCES file... [ASSETS folder] [OVERLAY folder] [MEMORY_MIB n] [DEBUG] [PHYSICS] [SCRIPT])
#
# Defines the target game_NAME, which writes sim.worker.wasm, sim.inline.wasm and memory.json to games/NAME/ in the
# build tree. A release build moves part of each module to a .deferred.wasm beside it.
# ASSETS and OVERLAY are the folders of the game's files and of its HTML.
# MEMORY_MIB is the most memory that the game may grow to. DEBUG, or a Debug build type, defines
# STOA_DEBUG, links faster and keeps function names. The game's own assert() is on either way.
# PHYSICS links stoa/physics.h and Box2D, whose source STOA_BOX2D_DIR must name.
# SCRIPT exports what a game.ts calls, for a game in both languages.
function(stoa_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game "DEBUG;PHYSICS;SCRIPT" "EXPORTS_;MEMORY_MIB;ASSETS;OVERLAY" "SOURCES")
    if(DEFINED game_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "stoa_add_game(${name}) does not take \"${game_UNPARSED_ARGUMENTS}\". "
                            "List the game's files after SOURCES.")
    endif()
    if(NOT name MATCHES "^[A-Za-z0-9_][A-Za-z0-9_-]*$")
        message(FATAL_ERROR "\"${name}\" cannot name a game. Use letters, digits, - and _.")
    endif()
    if(NOT game_SOURCES)
        message(FATAL_ERROR "The game ${name} has no sources. Give it at least one .c file.")
    endif()
    if(NOT DEFINED game_MEMORY_MIB)
        set(game_MEMORY_MIB ${STOA_DEFAULT_MEMORY_MIB})
    endif()
    if(NOT game_MEMORY_MIB MATCHES "^[0-9]+$"
       OR game_MEMORY_MIB LESS STOA_INITIAL_MEMORY_MIB OR game_MEMORY_MIB GREATER STOA_LARGEST_MEMORY_MIB)
        message(FATAL_ERROR "The memory cap of ${name} is \"${game_MEMORY_MIB}\". "
                            "Give a whole number of MiB from ${STOA_INITIAL_MEMORY_MIB} to ${STOA_LARGEST_MEMORY_MIB}.")
    endif()
    set(output "${CMAKE_BINARY_DIR}/games/${name}")
    if(name IN_LIST STOA_PHYSICS_GAMES)
        set(game_PHYSICS ON)
    endif()
    foreach(mode worker inline)
        set(target game_${name}.${mode})
        add_executable(${target} EXCLUDE_FROM_ALL ${game_SOURCES})
        _stoa_use_dialect(${target})
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME sim.${mode} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${output}")
        target_link_libraries(${target} PRIVATE stoa_${mode})
        target_compile_definitions(${target} PRIVATE STOA_GAME_NAME_="${STOA_GAME_ID_PREFIX}${name}")
        # A short loop does up to four vectors in each turn. A pragma would do that to long ones too, and they would spill.
        # Wasm has no count of registers for the compiler to go by.
        target_compile_options(${target} PRIVATE
            "SHELL:-mllvm -force-target-max-vector-interleave=4" "SHELL:-mllvm -small-loop-cost=128" "SHELL:-mllvm -force-target-num-vector-regs=32")
        target_link_options(${target} PRIVATE -sMAXIMUM_MEMORY=${game_MEMORY_MIB}MB)
        if(game_DEBUG OR CMAKE_BUILD_TYPE STREQUAL "Debug")
            target_compile_definitions(${target} PRIVATE STOA_DEBUG=1)
            # A null pointer or an index out of bounds stops the game at its line. Its functions keep their frames.
            target_sources(${target} PRIVATE "${STOA_NATIVE_DIR}/host/debug/checks.c")
            target_compile_options(${target} PRIVATE "-fsanitize=null,array-bounds" -fno-sanitize-recover=all
                -fsanitize-undefined-strip-path-components=-2 -fstrict-flex-arrays=3 -fno-inline-functions -Wno-pass-failed)
            target_link_options(${target} PRIVATE -O1 --profiling-funcs)
            file(REMOVE "${output}/sim.${mode}.deferred.wasm" "${output}/sim.${mode}.calls.json")
        else()
            set(split "${STOA_NATIVE_DIR}/../web/tools/cli/split-module.js")
            # Only a stack that is about to trap reaches the first KiB, so offsets can be folded into loads.
            set(passes --low-memory-unused)
            if(mode STREQUAL "worker")
                # Shared data is copied in by code, and each run of zeros that this pass leaves out costs more than it saves.
                string(APPEND passes ,--skip-pass=memory-packing)
            endif()
            target_link_options(${target} PRIVATE -O3 --profiling-funcs -sBINARYEN_EXTRA_PASSES=${passes})
            set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${split}")
            add_custom_command(TARGET ${target} POST_BUILD
                COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${split}" "${STOA_BINARYEN}" "$<TARGET_FILE:${target}>"
                        "$<$<BOOL:${game_SCRIPT}>:SCRIPT>"
                VERBATIM)
        endif()
        set(map "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
        target_link_options(${target} PRIVATE "-Wl,--Map=${map}")
        add_custom_command(TARGET ${target} POST_BUILD
            COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${STOA_NATIVE_DIR}/../web/tools/cli/check-declarations.js" "${map}"
                    "$<TARGET_OBJECTS:${target}>"
            COMMAND_EXPAND_LISTS VERBATIM)
        if(game_PHYSICS)
            _stoa_need_physics(${mode})
            target_link_libraries(${target} PRIVATE stoa_physics_${mode})
        endif()
        if(game_SCRIPT)
            _stoa_need_script(${mode})
            if(NOT game_EXPORTS_)
                set(game_EXPORTS_ render)
                if(game_PHYSICS)
                    set(game_EXPORTS_ full)
                elseif(name IN_LIST STOA_3D_GAMES)
                    set(game_EXPORTS_ 3d)
                endif()
            endif()
            set(exports "${STOA_NATIVE_DIR}/host/script/exports-${game_EXPORTS_}.txt")
            target_link_libraries(${target} PRIVATE stoa_script_${mode})
            target_link_options(${target} PRIVATE "-sEXPORTED_FUNCTIONS=@${exports}")
            set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
        endif()
    endforeach()
    if(game_PHYSICS)
        configure_file("${STOA_BOX2D_DIR}/LICENSE" "${output}/LICENSE-box2d.txt" COPYONLY)
    else()
        file(REMOVE "${output}/LICENSE-box2d.txt")
    endif()

    math(EXPR initial "${STOA_INITIAL_MEMORY_MIB} << 20")
    math(EXPR maximum "${game_MEMORY_MIB} << 20")
    file(GENERATE OUTPUT "${output}/memory.json" CONTENT "{ \"initial\": ${initial}, \"maximum\": ${maximum} }\n")
    if(game_ASSETS)
        get_filename_component(game_ASSETS "${game_ASSETS}" ABSOLUTE)
    endif()
    file(GENERATE OUTPUT "${output}/assets-folder.txt" CONTENT "${game_ASSETS}")
    if(game_OVERLAY)
        get_filename_component(game_OVERLAY "${game_OVERLAY}" ABSOLUTE)
    endif()
    file(GENERATE OUTPUT "${output}/overlay-folder.txt" CONTENT "${game_OVERLAY}")
    add_custom_target(game_${name} ALL)
    add_dependencies(game_${name} game_${name}.worker game_${name}.inline)
    if(STOA_BUILD_DISPLAY)
        add_dependencies(game_${name} stoa_display)
    endif()
endfunction()

# stoa_add_game_folder(FOLDER [DEBUG] [PHYSICS])
#
# Adds the .c files in FOLDER as a game of the folder's name, with its assets/ and overlay/. The options are
# stoa_add_game()'s. A game.cmake in the folder may set STOA_MEMORY_MIB.
function(stoa_add_game_folder folder)
    cmake_parse_arguments(PARSE_ARGV 1 game "DEBUG;PHYSICS" "" "")
    if(DEFINED game_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "stoa_add_game_folder() takes DEBUG and PHYSICS, and not \"${game_UNPARSED_ARGUMENTS}\".")
    endif()
    get_filename_component(folder "${folder}" ABSOLUTE)
    get_filename_component(name "${folder}" NAME)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
    file(GLOB settings CONFIGURE_DEPENDS "${folder}/game.cmake")
    set(STOA_MEMORY_MIB ${STOA_DEFAULT_MEMORY_MIB})
    if(settings)
        include("${settings}")
    endif()
    file(GLOB script CONFIGURE_DEPENDS "${folder}/game.ts")
    if(script)
        # The script sets the cap, as that of the memory that the module is given.
        set(STOA_MEMORY_MIB ${STOA_LARGEST_MEMORY_MIB})
        list(APPEND ARGN SCRIPT)
    endif()
    stoa_add_game("${name}" SOURCES ${sources} ASSETS "${folder}/assets" OVERLAY "${folder}/overlay"
        MEMORY_MIB "${STOA_MEMORY_MIB}" ${ARGN})
endfunction()
