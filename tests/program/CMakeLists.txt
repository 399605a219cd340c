welkin_test(test_panorama LIBRARIES welkin_picture)
welkin_test(test_path LIBRARIES welkin_picture)
welkin_test(test_shapes LIBRARIES welkin_props)
welkin_test(test_tally SOURCES ${PROJECT_SOURCE_DIR}/app/commands/bench_tally.c LIBRARIES welkin_picture)

foreach(name test_models test_props)
    welkin_test(${name} LIBRARIES welkin_props)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}_files)
    target_compile_definitions(${name} PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/${name}_files/")
endforeach()

# These run the program through a POSIX shell.
if(UNIX)
    foreach(name test_usage test_awkward_names test_printing test_simulate test_drawing test_completion test_video test_sequences)
        welkin_test(${name} SOURCES program.c)
        add_dependencies(${name} welkin_program)
        target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L _DARWIN_C_SOURCE
            PROGRAM="$<TARGET_FILE:welkin_program>" SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
    endforeach()
    target_link_libraries(test_video PRIVATE welkin_film)
    set_tests_properties(test_drawing test_props test_sequences PROPERTIES LABELS slow COST 100)
endif()
