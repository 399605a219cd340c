// The march of a sky that has only layers, in air without fog or rain.
#version 450
#extension GL_GOOGLE_include_directive : require
#define HAS_BODIES false
#define MAY_BE_FOGGY false
#include "render/clouds/march.glsl"
