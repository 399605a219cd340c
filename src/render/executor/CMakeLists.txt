target_sources(welkin_render_objects PRIVATE courier.c dispatch.c executor.c shown.c)
set_source_files_properties(dispatch.c TARGET_DIRECTORY welkin_render_objects
    PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
welkin_shaders(grid_compare.comp grid_put.comp grid_show.comp)

# A kernel's label is its family and its header's subject: that of water/flow_kernels.h is "water flow".
get_target_property(kernels welkin_core_objects GRID_KERNELS)
set(labelled)
foreach(KERNEL IN LISTS kernels)
    get_target_property(FAMILY welkin_core_objects ${KERNEL}_FAMILY)
    get_target_property(HEADER welkin_core_objects ${KERNEL}_HEADER)
    get_target_property(TRAITS welkin_core_objects ${KERNEL}_TRAITS)
    configure_file(kernel.comp.in ${KERNEL}.comp @ONLY)
    welkin_shaders(${CMAKE_CURRENT_BINARY_DIR}/${KERNEL}.comp)
    string(REGEX MATCH "([a-z0-9]+)([_/]kernels)?\\.h$" found "${HEADER}")
    string(APPEND labelled " X(${KERNEL}, \"${FAMILY} ${CMAKE_MATCH_1}\")")
endforeach()
file(CONFIGURE OUTPUT kernel_labels.h CONTENT "#define LABELLED_KERNELS(X)${labelled}\n")
