welkin_test(test_flow SLOW)
