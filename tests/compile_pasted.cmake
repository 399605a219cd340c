# compile(NAME TEXT OPTION...) compiles TEXT, and after it the main() in the variable `use`, with the program GLSLANG.
function(compile name text)
    file(WRITE ${name}.vert "${text}\n${use}\n")
    execute_process(COMMAND ${GLSLANG} ${ARGN} ${name}.vert COMMAND_ERROR_IS_FATAL ANY)
    # GLSL forbids this, and Mesa refuses it, but glslang lets it pass.
    execute_process(COMMAND ${GLSLANG} -E ${name}.vert OUTPUT_VARIABLE expanded COMMAND_ERROR_IS_FATAL ANY)
    if(expanded MATCHES ";.*#extension")
        message(FATAL_ERROR "${name}.vert has an #extension after a declaration")
    endif()
endfunction()
