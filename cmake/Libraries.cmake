# Each library is compiled once, as the object library welkin_<part>_objects, to which its folders add their sources.

function(welkin_compile_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-trapping-math -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wvla -Wformat=2 -Wundef
            -Wstrict-prototypes -Wmissing-prototypes)
    endif()
endfunction()

function(welkin_library part)
    add_library(welkin_${part}_objects OBJECT ${PROJECT_SOURCE_DIR}/include/welkin/base.h)
    welkin_compile_options(welkin_${part}_objects)
    set_target_properties(welkin_${part}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(welkin_${part}_objects PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
    add_library(welkin_${part} STATIC ${PROJECT_SOURCE_DIR}/include/welkin/base.h)
    set_target_properties(welkin_${part} welkin_${part}_objects PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(welkin_${part} PUBLIC welkin_${part}_objects)
    if(part STREQUAL core)
        target_link_libraries(welkin_core PUBLIC m pthread)
        add_library(welkin::welkin ALIAS welkin_core)
    else()
        target_link_libraries(welkin_${part} PUBLIC welkin_core)
        add_library(welkin::${part} ALIAS welkin_${part})
    endif()
endfunction()
