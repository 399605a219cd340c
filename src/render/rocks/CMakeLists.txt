target_sources(welkin_render_objects PRIVATE rocks.c)
