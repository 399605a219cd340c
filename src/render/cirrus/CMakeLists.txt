target_sources(welkin_render_objects PRIVATE cirrus.c)
welkin_shaders(cirrus_levels.comp cirrus_squares.comp cirrus_trails.comp)
