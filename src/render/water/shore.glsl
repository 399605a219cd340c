// How far up its banks the water's pass may draw.
#ifndef WLK_RENDER_WATER_SHORE_GLSL
#define WLK_RENDER_WATER_SHORE_GLSL

const float SHORE_M = 2.4; // land that stands less high above the water may be changed by it

// The mean height of the bare strip. Larger cells hold larger waters, and carry their level farther under the banks.
float strand_m(float cell_m) {
    return clamp(0.08 * cell_m, 0.04, SHORE_M / 3.0);
}

#endif
