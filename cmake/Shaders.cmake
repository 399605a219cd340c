# Compiles GLSL to SPIR-V at build time, and from that to OpenGL's GLSL, and embeds both as C.

find_program(WELKIN_GLSLANG NAMES glslangValidator glslang HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
find_program(WELKIN_SPIRV_OPT NAMES spirv-opt HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
if(NOT WELKIN_GLSLANG OR NOT WELKIN_SPIRV_OPT)
    message(FATAL_ERROR "welkin-render needs glslangValidator and spirv-opt: install glslang and the SPIR-V tools, "
        "or set WELKIN_RENDER=OFF")
endif()

if(WELKIN_OPENGL)
    find_program(WELKIN_SPIRV_CROSS NAMES spirv-cross HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
    if(NOT WELKIN_SPIRV_CROSS)
        message(FATAL_ERROR "the OpenGL back end needs spirv-cross: install it, or set WELKIN_OPENGL=OFF")
    endif()
endif()

# welkin_target_shaders(TARGET FILE...) gives TARGET the gpu_shader wlk_shader_a_b_comp for a file a_b.comp.
function(welkin_target_shaders target)
    set(folder ${PROJECT_BINARY_DIR}/shaders/${target})
    set(embed ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake)
    file(MAKE_DIRECTORY ${folder})
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        cmake_path(GET file FILENAME name)
        set(stem ${folder}/${name})
        # Dead code goes, so that a resource which an include declares but this shader never uses needs no binding.
        add_custom_command(OUTPUT ${stem}.c BYPRODUCTS ${stem}.spv DEPFILE ${stem}.d DEPENDS ${file} ${embed}
            COMMAND ${WELKIN_GLSLANG} --quiet --target-env vulkan1.1 --auto-map-bindings -I${PROJECT_SOURCE_DIR}/src
                -I${PROJECT_SOURCE_DIR}/shaders --depfile ${stem}.d -o ${stem}.c ${file}
            COMMAND ${CMAKE_COMMAND} -E rename ${stem}.c ${stem}.spv
            COMMAND ${WELKIN_SPIRV_OPT} --target-env=vulkan1.1 --eliminate-dead-branches --eliminate-dead-functions
                --eliminate-dead-code-aggressive --skip-validation ${stem}.spv -o ${stem}.spv
            COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${stem}.spv -DOUTPUT=${stem}.c
                -DSPIRV_CROSS=$<$<BOOL:${WELKIN_OPENGL}>:${WELKIN_SPIRV_CROSS}> -P ${embed}
            COMMENT "Compiling shader ${name}" VERBATIM)
        # A custom command is seen only by targets of its own folder, and TARGET may be another's.
        add_custom_target(${target}_${name} DEPENDS ${stem}.c)
        add_dependencies(${target} ${target}_${name})
        set_source_files_properties(${stem}.c TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
        target_sources(${target} PRIVATE ${stem}.c)
    endforeach()
endfunction()

# welkin_shaders(FILE...) does so for welkin-render.
function(welkin_shaders)
    welkin_target_shaders(welkin_render_objects ${ARGN})
endfunction()
