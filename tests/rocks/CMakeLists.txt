welkin_test(test_rocks)
if(WELKIN_RENDER AND WELKIN_PROGRAM)
    welkin_test(test_rock_pictures SLOW LIBRARIES welkin_props welkin_picture)
endif()
