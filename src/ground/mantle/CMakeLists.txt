target_sources(welkin_core_objects PRIVATE checkpoint.c chunk.c grid.c kernels.c mantle.c queries.c round.c)
welkin_grid_kernels(column_kernels.h)
welkin_grid_kernels(drift_kernels.h)
welkin_grid_kernels(survey_kernels.h)
