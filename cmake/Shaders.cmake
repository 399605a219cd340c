# welkin_shaders(FILE...) compiles GLSL and embeds it in welkin-render.
function(welkin_shaders)
endfunction()
