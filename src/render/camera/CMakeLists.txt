target_sources(welkin_render_objects PRIVATE camera.c exposure.c)
welkin_shaders(camera_display.comp camera_linear.comp camera_sun.comp)
