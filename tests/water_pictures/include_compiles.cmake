# Pastes the water's include after a #version, alone and with the waves', and compiles it for both APIs.
file(READ ${INCLUDES}/water.glsl water)
file(READ ${INCLUDES}/waves.glsl waves)
set(bound "#define WLK_WATER_BINDING 3\n#define WLK_WAVES_BINDING 6")

function(compile name text)
    file(WRITE ${name}.vert "${text}\nvoid main() { gl_Position.xyz = wlk_water_at(vec3(0.0)).velocity; }\n")
    execute_process(COMMAND ${GLSLANG} ${ARGN} ${name}.vert COMMAND_ERROR_IS_FATAL ANY)
    # GLSL forbids this, and Mesa refuses it, but glslang lets it pass.
    execute_process(COMMAND ${GLSLANG} -E ${name}.vert OUTPUT_VARIABLE expanded COMMAND_ERROR_IS_FATAL ANY)
    if(expanded MATCHES ";.*#extension")
        message(FATAL_ERROR "${name}.vert has an #extension after a declaration")
    endif()
endfunction()

compile(by_name "#version 430 core\n${water}\n${waves}")
compile(alone "#version 430 core\n${bound}\n${water}")
compile(water_first "#version 430 core\n${bound}\n${water}\n${waves}")
compile(waves_first "#version 430 core\n${bound}\n${waves}\n${water}")
compile(vulkan "#version 450\n${bound}\n#define WLK_SET 2\n${water}\n${waves}" -V -o vulkan.spv)
