target_sources(welkin_core_objects PRIVATE carve.c deposits.c dunes.c shape.c soil.c)
