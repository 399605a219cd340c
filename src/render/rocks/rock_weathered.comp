#version 450
#extension GL_GOOGLE_include_directive : require
// The rocks in a world that is wet or under snow.
#define WEATHERED
#include "render/rocks/shade.glsl"
