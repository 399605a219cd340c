target_sources(welkin_render_objects PRIVATE
    arena.c arguments.c device.c flush.c hazards.c pipeline.c queue.c reflect.c resource.c scope.c timing.c)
add_subdirectory(vulkan)
if(WELKIN_OPENGL)
    target_compile_definitions(welkin_render_objects PRIVATE WLK_OPENGL)
    add_subdirectory(opengl)
endif()
