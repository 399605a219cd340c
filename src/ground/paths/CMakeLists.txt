target_sources(welkin_core_objects PRIVATE index.c paths.c queries.c route.c)
