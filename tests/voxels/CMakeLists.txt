welkin_test(test_voxel_tops)
welkin_test(test_voxel_snow)
welkin_test(test_voxel_state)

if(WELKIN_RENDER AND WELKIN_PROGRAM)
    welkin_test(test_voxel_map SLOW SOURCES ../shelter/map_lab.c LIBRARIES welkin_host)
    welkin_target_shaders(test_voxel_map ../shelter/ask_shelter.comp)
    set_tests_properties(test_voxel_map PROPERTIES ENVIRONMENT WELKIN_VALIDATE=1)
endif()
