welkin_test(test_live_erosion SLOW)
welkin_test(test_folding SLOW)
welkin_test(test_bake)
if(WELKIN_IO)
    welkin_test(test_storm_budgets SLOW LIBRARIES welkin::io)
endif()

# It runs the program through a POSIX shell.
if(WELKIN_PROGRAM AND UNIX)
    welkin_test(test_erode SOURCES ../program/program.c LIBRARIES welkin::io)
    add_dependencies(test_erode welkin_program)
    target_compile_definitions(test_erode PRIVATE _POSIX_C_SOURCE=200809L _DARWIN_C_SOURCE
        PROGRAM="$<TARGET_FILE:welkin_program>" SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
endif()
