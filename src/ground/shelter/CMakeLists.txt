target_sources(welkin_core_objects PRIVATE blocker.c blockers.c bounds_tree.c mesh.c relief.c reliefs.c search.c)
