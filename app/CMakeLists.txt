add_subdirectory(film)
add_subdirectory(host)
add_subdirectory(picture)
add_subdirectory(props)

add_executable(welkin_program
    main.c
    cli/choices.c cli/complete.c cli/console.c cli/help.c cli/json.c cli/options.c cli/values.c
    commands/almanac.c commands/bench.c commands/bench_fidelity.c commands/bench_flight.c commands/bench_passes.c
    commands/bench_steps.c commands/bench_kernels.c commands/bench_report.c commands/bench_tally.c
    commands/doctor.c commands/erode.c commands/forecast.c commands/inspect.c commands/render.c
    commands/completion.c commands/manual.c commands/settings.c commands/simulate.c commands/view.c
    film/shoot.c
    plot/bins.c plot/meteogram.c plot/panels.c plot/svg.c plot/time_axis.c
    rows/columns.c rows/export.c rows/pace.c rows/report.c
    setup/device.c setup/ground_maps.c setup/notes.c setup/studio.c setup/traffic.c setup/way.c setup/world.c)
welkin_compile_options(welkin_program)
set_target_properties(welkin_program PROPERTIES OUTPUT_NAME welkin RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(UNIX)
    target_compile_definitions(welkin_program PRIVATE _POSIX_C_SOURCE=200809L)
endif()
target_link_libraries(welkin_program PRIVATE welkin_film welkin_picture welkin::io)

if(WELKIN_VIEWER)
    add_subdirectory(viewer)
endif()

# The program prints its own man page and completions, so they are left out where it cannot be run.
if(WELKIN_INSTALL AND NOT CMAKE_CROSSCOMPILING)
    set(printed ${PROJECT_BINARY_DIR}/printed)
    add_custom_command(OUTPUT ${printed}/welkin.1 ${printed}/welkin ${printed}/_welkin ${printed}/welkin.fish
        COMMAND ${CMAKE_COMMAND} -E make_directory ${printed}
        COMMAND welkin_program manual > ${printed}/welkin.1
        COMMAND welkin_program completion bash > ${printed}/welkin
        COMMAND welkin_program completion zsh > ${printed}/_welkin
        COMMAND welkin_program completion fish > ${printed}/welkin.fish
        DEPENDS welkin_program COMMENT "Printing the man page and the completions" VERBATIM)
    add_custom_target(welkin_printed ALL DEPENDS ${printed}/welkin.1)
endif()
