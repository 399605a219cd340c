find_package(PkgConfig REQUIRED)
pkg_check_modules(props_libraries QUIET IMPORTED_TARGET GLOBAL assimp stb)
if(NOT props_libraries_FOUND)
    message(FATAL_ERROR "The program needs Assimp and stb to read meshes: install libassimp-dev and libstb-dev")
endif()

add_library(welkin_props STATIC
    caps.c craft.c framing.c geometry.c import.c inputs.c layout.c model.c movers.c plants.c props.c sheet.c sprig.c
    textures.c vulkan/device.c vulkan/pipelines.c vulkan/resources.c)
welkin_compile_options(welkin_props)
target_compile_definitions(welkin_props PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(welkin_props PUBLIC welkin_host welkin::io PRIVATE PkgConfig::props_libraries)
get_target_property(has_opengl welkin_graphics HAS_OPENGL)
if(has_opengl)
    target_sources(welkin_props PRIVATE opengl/device.c)
endif()

set(includes shaders/uniforms.glsl shaders/lights.glsl shaders/material.glsl shaders/occlusion.glsl
    shaders/change.glsl shaders/tiles.glsl shaders/wear.glsl ${PROJECT_SOURCE_DIR}/shaders/welkin/welkin.glsl
    ${PROJECT_SOURCE_DIR}/shaders/welkin/surfaces.glsl ${PROJECT_SOURCE_DIR}/shaders/welkin/trails.glsl)
foreach(shader shadow.vert sky.vert surface.vert screen.vert ground.frag opaque.frag normals.frag albedo.frag
        finish.frag transparent.frag)
    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${shader}.c)
    add_custom_command(OUTPUT ${embedded} DEPENDS shaders/${shader} ${includes} EmbedShader.cmake
        COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader} -DOUTPUT=${embedded}
            -DINCLUDES=${PROJECT_SOURCE_DIR}/shaders -DGLSLANG=${WELKIN_GLSLANG}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedShader.cmake
        COMMENT "Compiling shader ${shader}" VERBATIM)
    target_sources(welkin_props PRIVATE ${embedded})
endforeach()
