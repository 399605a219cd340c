target_sources(welkin_core_objects PRIVATE bake.c erosion.c landscape.c runoff.c talus.c)
welkin_grid_kernels(kernels.h)
