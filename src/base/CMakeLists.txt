target_sources(welkin_core_objects PRIVATE error.c memory.c)
