target_sources(welkin_render_objects PRIVATE air.c beam.c haze.c lights.c)
welkin_shaders(air_depth.comp air_diffuse.comp air_layers.comp air_layers_clear.comp air_layers_over_fog.comp
    air_paths.comp air_shade.comp)
