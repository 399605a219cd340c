# welkin_bench(NAME LIBRARY [SOURCES...]) builds bench_NAME from NAME.c.
function(welkin_bench name library)
    add_executable(bench_${name} ${name}.c ${ARGN})
    welkin_compile_options(bench_${name})
    target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(bench_${name} PRIVATE ${library})
endfunction()

foreach(name core frame own_clouds paths scaling shelter snow storms terrain trails voxels water)
    welkin_bench(${name} welkin::welkin)
endforeach()

if(WELKIN_RENDER AND CMAKE_SYSTEM_NAME STREQUAL Linux) # it catches page faults
    welkin_bench(kernels welkin::render kernel_scenes.c traffic.c)
    target_compile_definitions(bench_kernels PRIVATE _POSIX_C_SOURCE=200809L)
endif()

if(WELKIN_IO)
    welkin_bench(files welkin::io)
    welkin_bench(records welkin::io)
endif()

if(TARGET welkin_graphics)
    welkin_bench(device welkin_graphics)
    welkin_target_shaders(bench_device copy.comp)
endif()
