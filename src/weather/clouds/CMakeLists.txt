target_sources(welkin_core_objects PRIVATE clouds.c describe.c tables.c thermals.c)
