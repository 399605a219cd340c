target_sources(welkin_render_objects PRIVATE lens.c look.c passes.c renderer.c stages.c view.c vulkan.c)

add_subdirectory(air)
add_subdirectory(camera)
add_subdirectory(clouds)
add_subdirectory(distance)
add_subdirectory(ground)
add_subdirectory(probe)
