add_library(welkin_panel STATIC panel/forecast.cpp panel/overlay.cpp panel/panel.cpp panel/radar.cpp
    panel/settings.cpp panel/world.cpp)
set_target_properties(welkin_panel PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_compile_options(welkin_panel PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2
    $<$<BOOL:${WELKIN_WERROR}>:-Werror>)
target_include_directories(welkin_panel PRIVATE ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(welkin_panel PRIVATE welkin::render PkgConfig::viewer_libraries)

add_library(welkin_viewer OBJECT
    changes.c drops.c governor.c input.c keys.c notices.c pilot.c snapshot.c stage.c tools.c viewer.c window.c
    screen/vulkan.c screen/vulkan_chain.c screen/vulkan_pipeline.c)
welkin_compile_options(welkin_viewer)
target_compile_definitions(welkin_viewer PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(welkin_viewer PUBLIC welkin_picture welkin_panel PkgConfig::viewer_libraries)
get_target_property(has_opengl welkin_graphics HAS_OPENGL)
if(has_opengl)
    target_sources(welkin_viewer PRIVATE screen/opengl.c)
endif()

set(embed ${PROJECT_SOURCE_DIR}/app/props/EmbedShader.cmake)
foreach(shader window.vert window.frag)
    add_custom_command(OUTPUT ${shader}.c DEPENDS screen/${shader} ${embed}
        COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/screen/${shader}
            -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/${shader}.c -DGLSLANG=${WELKIN_GLSLANG} -P ${embed}
        COMMENT "Compiling shader ${shader}" VERBATIM)
    target_sources(welkin_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${shader}.c)
endforeach()

# The demo is built in, so that an installed program has it.
set(demo ${PROJECT_SOURCE_DIR}/scenes/demo.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${demo})
file(READ ${demo} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1', " bytes "${bytes}")
file(CONFIGURE OUTPUT demo.c CONTENT "extern const char VIEWER_DEMO[];\nconst char VIEWER_DEMO[] = {@bytes@0};\n" @ONLY)
target_sources(welkin_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/demo.c)

target_compile_definitions(welkin_program PRIVATE HAS_VIEWER)
target_link_libraries(welkin_program PRIVATE welkin_viewer)
