target_sources(welkin_render_objects PRIVATE inputs.c maps.c ripples.c water.c)
welkin_shaders(water_cells.comp water_lie.comp water_light.comp water_outlook.comp water_picture.comp
    water_ripples.comp water_shade.comp)
