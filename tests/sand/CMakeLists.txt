welkin_test(test_sand)
welkin_test(test_sand_state)

if(WELKIN_RENDER AND WELKIN_PROGRAM)
    welkin_test(gpu_sand SLOW LIBRARIES welkin_host)
    set_tests_properties(gpu_sand PROPERTIES ENVIRONMENT WELKIN_VALIDATE=1)
endif()
