welkin_test(test_water_pictures SLOW SOURCES steadiness.c ../render/rival_camera.c LIBRARIES welkin_host)
welkin_target_shaders(test_water_pictures ask_water.comp)
add_test(NAME water_include_compiles COMMAND ${CMAKE_COMMAND} -DGLSLANG=${WELKIN_GLSLANG}
    -DINCLUDES=${PROJECT_SOURCE_DIR}/shaders/welkin -P ${CMAKE_CURRENT_SOURCE_DIR}/include_compiles.cmake)
set_tests_properties(test_water_pictures PROPERTIES LABELS slowest)
