target_sources(welkin_core_objects PRIVATE carve.c dunes.c shape.c soil.c)
