add_executable(bench_core core.c)
welkin_compile_options(bench_core)
target_link_libraries(bench_core PRIVATE welkin::welkin)

add_executable(bench_own_clouds own_clouds.c)
welkin_compile_options(bench_own_clouds)
target_link_libraries(bench_own_clouds PRIVATE welkin::welkin)

add_executable(bench_storms storms.c)
welkin_compile_options(bench_storms)
target_link_libraries(bench_storms PRIVATE welkin::welkin)

add_executable(bench_shelter shelter.c)
welkin_compile_options(bench_shelter)
target_link_libraries(bench_shelter PRIVATE welkin::welkin)

add_executable(bench_paths paths.c)
welkin_compile_options(bench_paths)
target_link_libraries(bench_paths PRIVATE welkin::welkin)

add_executable(bench_terrain terrain.c)
welkin_compile_options(bench_terrain)
target_link_libraries(bench_terrain PRIVATE welkin::welkin)
