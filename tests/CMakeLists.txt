find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(WELKIN_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Holds data/ and reference/; the tests that read them skip where they are absent")

# welkin_test(NAME [SOURCES more.c...] [LIBRARIES target...]) builds NAME.c as one cmocka program.
function(welkin_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name} ${name}.c ${ARG_SOURCES})
    welkin_compile_options(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${name} PRIVATE SHARED_DIR="${WELKIN_SHARED_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} welkin::welkin PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(core)
if(WELKIN_IO)
    add_subdirectory(io)
endif()
if(WELKIN_RENDER AND WELKIN_PROGRAM)
    add_subdirectory(gpu)
    add_subdirectory(render)
endif()
if(WELKIN_PROGRAM)
    add_subdirectory(program)
endif()
