# Writes HEADER, in which each NAME.EXT in FOLDER is the string stoa_shader_NAME_EXT. It has the same lines, less
# their comments and indents.
file(GLOB shaders RELATIVE "${FOLDER}" "${FOLDER}/*")
set(text "#pragma once\n")
foreach(shader IN LISTS shaders)
    string(MAKE_C_IDENTIFIER "stoa_shader_${shader}" name)
    file(READ "${FOLDER}/${shader}" source)
    string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
    string(REGEX REPLACE "\n +" "\n" source "${source}")
    string(HEX "${source}" hex)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND text "static const char ${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE "${HEADER}" "${text}")
