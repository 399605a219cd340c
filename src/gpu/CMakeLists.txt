target_sources(welkin_render_objects PRIVATE
    arena.c arguments.c device.c flush.c hazards.c pipeline.c queue.c reflect.c resource.c scope.c timing.c)
add_subdirectory(vulkan)
