target_sources(welkin_render_objects PRIVATE paths.c)
