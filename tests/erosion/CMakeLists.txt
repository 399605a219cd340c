welkin_test(test_live_erosion SLOW)
welkin_test(test_folding SLOW)
