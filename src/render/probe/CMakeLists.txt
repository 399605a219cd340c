target_sources(welkin_render_objects PRIVATE estimate.c light.c probe.c)
