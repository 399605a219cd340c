target_sources(welkin_render_objects PRIVATE stone.c)
