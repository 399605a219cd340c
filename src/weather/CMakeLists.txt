target_sources(welkin_core_objects PRIVATE humidity.c presets.c quantities.c regional.c)
add_subdirectory(clouds)
