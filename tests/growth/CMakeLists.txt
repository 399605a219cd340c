welkin_test(test_plant_seasons LIBRARIES welkin::render)
welkin_test(test_plant_pictures SLOW LIBRARIES welkin_props welkin_picture)
welkin_test(test_land_edges SLOW LIBRARIES welkin_props welkin_picture)
