target_sources(welkin_render_objects PRIVATE distance.c)
welkin_shaders(distance.comp distance_layer.comp)
