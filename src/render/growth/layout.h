// What the plants' C and their shaders share.
#ifndef WLK_RENDER_GROWTH_LAYOUT_H
#define WLK_RENDER_GROWTH_LAYOUT_H

#include "render/block.h"

// The atlas, from the top, in texels. Every channel is multiplied by the fourth, the cover, except in the soil.
#define GROWTH_WIDTH 1024
#define GROWTH_HEIGHT 2048
#define GROWTH_LEVELS 8

// Strips of grass from the side, roots first, which repeat along their length: light, dead, petal, cover.
#define STRIP_TEXELS 256
#define STRIP_GRAZED 0
#define STRIP_MEADOW 1
#define STRIP_TUSSOCKS 2
#define STRIP_CORN 3
#define STRIPS 4

// Two tiles from above. Thatch: light, dead, height, cover. Soil: its slope about one half, light, crack.
#define FLOOR_TOP 1024
#define FLOOR_TEXELS 512

// Crowns, each from four elevations side by side: the normal to the right and upward about one half, light, cover. Four
// trees lie two by two, and the shrub below them at twice their size.
#define CROWNS_TOP 1536
#define TREE_TEXELS 128
#define CROWN_CONIFER 0
#define CROWN_BARE 1
#define CROWN_OAK 2
#define CROWN_ASH 3
#define CROWN_SHRUB 4
#define CROWN_VIEWS 4
#define LOWEST_VIEW 0.14f // radians
#define VIEW_STEP 0.4f

#define MEAN_LIGHT 0.4f // of every picture in the atlas, where it covers
#define CROP_COUNT 8

BLOCK(growth) {
    vec4 crops[CROP_COUNT]; // albedo, and the height as a share of the tallest
    vec3 lush_grass;
    float flowers;
    vec3 thin_grass;
    float grass_height;
    vec3 dry_grass;
    float ripeness; // how much drier the turf is than in early summer
    vec3 broadleaf; // while it is green
    float autumn_color;
    float leaf_fall;
    float forest;
    float tree_distance_m;
    float shrubs;
    uint fields_key; // from the seed; its low bits are for a row of farms
    float unused_a, unused_b, unused_c;
}
AS(growth);

#endif
