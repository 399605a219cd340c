# The Vulkan device stands apart from the renderer, so that the GPU interface can be tested on it alone.
add_library(welkin_graphics STATIC vulkan/device.c vulkan/frames.c vulkan/image.c vulkan/instance.c vulkan/loader.c)
welkin_compile_options(welkin_graphics)
target_include_directories(welkin_graphics PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_compile_definitions(welkin_graphics PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(welkin_graphics PUBLIC welkin::render PRIVATE ${CMAKE_DL_LIBS})

add_library(welkin_host STATIC host.c vulkan/driver.c)
welkin_compile_options(welkin_host)
target_compile_definitions(welkin_host PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(welkin_host PUBLIC welkin_graphics)

# EGL makes the program's OpenGL context. Only its headers are needed here: the library is found at run time.
find_path(WELKIN_EGL_HEADERS EGL/egl.h)
find_path(WELKIN_GL_HEADERS GL/glcorearb.h)
if(WELKIN_OPENGL AND UNIX AND WELKIN_EGL_HEADERS AND WELKIN_GL_HEADERS)
    target_sources(welkin_graphics PRIVATE opengl/context.c opengl/egl.c opengl/image.c opengl/program.c)
    target_include_directories(welkin_graphics SYSTEM PUBLIC ${WELKIN_EGL_HEADERS} ${WELKIN_GL_HEADERS})
    target_compile_definitions(welkin_graphics PUBLIC HOST_HAS_OPENGL)
    target_sources(welkin_host PRIVATE opengl/driver.c)
    set_target_properties(welkin_graphics PROPERTIES HAS_OPENGL ON)
elseif(WELKIN_OPENGL)
    message(STATUS "The program will lack --backend opengl, which needs the EGL and OpenGL headers")
endif()
