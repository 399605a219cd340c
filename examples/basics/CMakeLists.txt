cmake_minimum_required(VERSION 3.22)
project(welkin_basic_examples LANGUAGES C)

if(NOT TARGET welkin::welkin)
    find_package(welkin 0.1 REQUIRED)
endif()

foreach(name first server quest thunder stealth flood footprints saves lockstep)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE welkin::welkin)
endforeach()

if(TARGET welkin::io)
    add_executable(scene scene.c)
    target_link_libraries(scene PRIVATE welkin::io)
endif()
