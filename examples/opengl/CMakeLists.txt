cmake_minimum_required(VERSION 3.22)
project(welkin_opengl_example LANGUAGES C)

find_package(welkin 0.1 REQUIRED COMPONENTS render)
find_package(glfw3 3.3 REQUIRED)

add_executable(opengl_host main.c host.c ../common/run.c ../common/scene.c)
target_include_directories(opengl_host PRIVATE ../common)
target_link_libraries(opengl_host PRIVATE welkin::render glfw $<$<BOOL:${UNIX}>:m>)
