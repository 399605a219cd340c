// The air, for an eye above a sea of fog. Its top takes registers that other views need not pay for.
#version 450
#extension GL_GOOGLE_include_directive : require
#define OVER_FOG
#include "render/air/layers_fill.glsl"
