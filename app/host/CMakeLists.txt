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
