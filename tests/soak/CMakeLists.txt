welkin_test(test_years SLOW)
target_include_directories(test_years PRIVATE ${PROJECT_SOURCE_DIR}/bench)
