# Compiles each shader to a header in the build folder, which defines an array such as face_vert.

find_program(GLSLANG NAMES glslangValidator glslang HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)
foreach(stage vert frag)
    set(shader ${CMAKE_CURRENT_LIST_DIR}/face.${stage})
    execute_process(COMMAND ${GLSLANG} --quiet -V --vn face_${stage} -o ${CMAKE_CURRENT_BINARY_DIR}/face_${stage}.h
        ${shader} COMMAND_ERROR_IS_FATAL ANY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
endforeach()
