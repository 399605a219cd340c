// The layout of a view's image of the air before each pixel's surface.
//
// A texel stands for a quad of two by two pixels, which share their air where that cannot be seen. So a quad has up to
// four layers, and most have one. A layer is two slices: the pre-exposed light, with the layer's flags in w; and the
// root of the transmittance, which so spans the sun's range.
#ifndef WLK_AIR_LAYERS_GLSL
#define WLK_AIR_LAYERS_GLSL

#include "render/air/air_blocks.h"

// The flags. The first four are the pixels that the layer holds for, row by row.
const int WHOLE_QUAD = 15;
const int NEAR_DISCS = 16; // the sun or the moon may show

#endif
