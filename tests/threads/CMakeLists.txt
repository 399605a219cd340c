# .ci/full runs the first under ThreadSanitizer.
welkin_test(test_threads SLOW LIBRARIES Threads::Threads)
target_compile_definitions(test_threads PRIVATE _DEFAULT_SOURCE)
welkin_test(test_float_mode LIBRARIES Threads::Threads)
