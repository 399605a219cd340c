target_sources(welkin_render_objects PRIVATE inputs.c shading.c)
welkin_shaders(veil_air.comp veil_clouds.comp)
