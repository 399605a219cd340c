// The clouds and the air, for an eye above a sea of fog. Its top takes registers that other views need not pay for.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/blocks.h"
#define OVER_FOG
#define FINE_FOG_TOP (rays.block <= 2) // in a still, and above `high`
#include "render/clouds/composite.glsl"
