# .ci/full runs the first under ThreadSanitizer.
welkin_test(test_threads LIBRARIES Threads::Threads)
welkin_test(test_float_mode LIBRARIES Threads::Threads)
