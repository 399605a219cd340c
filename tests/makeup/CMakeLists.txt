welkin_test(test_makeup)
