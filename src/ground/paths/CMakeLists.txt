target_sources(welkin_core_objects PRIVATE index.c index_build.c index_reuse.c paths.c queries.c route.c)
