welkin_test(test_texture_making LIBRARIES welkin::render)
welkin_test(test_texture_pictures SLOW LIBRARIES welkin_props welkin_picture)
