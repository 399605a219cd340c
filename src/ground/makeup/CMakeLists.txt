target_sources(welkin_core_objects PRIVATE makeup.c queries.c ray.c traits.c)
