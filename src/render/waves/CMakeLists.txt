target_sources(welkin_render_objects PRIVATE waves.c)
welkin_shaders(waves_map.comp)
