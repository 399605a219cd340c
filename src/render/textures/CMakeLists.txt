target_sources(welkin_render_objects PRIVATE derive.c import.c plane.c texture.c textures.c)
welkin_shaders(texture_copy.comp)
