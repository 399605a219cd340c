# Writes the shader INPUT to OUTPUT as a props_shader: its text for OpenGL, and for Vulkan what GLSLANG makes of that
# text. OpenGL has no #include, so each is replaced by its file, from the shader's own folder or else from INCLUDES.

cmake_path(GET INPUT PARENT_PATH folder)
cmake_path(GET INPUT FILENAME name)
cmake_path(REPLACE_FILENAME OUTPUT ${name} OUTPUT_VARIABLE whole)

file(READ ${INPUT} text)
while(text MATCHES "\n#include \"([^\"]+)\"")
    set(included ${folder}/${CMAKE_MATCH_1})
    if(NOT EXISTS ${included})
        set(included ${INCLUDES}/${CMAKE_MATCH_1})
    endif()
    file(READ ${included} content)
    string(REPLACE "${CMAKE_MATCH_0}" "\n${content}" text "${text}")
endwhile()
file(WRITE ${whole} "${text}")
execute_process(COMMAND ${GLSLANG} --quiet --target-env vulkan1.1 -x -o ${whole}.words ${whole}
    COMMAND_ERROR_IS_FATAL ANY)

file(READ ${whole}.words words)
file(READ ${whole} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${bytes}")
string(MAKE_C_IDENTIFIER ${name} symbol)
file(WRITE ${OUTPUT} "#include \"props/shader.h\"

static const unsigned char glsl[] = {${bytes}0};
static const uint32_t spirv[] = {
${words}};

const props_shader props_${symbol} = {\"${name}\", glsl, spirv, sizeof spirv};
")
