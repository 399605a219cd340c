# Pastes the public includes after a #version, as a host with no #include would, and compiles them for both APIs.
file(READ ${INCLUDE} text)
cmake_path(REPLACE_FILENAME INCLUDE surfaces.glsl OUTPUT_VARIABLE second)
file(READ ${second} surfaces)
set(main "void main() {
    wlk_coat coat = wlk_coat_on(vec3(0.0), vec3(0.0, 1.0, 0.0), 0.1, 1.0, wlk_finish(0.5, 0.0, 0.5, 1.0));
    gl_Position = vec4(wlk_sunlight(vec3(0.0)) * wlk_veil_at(vec3(1.0)).transmittance, coat.film);
}")

function(compile name head)
    file(WRITE ${name}.vert "${head}\n${text}\n${surfaces}\n${main}\n")
    execute_process(COMMAND ${GLSLANG} ${ARGN} ${name}.vert COMMAND_ERROR_IS_FATAL ANY)
endfunction()

compile(opengl_by_name "#version 430 core")
compile(opengl_bound "#version 430 core\n#define WLK_FIRST_BINDING 3")
compile(opengl_mantle "#version 430 core\n#define WLK_FIRST_BINDING 3\n#define WLK_MANTLE_BINDING 11")
compile(vulkan_bound "#version 450\n#define WLK_FIRST_BINDING 3\n#define WLK_MANTLE_BINDING 1\n#define WLK_SET 2" -V -o vulkan_bound.spv)

file(WRITE alone.vert "#version 430 core\n${surfaces}\nvoid main() { gl_Position = vec4(wlk_water_fresnel(0.5)); }\n")
execute_process(COMMAND ${GLSLANG} alone.vert COMMAND_ERROR_IS_FATAL ANY)
