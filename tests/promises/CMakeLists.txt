welkin_test(test_kept_saves)

# The rest needs the copy that tests/package installs. The recorded offsets are those of 64-bit pointers.
if(DEFINED installed_prefix AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
    foreach(part Interface Scenes Examples)
        string(TOLOWER promised_${part} name)
        add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_promises.py ${part})
        set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed
            ENVIRONMENT "WELKIN_PREFIX=${installed_prefix};CC=${CMAKE_C_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
    endforeach()
endif()
