cmake_minimum_required(VERSION 3.22)
project(welkin VERSION 0.1.0 DESCRIPTION "A living sky and ground for games and simulators" LANGUAGES C)

# Inside another project only the static core is built, which needs nothing but a C compiler.
include(CMakeDependentOption)
option(WELKIN_RENDER "Build welkin-render" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_IO "Build welkin-io" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(WELKIN_PROGRAM "Build the welkin program" ${PROJECT_IS_TOP_LEVEL} "WELKIN_RENDER;WELKIN_IO" OFF)
option(WELKIN_SHARED "Build shared libraries beside the static ones" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_TESTS "Build the tests" OFF)
option(WELKIN_WERROR "Make compiler warnings errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Libraries.cmake)

find_package(Threads REQUIRED)
welkin_library(core NAME welkin ALIAS welkin NEEDS Threads::Threads)
foreach(part base astro weather ground world)
    add_subdirectory(src/${part})
endforeach()

if(WELKIN_RENDER)
    include(cmake/Shaders.cmake)
    welkin_library(render NAME welkin-render ALIAS render)
    add_subdirectory(src/gpu)
    add_subdirectory(src/render)
endif()

if(WELKIN_IO)
    include(cmake/IoDependencies.cmake)
    if(WELKIN_IO_MISSING)
        message(FATAL_ERROR "welkin-io needs ${WELKIN_IO_MISSING}: see docs/building.md, or set WELKIN_IO=OFF")
    endif()
    welkin_library(io NAME welkin-io ALIAS io NEEDS ${WELKIN_IO_LIBRARIES})
    add_subdirectory(src/io)
endif()

if(WELKIN_PROGRAM)
    add_subdirectory(app)
endif()

if(WELKIN_INSTALL)
    include(cmake/Install.cmake)
endif()

if(WELKIN_TESTS)
    enable_testing()
    add_subdirectory(tools/tracer)
    add_subdirectory(tests)
endif()
