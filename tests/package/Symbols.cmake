# Fails if a static library in FOLDER defines a global name that could clash with one of a host's.

file(GLOB libraries ${FOLDER}/libwelkin*.a)
execute_process(COMMAND ${NM} -g --defined-only ${libraries} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [A-Z] [^\n]+" names "${table}")
if(NOT names MATCHES "wlk_version")
    message(FATAL_ERROR "found no names in ${libraries}")
endif()
list(FILTER names EXCLUDE REGEX " _?wlk_")
if(names)
    message(FATAL_ERROR "these lack the prefix wlk_:${names}")
endif()
