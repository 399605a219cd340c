// The tile that stone_heap.comp bakes.
#ifndef WLK_RENDER_STONE_HEAP_GLSL
#define WLK_RENDER_STONE_HEAP_GLSL

#include "render/stone/blocks.h"

uniform sampler2D stone_heap;

#endif
