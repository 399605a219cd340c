target_sources(welkin_core_objects PRIVATE erosion.c)
