target_sources(welkin_render_objects PRIVATE atlas.c canvas.c crowns.c floor.c growth.c seasons.c strips.c)
