# Finds what welkin-io links, both to build it and for users of its installed static library.
# Sets WELKIN_IO_LIBRARIES to the targets, and WELKIN_IO_MISSING to the names of those that were not found.

find_package(PNG QUIET)
find_package(TIFF QUIET)
find_package(ZLIB QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(libyaml QUIET IMPORTED_TARGET yaml-0.1)
endif()

set(WELKIN_IO_LIBRARIES PNG::PNG TIFF::TIFF ZLIB::ZLIB PkgConfig::libyaml)
set(WELKIN_IO_MISSING "")
foreach(welkin_library IN LISTS WELKIN_IO_LIBRARIES)
    if(NOT TARGET ${welkin_library})
        string(REGEX REPLACE ".*::" " " welkin_library ${welkin_library})
        string(STRIP "${WELKIN_IO_MISSING}${welkin_library}" WELKIN_IO_MISSING)
    endif()
endforeach()
