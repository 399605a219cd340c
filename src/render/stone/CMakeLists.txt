target_sources(welkin_render_objects PRIVATE stone.c)
welkin_shaders(stone_heap.comp stone_heap_level.comp)
