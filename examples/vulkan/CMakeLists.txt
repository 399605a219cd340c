cmake_minimum_required(VERSION 3.22)
project(welkin_vulkan_example LANGUAGES C)

find_package(welkin 0.1 REQUIRED COMPONENTS render)
find_package(Vulkan REQUIRED)
include(Shaders.cmake)

add_executable(vulkan_host main.c host.c faces.c ../common/run.c ../common/scene.c)
target_include_directories(vulkan_host PRIVATE ../common ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(vulkan_host PRIVATE welkin::render Vulkan::Vulkan $<$<BOOL:${UNIX}>:m>)
