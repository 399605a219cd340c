cmake_minimum_required(VERSION 3.22)
project(welkin_voxels_example LANGUAGES C)

find_package(welkin 0.1 REQUIRED COMPONENTS render)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(voxels context.c draw.c land.c main.c masonry.c mesh.c model.c nets.c options.c scenery.c
    ../common/run.c ../common/scene.c)
target_include_directories(voxels PRIVATE ../common)
target_compile_definitions(voxels PRIVATE WELKIN_SHADER_DIR="${welkin_SHADER_DIR}" EXAMPLE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(voxels PRIVATE welkin::render OpenGL::OpenGL OpenGL::EGL m)
