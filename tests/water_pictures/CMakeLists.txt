welkin_test(test_water_pictures SLOW SOURCES ../render/rival_camera.c LIBRARIES welkin_host)
welkin_target_shaders(test_water_pictures ask_water.comp)
