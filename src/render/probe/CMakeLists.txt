target_sources(welkin_render_objects PRIVATE estimate.c jump.c light.c probe.c)
welkin_shaders(probe_fade.comp probe_filter.comp probe_project.comp probe_trace.comp)
