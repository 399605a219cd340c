# Builds and runs small programs as another project would: against an installed copy, and through FetchContent.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)

function(consumer_test name)
    add_test(NAME ${name} COMMAND ${CMAKE_CTEST_COMMAND}
        --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${CMAKE_CURRENT_BINARY_DIR}/${name}
        --build-generator ${CMAKE_GENERATOR} --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} ${ARGN}
        --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
endfunction()

# No C++ compiler, library, header or package of the system's can be found.
consumer_test(the_core_is_fetched_with_only_a_c_compiler -DFETCHCONTENT_SOURCE_DIR_WELKIN=${PROJECT_SOURCE_DIR}
    -DCMAKE_CXX_COMPILER=none -DCMAKE_FIND_ROOT_PATH=/none -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY --no-warn-unused-cli)

add_test(NAME an_earlier_install_is_removed COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
add_test(NAME the_project_installs COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(an_earlier_install_is_removed PROPERTIES FIXTURES_SETUP empty_prefix)
set_tests_properties(the_project_installs PROPERTIES FIXTURES_REQUIRED empty_prefix FIXTURES_SETUP installed)

consumer_test(the_installed_libraries_link_through_cmake_and_pkg_config -DCMAKE_PREFIX_PATH=${prefix})
add_test(NAME the_installed_program_runs COMMAND ${prefix}/${CMAKE_INSTALL_BINDIR}/welkin settings)
add_test(NAME the_libraries_define_only_their_own_names COMMAND ${CMAKE_COMMAND}
    -DNM=${CMAKE_NM} -DFOLDER=${prefix}/${CMAKE_INSTALL_LIBDIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Symbols.cmake)
set_tests_properties(the_installed_libraries_link_through_cmake_and_pkg_config the_installed_program_runs
    the_libraries_define_only_their_own_names PROPERTIES FIXTURES_REQUIRED installed)

# Compiled here as well, so that warnings and clang-tidy reach them.
add_library(consumer_sources OBJECT consumer/core.c consumer/whole.c)
welkin_compile_options(consumer_sources)
target_link_libraries(consumer_sources PRIVATE welkin::render)
