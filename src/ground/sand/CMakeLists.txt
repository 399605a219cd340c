target_sources(welkin_core_objects PRIVATE bed.c checkpoint.c chunk.c kernels.c queries.c round.c sand.c skip.c wind.c)
welkin_grid_kernels(step_kernels.h)
