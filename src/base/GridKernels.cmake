# The one list of grid kernels, from which their trials and their compute shaders follow.

# welkin_grid_kernels(HEADER) lists each GRID_KERNEL() that starts a line of the header.
function(welkin_grid_kernels header)
    cmake_path(ABSOLUTE_PATH header)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} lines REGEX "^GRID_KERNEL\\(")
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
    foreach(line IN LISTS lines)
        string(REGEX MATCH "\\(([a-z_0-9]+), ([a-z_0-9]+), ([^)]+)" found "${line}")
        set_property(TARGET welkin_core_objects APPEND PROPERTY GRID_KERNELS ${CMAKE_MATCH_1})
        set_target_properties(welkin_core_objects PROPERTIES
            ${CMAKE_MATCH_1}_FAMILY ${CMAKE_MATCH_2} ${CMAKE_MATCH_1}_HEADER ${header}
            ${CMAKE_MATCH_1}_TRAITS ${CMAKE_MATCH_3})
    endforeach()
endfunction()

# Lets a source include "kernel_list.h".
function(welkin_uses_kernel_list target source)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target}
        PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/kernels)
endfunction()

set(joint ") X(")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/kernels/kernel_list.h
    CONTENT "#define GRID_KERNELS(X) X($<JOIN:$<TARGET_PROPERTY:welkin_core_objects,GRID_KERNELS>,${joint}>)\n")
