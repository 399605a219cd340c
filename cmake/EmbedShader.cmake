# Writes the SPIR-V file INPUT to OUTPUT, as the C definition of the gpu_shader for the source file NAME.
# Given the program SPIRV_CROSS, it adds the same shader as GLSL for OpenGL.

set(text "")
if(SPIRV_CROSS)
    execute_process(COMMAND ${SPIRV_CROSS} --version 430 --no-es --no-support-nonzero-baseinstance ${INPUT}
        OUTPUT_VARIABLE glsl COMMAND_ERROR_IS_FATAL ANY)
    # src/gpu/opengl/pipeline.c supplies the version and the units.
    string(REGEX REPLACE "#version 430" "" glsl "${glsl}")
    string(REGEX REPLACE "\n +" "\n" glsl "${glsl}")
    string(REGEX REPLACE "layout\\(binding = " "layout(binding = WLK_UNIT_" glsl "${glsl}")
    # As numbers, since some compilers limit a string's length.
    string(HEX "${glsl}" text)
    string(REGEX REPLACE "(..)" "0x\\1,\n" text "${text}")
endif()

file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${bytes}")
string(MAKE_C_IDENTIFIER ${NAME} symbol)
file(WRITE ${OUTPUT} "#include \"gpu/shader.h\"

static const uint32_t words[] = {
${words}};

static const char glsl[] = {
${text}0};

GPU_SHADER(${symbol});
const gpu_shader wlk_shader_${symbol} = {\"${NAME}\", words, sizeof words / sizeof words[0], glsl};
")
