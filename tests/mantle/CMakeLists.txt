welkin_test(test_drift)
welkin_test(test_mantle)
welkin_test(test_mantle_state)
