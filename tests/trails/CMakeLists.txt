welkin_test(test_sinkage)
welkin_test(test_trail_wear)
welkin_test(test_trail_state)

if(WELKIN_PROGRAM AND UNIX)
    welkin_test(test_track_scenes SOURCES ../program/program.c)
    add_dependencies(test_track_scenes welkin_program)
    target_compile_definitions(test_track_scenes PRIVATE _POSIX_C_SOURCE=200809L _DARWIN_C_SOURCE
        PROGRAM="$<TARGET_FILE:welkin_program>" SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
endif()
