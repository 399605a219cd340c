set(viewer ${PROJECT_SOURCE_DIR}/app/viewer)
welkin_test(test_governor SOURCES ${viewer}/governor.c LIBRARIES welkin_picture)
welkin_test(test_pilot SOURCES ${viewer}/pilot.c ${viewer}/tools.c LIBRARIES welkin_picture)

# It drives the real window, on a display of its own.
find_package(X11)
find_program(WELKIN_XVFB Xvfb)
find_program(WELKIN_XDOTOOL xdotool)
if(NOT (X11_FOUND AND WELKIN_XVFB AND WELKIN_XDOTOOL))
    message(STATUS "test_window is left out: it needs Xvfb, xdotool and Xlib")
    return()
endif()
welkin_test(test_window SLOW SOURCES desk.c ../program/program.c LIBRARIES welkin::io X11::X11 PNG::PNG)
add_dependencies(test_window welkin_program)
get_target_property(has_opengl welkin_graphics HAS_OPENGL)
target_compile_definitions(test_window PRIVATE _POSIX_C_SOURCE=200809L HAS_OPENGL=$<BOOL:${has_opengl}>
    PROGRAM="$<TARGET_FILE:welkin_program>" SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME test_window_rest COMMAND test_window rest)
set_tests_properties(test_window_rest PROPERTIES LABELS "slow;slowest" COST 100)
