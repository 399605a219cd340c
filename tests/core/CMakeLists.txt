welkin_test(test_terrain)
