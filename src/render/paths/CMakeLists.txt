target_sources(welkin_render_objects PRIVATE chart.c paths.c pieces.c)
