welkin_test(test_surfaces SLOW LIBRARIES welkin_props welkin_picture)
welkin_target_shaders(test_surfaces ask_coat.comp)
welkin_test(test_materials SLOW SOURCES ../render/rival_camera.c LIBRARIES welkin_host)
