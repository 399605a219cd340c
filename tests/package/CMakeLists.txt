# Builds and runs small programs as another project would: against an installed copy, and through FetchContent.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(installed_prefix ${prefix} PARENT_SCOPE)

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
set(printed man/man1/welkin.1 bash-completion/completions/welkin zsh/site-functions/_welkin
    fish/vendor_completions.d/welkin.fish)
list(TRANSFORM printed PREPEND ${prefix}/${CMAKE_INSTALL_DATADIR}/)
add_test(NAME the_man_page_and_the_completions_are_installed COMMAND ${CMAKE_COMMAND} -E md5sum ${printed})
set_tests_properties(the_man_page_and_the_completions_are_installed PROPERTIES FIXTURES_REQUIRED installed)
add_test(NAME the_libraries_define_only_their_own_names COMMAND ${CMAKE_COMMAND}
    -DNM=${CMAKE_NM} -DFOLDER=${prefix}/${CMAKE_INSTALL_LIBDIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Symbols.cmake)
set_tests_properties(the_installed_libraries_link_through_cmake_and_pkg_config the_installed_program_runs
    the_libraries_define_only_their_own_names PROPERTIES FIXTURES_REQUIRED installed)

set(examples ${PROJECT_SOURCE_DIR}/examples)

# example_test(NAME FOLDER COMMAND...) builds an example against the installed copy, and runs it with validation on.
function(example_test name folder)
    add_test(NAME ${name} COMMAND ${CMAKE_CTEST_COMMAND}
        --build-and-test ${examples}/${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder} --build-generator ${CMAKE_GENERATOR}
        --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_PREFIX_PATH=${prefix} --test-command ${ARGN})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed FIXTURES_SETUP ${folder}_example
        FAIL_REGULAR_EXPRESSION "Validation (Error|Warning);OpenGL says" ENVIRONMENT "VK_INSTANCE_LAYERS=\
VK_LAYER_KHRONOS_validation;VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
endfunction()

example_test(the_basic_examples_build basics first)

# Five frames, so that the first of those in flight are retired.
set(run picture.ppm 5 64 36)
example_test(the_vulkan_example_runs vulkan vulkan_host ${run})
example_test(the_opengl_example_runs opengl xvfb-run --auto-servernum ./opengl_host ${run})
example_test(the_grass_example_runs grass xvfb-run --auto-servernum ./grass picture.ppm 1 64 36)
set_tests_properties(the_opengl_example_runs the_grass_example_runs PROPERTIES RESOURCE_LOCK display)
example_test(the_voxels_example_runs voxels voxels picture.ppm size=64x36 frames=1 detail=0.25 hours=3)
welkin_test(test_example_pictures)
set_tests_properties(test_example_pictures PROPERTIES FIXTURES_REQUIRED "vulkan_example;opengl_example")

# Compiled here as well, so that warnings and clang-tidy reach them.
find_package(glfw3 3.3 REQUIRED)
include(${examples}/vulkan/Shaders.cmake)
file(GLOB example_sources CONFIGURE_DEPENDS ${examples}/*/*.c)
list(FILTER example_sources EXCLUDE REGEX "/basics/[^/]*$") # tests/examples has those
add_library(consumer_sources OBJECT consumer/core.c consumer/whole.c ${example_sources})
welkin_compile_options(consumer_sources)
target_include_directories(consumer_sources PRIVATE ${examples}/common)
target_include_directories(consumer_sources SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(consumer_sources PRIVATE WELKIN_SHADER_DIR="${PROJECT_SOURCE_DIR}/shaders"
    EXAMPLE_DIR="${examples}/voxels")
target_link_libraries(consumer_sources PRIVATE welkin::render glfw)
