foreach(name core own_clouds paths scaling shelter snow storms terrain trails voxels water)
    add_executable(bench_${name} ${name}.c)
    welkin_compile_options(bench_${name})
    target_link_libraries(bench_${name} PRIVATE welkin::welkin)
endforeach()

if(WELKIN_IO)
    add_executable(bench_records records.c)
    welkin_compile_options(bench_records)
    target_link_libraries(bench_records PRIVATE welkin::io)
endif()

# It forces each variant of the kernels in turn.
target_include_directories(bench_water PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(WELKIN_IO)
    add_executable(bench_files files.c)
    welkin_compile_options(bench_files)
    target_link_libraries(bench_files PRIVATE welkin::io)
endif()

if(TARGET welkin_graphics)
    add_executable(bench_device device.c)
    welkin_compile_options(bench_device)
    target_include_directories(bench_device PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(bench_device PRIVATE welkin_graphics)
    welkin_target_shaders(bench_device copy.comp)
endif()
