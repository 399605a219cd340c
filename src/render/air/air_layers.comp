// The air before each pixel's surface.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/air/layers_fill.glsl"
