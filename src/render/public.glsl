// The formulas that Welkin's passes share with a host's shaders.
#ifndef WLK_RENDER_PUBLIC_GLSL
#define WLK_RENDER_PUBLIC_GLSL

#define WLK_FORMULAS_ONLY
#include "welkin/welkin.glsl"

#endif
