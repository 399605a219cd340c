// What any fragment of GLSL in the docs may use without declaring it.
vec3 position, normal, albedo, to_eye, to_sun;
float footprint;
