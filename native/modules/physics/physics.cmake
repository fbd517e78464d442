# Builds Box2D for the games and tests that use physics. The stoa tools fetch its source, and set both of these.
set(STOA_BOX2D_DIR "" CACHE PATH "The source of Box2D 2.4.1")
set(STOA_PHYSICS_GAMES "" CACHE STRING "The games that include stoa/physics.h")

file(GLOB STOA_PHYSICS_SOURCES CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.c")

# Appends one of Box2D's sources to the variable `text`, with a line changed.
function(_stoa_append_altered text source old new)
    file(READ "${STOA_BOX2D_DIR}/src/${source}" original)
    string(REPLACE "${old}" "${new}" altered "${original}")
    if(altered STREQUAL original)
        message(FATAL_ERROR "${STOA_BOX2D_DIR} is not the source of Box2D 2.4.1.")
    endif()
    set(${text} "${${text}}${altered}" PARENT_SCOPE)
endfunction()

# _stoa_add_box2d(TARGET FLAGS... [LAUNCHER ...])
#
# Defines a target to link, of Box2D as one unit and the solver's C++. The C compiler's driver compiles them, so the
# project needs no C++ toolchain of CMake's and no game links a C++ library.
function(_stoa_add_box2d target)
    cmake_parse_arguments(PARSE_ARGV 1 box2d "" "" "FLAGS;LAUNCHER")
    if(NOT EXISTS "${STOA_BOX2D_DIR}/include/box2d/box2d.h")
        message(FATAL_ERROR "Physics needs the source of Box2D 2.4.1. Set STOA_BOX2D_DIR to its folder.")
    endif()
    # The copy is named by relative paths, so that ccache can share what is made of it.
    file(COPY "${STOA_BOX2D_DIR}/include" "${STOA_BOX2D_DIR}/src" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/box2d")
    file(GLOB parts RELATIVE "${STOA_BOX2D_DIR}/src" "${STOA_BOX2D_DIR}/src/*/*.cpp")
    list(FILTER parts EXCLUDE REGEX "b2_(rope|settings|broad_phase|body)")
    list(TRANSFORM parts REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" unit ${parts})
    # Box2D has no hook between finding a pair of shapes and allocating for it.
    set(growth "b2Pair* oldBuffer = m_pairBuffer;")
    _stoa_append_altered(unit collision/b2_broad_phase.cpp "${growth}"
        "if (!stoa_may_grow_pairs(GetUserData(proxyId), m_pairCapacity / 2 * 3 + 1)) return false; ${growth}")
    # It asks the contact filter only where a body is dynamic, and a kinematic one must meet triggers.
    _stoa_append_altered(unit dynamics/b2_body.cpp "m_type != b2_dynamicBody && other->m_type != b2_dynamicBody"
        "m_type == b2_staticBody && other->m_type == b2_staticBody")
    file(CONFIGURE OUTPUT box2d/src/unit.cpp CONTENT "${unit}")

    set(compile ${box2d_LAUNCHER} "${CMAKE_C_COMPILER}" -x c++ -std=c++11 -fno-exceptions -fno-rtti
        -fno-threadsafe-statics -ffp-contract=off ${box2d_FLAGS} -isystem box2d/include -isystem box2d/src)
    set(folder "${STOA_NATIVE_DIR}/modules/physics")
    set(warnings -Wall -Wextra -Wpedantic)
    if(STOA_WARNINGS_ARE_ERRORS)
        list(APPEND warnings -Werror)
    endif()
    set(objects "${CMAKE_CURRENT_BINARY_DIR}/${target}.o")
    add_custom_command(OUTPUT ${target}.o COMMAND ${compile} -w -include "${folder}/box2d_alterations.h"
        -c box2d/src/unit.cpp -o ${target}.o
        DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/box2d/src/unit.cpp" "${folder}/box2d_alterations.h" COMMENT "Compiling Box2D" VERBATIM)
    foreach(part solver solver_contacts solver_joints solver_queries solver_triggers)
        set(object ${target}_${part}.o)
        add_custom_command(OUTPUT ${object} COMMAND ${compile} ${warnings} -c "${folder}/${part}.cpp" -o ${object}
            DEPENDS "${folder}/${part}.cpp" "${folder}/solver.h" "${folder}/solver_box2d.h"
            COMMENT "Compiling ${part}.cpp" VERBATIM)
        list(APPEND objects "${CMAKE_CURRENT_BINARY_DIR}/${object}")
    endforeach()
    add_custom_target(${target}_objects DEPENDS ${objects})
    add_library(${target} INTERFACE)
    add_dependencies(${target} ${target}_objects)
    target_link_libraries(${target} INTERFACE ${objects})
endfunction()
