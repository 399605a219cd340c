target_sources(welkin_render_objects PRIVATE atlas.c pages.c trails.c)
welkin_shaders(trails_crumbs.comp trails_find.comp trails_pages.comp trails_trace.comp)
