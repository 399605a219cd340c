target_sources(welkin_core_objects PRIVATE archive.c catalogue.c duration.c error.c kernel.c maths.c memory.c names.c number.c pool.c
    setting.c system.c thread.c tint.c)
target_sources(welkin_core_objects PRIVATE float_mode.c shortage.c space.c)
target_sources(welkin_core_objects PRIVATE cell_grid.c grid_archive.c shared_grid.c shared_grid_copies.c shared_grid_journal.c trial.c)

include(GridKernels.cmake)
welkin_uses_kernel_list(welkin_core_objects trial.c)
