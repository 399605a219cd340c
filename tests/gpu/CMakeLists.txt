add_library(gpu_rig STATIC rig.c)
welkin_compile_options(gpu_rig)
target_include_directories(gpu_rig PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gpu_rig PUBLIC welkin_graphics PkgConfig::CMOCKA)
welkin_target_shaders(gpu_rig
    shaders/add.comp shaders/blocks.comp shaders/halve.comp shaders/probe.comp shaders/volume.comp
    shaders/half.vert shaders/tint.frag)

foreach(name gpu_commands gpu_dialect gpu_failures gpu_frames gpu_images)
    welkin_test(${name} LIBRARIES gpu_rig)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT WELKIN_VALIDATE=1)
endforeach()
welkin_target_shaders(gpu_dialect shaders/stir.comp)

welkin_test(gpu_host LIBRARIES welkin_host)
