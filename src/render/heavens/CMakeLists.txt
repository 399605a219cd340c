target_sources(welkin_render_objects PRIVATE discs.c stars.c)
welkin_shaders(stars_draw.comp stars_place.comp)

foreach(table milky_way moon stars)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table}.bin)
    file(READ ${table}.bin hex HEX)
    string(REPEAT "." 64 line)
    string(REGEX REPLACE "(${line})" "\\1\n" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
    file(CONFIGURE OUTPUT ${table}_table.c CONTENT
        "#include \"render/heavens/tables.h\"\nconst unsigned char wlk_table_${table}[] = {\n${bytes}\n};\n")
    target_sources(welkin_render_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}_table.c)
endforeach()
