# Writes the SPIR-V file INPUT to OUTPUT, as the C definition of the gpu_shader for the source file NAME.

file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${bytes}")
string(MAKE_C_IDENTIFIER ${NAME} symbol)
file(WRITE ${OUTPUT} "#include \"gpu/shader.h\"

static const uint32_t words[] = {
${words}};

GPU_SHADER(${symbol});
const gpu_shader wlk_shader_${symbol} = {\"${NAME}\", words, sizeof words / sizeof words[0]};
")
