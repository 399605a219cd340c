target_sources(welkin_render_objects PRIVATE check.c overlay.c)
welkin_shaders(overlay.comp)
