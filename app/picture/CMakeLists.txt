add_library(welkin_picture STATIC aim.c painter.c panorama.c path.c pixels.c)
welkin_compile_options(welkin_picture)
target_include_directories(welkin_picture PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(welkin_picture PUBLIC welkin_host welkin_props welkin::welkin)
