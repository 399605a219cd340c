// The air before each pixel's surface, where there is no fog or rain.
#version 450
#extension GL_GOOGLE_include_directive : require
#define MAY_BE_FOGGY false
#include "render/air/layers_fill.glsl"
