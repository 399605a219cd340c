target_sources(welkin_render_objects PRIVATE motion.c)
welkin_shaders(motion.comp)
