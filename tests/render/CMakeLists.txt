welkin_test(test_cloud_pictures LIBRARIES welkin_picture)
welkin_test(test_air SOURCES sky_lab.c LIBRARIES welkin_picture)
welkin_test(test_camera SOURCES sky_lab.c LIBRARIES welkin_picture)
welkin_test(test_ground LIBRARIES welkin_picture)
