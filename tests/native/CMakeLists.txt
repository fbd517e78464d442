# Each *_test.c is a program of its own: here under ASan and UBSan, and in threads/ under TSan.
# Those in core/ link only the core, and those in physics/ link the physics layer.
# A long one, NAME_test.c, keeps its other sources in NAME/.
find_package(Threads REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

# Defines a library of the engine's and the tests' sources, with flags that whatever links it inherits.
function(add_sanitized_library target sources)
    add_library(${target} STATIC ${sources})
    _stoa_use_dialect(${target})
    target_include_directories(${target} PUBLIC "${STOA_NATIVE_DIR}/include" "${STOA_NATIVE_DIR}" .)
    # A sanitizer's report needs only line numbers. Tracking variables as well takes a third of the compiler's time.
    target_compile_options(${target} PUBLIC -O1 -g1 -fno-omit-frame-pointer ${ARGN})
    target_link_options(${target} PUBLIC ${ARGN})
    target_link_libraries(${target} PUBLIC m Threads::Threads)
endfunction()

function(add_program name engine)
    add_executable(${name} ${ARGN})
    _stoa_use_dialect(${name})
    target_link_libraries(${name} PRIVATE ${engine})
endfunction()

function(add_tests pattern engine)
    file(GLOB sources CONFIGURE_DEPENDS "${pattern}")
    foreach(source IN LISTS sources)
        get_filename_component(name "${source}" NAME_WE)
        string(REGEX REPLACE "_test\\.c$" "" folder "${source}")
        file(GLOB parts CONFIGURE_DEPENDS "${folder}/*.c")
        add_program(${name} ${engine} "${source}" ${parts})
        add_test(NAME ${name} COMMAND ${name})
        # The time is for a hang, since these run at the lowest priority.
        set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
    endforeach()
endfunction()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
set(checks support/check.c support/trace.c)
add_sanitized_library(stoa_asan_core "${STOA_CORE_SOURCES}" ${sanitizers})
add_sanitized_library(stoa_asan_bare "${checks};support/bare_world.c" ${sanitizers})
add_sanitized_library(stoa_asan "${checks};support/mail.c;${STOA_RUNTIME_SOURCES};${STOA_2D_SOURCES};${STOA_RENDER_SOURCES};${STOA_TILES_SOURCES};${STOA_3D_SOURCES}" ${sanitizers})
target_link_libraries(stoa_asan_bare PUBLIC stoa_asan_core)
target_link_libraries(stoa_asan PUBLIC stoa_asan_core)
add_sanitized_library(stoa_tsan "${checks};support/mail.c;${STOA_ENGINE_SOURCES}" -fsanitize=thread)
# The other stays in separate files, so that an edit and a test take a second or two.
_stoa_compile_in_units(stoa_tsan)

# Box2D keeps its assertions here. The sanitizers would triple the time that it takes to compile, for code that is not
# ours; ASan still watches what it allocates and copies.
_stoa_add_box2d(stoa_box2d FLAGS -O1 -g1 -fPIC LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
add_library(stoa_asan_physics STATIC ${STOA_PHYSICS_SOURCES})
_stoa_use_dialect(stoa_asan_physics)
_stoa_compile_in_units(stoa_asan_physics)
target_link_libraries(stoa_asan_physics PUBLIC stoa_box2d stoa_asan)

add_tests(core/*_test.c stoa_asan_bare)
add_tests(*_test.c stoa_asan)
add_tests(physics/*_test.c stoa_asan_physics)
add_tests(threads/*_test.c stoa_tsan)

file(GLOB fuzzer CONFIGURE_DEPENDS fuzz/*.c)
add_program(fuzz_test stoa_asan_physics ${fuzzer})
# Reading the headers is most of the work of compiling each of its files.
set_target_properties(fuzz_test PROPERTIES UNITY_BUILD ON)
add_test(NAME fuzz_test COMMAND fuzz_test)

# run_NAME steps a demo natively, so that its state hash can be compared with the wasm builds'.
file(GLOB runner CONFIGURE_DEPENDS run_game.c)
if(runner)
    foreach(folder IN LISTS demos)
        get_filename_component(name "${folder}" NAME)
        file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
        # Only a page can read a scene file.
        file(GLOB scene_files "${folder}/assets/*.scene.json")
        if(scene_files)
            continue()
        elseif(name IN_LIST STOA_PHYSICS_GAMES)
            add_program(run_${name} stoa_asan_physics "${runner}" ${sources})
        else()
            add_program(run_${name} stoa_asan "${runner}" ${sources})
        endif()
    endforeach()
endif()
add_program(run_media stoa_asan "${runner}" ../games/media/game.c)
