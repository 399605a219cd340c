cmake_minimum_required(VERSION 3.22)
project(welkin VERSION 0.1.0 DESCRIPTION "A living sky and ground for games and simulators" LANGUAGES C)

option(WELKIN_RENDER "Build welkin-render" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_IO "Build welkin-io" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_PROGRAM "Build the welkin program" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_TESTS "Build the tests" OFF)

include(cmake/Libraries.cmake)

welkin_library(core)
foreach(part base astro weather ground world)
    add_subdirectory(src/${part})
endforeach()

if(WELKIN_RENDER)
    include(cmake/Shaders.cmake)
    welkin_library(render)
    add_subdirectory(src/gpu)
    add_subdirectory(src/render)
endif()

if(WELKIN_IO)
    welkin_library(io)
    add_subdirectory(src/io)
endif()

if(WELKIN_PROGRAM)
    add_subdirectory(app)
endif()

if(WELKIN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
