# Checks the Windows build in FOLDER: its DLLs export every public function of theirs and no name without the prefix,
# and its static libraries export nothing.

cmake_minimum_required(VERSION 3.22)

file(GLOB dlls ${FOLDER}/*.dll)
execute_process(COMMAND ${OBJDUMP} -p ${dlls} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\t\\[ *[0-9]+\\] [A-Za-z_0-9]+\n" exports "${table}")
list(TRANSFORM exports REPLACE ".* ([^ ]+)\n" "\\1")

foreach(header base astro settings world weather terrain space render vulkan opengl light shading debug)
    file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../../include/welkin/${header}.h declarations REGEX "^WLK_API ")
    foreach(declaration IN LISTS declarations)
        if(declaration MATCHES "(wlk_[a-z_0-9]+)\\(" AND NOT CMAKE_MATCH_1 IN_LIST exports)
            message(SEND_ERROR "no DLL exports ${CMAKE_MATCH_1}")
        endif()
    endforeach()
endforeach()

list(FILTER exports EXCLUDE REGEX "^wlk_")
if(exports)
    message(SEND_ERROR "these exports lack the prefix wlk_: ${exports}")
endif()

file(GLOB archives ${FOLDER}/*-static.a)
execute_process(COMMAND ${OBJDUMP} -h ${archives} OUTPUT_VARIABLE sections COMMAND_ERROR_IS_FATAL ANY)
if(sections MATCHES "\\.drectve")
    message(SEND_ERROR "a static library would make its host export names")
endif()
