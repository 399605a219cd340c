# Pastes the water's include after a #version, alone and with the waves', and compiles it for both APIs.
file(READ ${INCLUDES}/water.glsl water)
file(READ ${INCLUDES}/waves.glsl waves)
set(bound "#define WLK_WATER_BINDING 3\n#define WLK_WAVES_BINDING 6")
set(use "void main() { gl_Position.xyz = wlk_water_at(vec3(0.0)).velocity; }")
include(${CMAKE_CURRENT_LIST_DIR}/../compile_pasted.cmake)

compile(by_name "#version 430 core\n${water}\n${waves}")
compile(alone "#version 430 core\n${bound}\n${water}")
compile(water_first "#version 430 core\n${bound}\n${water}\n${waves}")
compile(waves_first "#version 430 core\n${bound}\n${waves}\n${water}")
compile(vulkan "#version 450\n${bound}\n#define WLK_SET 2\n${water}\n${waves}" -V -o vulkan.spv)
