// The clouds and the air, laid over the picture.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/composite.glsl"
