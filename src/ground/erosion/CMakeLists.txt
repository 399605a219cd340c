target_sources(welkin_core_objects PRIVATE erosion.c)
welkin_grid_kernels(kernels.h)
