// Paths, over whatever they cross.
#ifndef WLK_RENDER_PATHS_PATH_GLSL
#define WLK_RENDER_PATHS_PATH_GLSL

#include "render/ground/surface.glsl"

void add_path(inout surface land, site here, mottling noise) {}

#endif
