target_sources(welkin_core_objects PRIVATE hull.c rocks.c scatter.c shapes.c)
