find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(tools CC=${CMAKE_C_COMPILER} GLSLANG=${WELKIN_GLSLANG} WELKIN=$<TARGET_FILE:welkin_program>
    FIRST_EXAMPLE=$<TARGET_FILE:first>)

foreach(name code_blocks command_lines layers references scenes)
    add_test(NAME docs_${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
    set_tests_properties(docs_${name} PROPERTIES ENVIRONMENT "${tools}")
endforeach()
