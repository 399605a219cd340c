# The plan is private to welkin-render, and needs no GPU.
welkin_test(test_fall_plan SOURCES ${PROJECT_SOURCE_DIR}/src/render/precipitation/plan.c)
welkin_test(test_fall_pictures SLOW LIBRARIES welkin_host)
set_tests_properties(test_fall_pictures PROPERTIES LABELS slowest)
