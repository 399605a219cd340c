#version 450
#extension GL_GOOGLE_include_directive : require
// The rocks in a dry world.
#include "render/rocks/shade.glsl"
