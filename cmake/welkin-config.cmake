# Gives the static libraries welkin::welkin, welkin::render and welkin::io, and the same names with _shared.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/welkin-targets.cmake)

# Those who do not use the static welkin::io need not have the libraries that it links.
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/welkin-io-targets.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/IoDependencies.cmake)
    if(NOT WELKIN_IO_MISSING)
        include(${CMAKE_CURRENT_LIST_DIR}/welkin-io-targets.cmake)
    elseif(NOT welkin_FIND_QUIETLY)
        message(STATUS "welkin::io is left out, for want of ${WELKIN_IO_MISSING}")
    endif()
endif()

foreach(welkin_part IN LISTS welkin_FIND_COMPONENTS)
    if(TARGET welkin::${welkin_part})
        set(welkin_${welkin_part}_FOUND TRUE)
    elseif(welkin_FIND_REQUIRED_${welkin_part})
        set(welkin_FOUND FALSE)
        set(welkin_NOT_FOUND_MESSAGE "welkin::${welkin_part} was not installed, or lacks a library that it links")
    endif()
endforeach()
