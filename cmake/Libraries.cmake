# Each library is compiled once, as the object library welkin_<part>_objects, to which its folders add their sources.
# The static welkin_<part> and the shared welkin_<part>_shared are both made of those objects.

include(GNUInstallDirs)

function(welkin_compile_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /utf-8 /W3 $<$<BOOL:${WELKIN_WERROR}>:/WX>)
        # Without the second, some Windows SDKs define a NAN that cannot initialise a table.
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _UCRT_NOISY_NAN)
    else()
        # A fused multiply-add would change the simulation's bits. The next two let its loops be vectorised.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-trapping-math -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2 -Wundef
            -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${WELKIN_WERROR}>:-Werror>)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL GNU) # clang's flags even NAN assigned to a double
        target_compile_options(${target} PRIVATE -Wdouble-promotion)
    endif()
    if(MINGW) # its isnan() and the like expand to a branch for every type
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Windows marks exports inside the objects, so a DLL compiles the sources anew. With the same objects in the static
# library, a host that linked it would export Welkin's functions as its own.
function(welkin_compile_for_dll target objects)
    target_sources(${target} PRIVATE $<TARGET_PROPERTY:${objects},SOURCES>)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${objects},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${target} PRIVATE WLK_BUILDING_SHARED $<TARGET_PROPERTY:${objects},COMPILE_DEFINITIONS>)
    welkin_compile_options(${target})
    add_dependencies(${target} ${objects}) # for the sources that are generated
endfunction()

# One form of a library. `suffix` ends the names of its target and its alias.
function(welkin_link_library part kind suffix name alias)
    set(target welkin_${part}${suffix})
    add_library(${target} ${kind})
    if(WIN32 AND kind STREQUAL SHARED)
        welkin_compile_for_dll(${target} welkin_${part}_objects)
    else()
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:welkin_${part}_objects>)
    endif()
    add_library(welkin::${alias}${suffix} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias}${suffix})
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PRIVATE ${ARGN} $<$<BOOL:${UNIX}>:m>)
    if(NOT part STREQUAL core)
        target_link_libraries(${target} PUBLIC welkin_core${suffix})
    endif()
endfunction()

function(welkin_shared_library part name alias)
    welkin_link_library(${part} SHARED _shared ${name} ${alias} ${ARGN})
    # No release breaks the binary interface, so a program goes on finding its library under the same name.
    set_target_properties(welkin_${part}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(WIN32)
        set_target_properties(welkin_${part} PROPERTIES OUTPUT_NAME ${name}-static) # the import library has the name
    elseif(APPLE)
        set_target_properties(welkin_${part}_shared PROPERTIES INSTALL_RPATH @loader_path)
    else()
        set_target_properties(welkin_${part}_shared PROPERTIES INSTALL_RPATH $ORIGIN)
        target_link_options(welkin_${part}_shared PRIVATE LINKER:--no-undefined)
    endif()
endfunction()

# welkin_library(PART NAME file-name ALIAS name-after-welkin:: [NEEDS target...])
function(welkin_library part)
    cmake_parse_arguments(ARG "" "NAME;ALIAS" "NEEDS" ${ARGN})
    set(objects welkin_${part}_objects)
    add_library(${objects} OBJECT)
    welkin_compile_options(${objects})
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${objects} PRIVATE ${ARG_NEEDS})

    welkin_link_library(${part} STATIC "" ${ARG_NAME} ${ARG_ALIAS} ${ARG_NEEDS})
    if(WELKIN_SHARED)
        welkin_shared_library(${part} ${ARG_NAME} ${ARG_ALIAS} ${ARG_NEEDS})
    endif()
endfunction()
