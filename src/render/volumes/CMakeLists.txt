target_sources(welkin_render_objects PRIVATE bake.c cache.c refresh.c volumes.c)
welkin_shaders(body_bake.comp body_light.comp body_march.comp)
