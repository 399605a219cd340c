welkin_test(test_years SLOW)
