# Each test writes its files in a folder of its own.
function(welkin_io_test name)
    welkin_test(${name} LIBRARIES welkin::io ${ARGN})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}_files)
    target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700 SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/${name}_files/")
endfunction()

welkin_io_test(test_geotiff TIFF::TIFF)
welkin_io_test(test_grid_files PNG::PNG)
welkin_io_test(test_metar)
welkin_io_test(test_metar_weather)
welkin_io_test(test_picture_files PNG::PNG tinyexr::tinyexr)
welkin_io_test(test_scene)
welkin_io_test(test_table)
