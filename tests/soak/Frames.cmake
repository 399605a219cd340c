# With no arguments it draws a few tiny frames. The whole soak needs a real GPU.
add_executable(soak_frames ${CMAKE_CURRENT_LIST_DIR}/soak_frames.c)
welkin_compile_options(soak_frames)
target_include_directories(soak_frames PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests
    ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(soak_frames PRIVATE welkin_picture)
add_test(NAME soak_frames COMMAND soak_frames)
set_tests_properties(soak_frames PROPERTIES LABELS "slow;slowest" COST 100)
