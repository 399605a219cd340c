// The air's uniform blocks and the sizes of its tables, in C and GLSL.
#ifndef WLK_RENDER_AIR_BLOCKS_H
#define WLK_RENDER_AIR_BLOCKS_H

#include "astro/constants.h"
#include "render/block.h"

#define AIR_TOP_M 100000.0f   // above sea level
#define AIR_LOWEST_EYE_M 0.5f // above the floor; an eye that is lower sees the air from here

// An extinction at sea level and 550 nm, per metre.
#define AIR_BACKGROUND_HAZE_PER_M 1.0e-6f

// Optical depth to space, by the ray's rise and by height.
#define AIR_DEPTH_RISES 128
#define AIR_DEPTH_HEIGHTS 64

// Diffuse light, by the sun's rise and by height, in bands one above another.
#define AIR_DIFFUSE_RISES 32
#define AIR_DIFFUSE_HEIGHTS 12
#define AIR_DIFFUSE_RAYS 96 // gathered for each texel
#define AIR_DIFFUSE_BANDS 6

// Paths from the eye, by azimuth from the sun, by elevation and by distance.
#define AIR_PATH_AZIMUTHS 16
#define AIR_PATH_COLUMNS (4 * AIR_PATH_AZIMUTHS + 1)
#define AIR_PATH_GROUND_ROWS 48
#define AIR_PATH_SKY_ROWS 80
#define AIR_PATH_ROWS (AIR_PATH_GROUND_ROWS + AIR_PATH_SKY_ROWS)
#define AIR_PATH_SLICES 32

// Shade in the haze, by place in the picture and by distance.
#define AIR_SHADE_SLICES 32

// The air before the surfaces, by quad of pixels: see layers.glsl.
#define AIR_LAYER_SLICES 8

// All that the tables which views share depend on.
BLOCK(haze) {
    vec3 ground_albedo; // of the region
    float floor_m;
    float place_m;
    float extinction_per_m; // of the boundary layer's aerosol, at the place and 550 nm
    vec2 unused;
}
AS(haze);

// How one view's table of paths is laid out. The horizon is that of the floor.
BLOCK(air_eye) {
    vec2 horizon;      // the cosine and sine of its elevation
    vec2 sunward;      // the level direction of the sun, as x and z
    float altitude_m;  // above the floor
    float sky_span;    // the tangent of half the angle from the horizon to the table's last row
    float ground_span; // and to its first
    float gain;        // the table's units in one of spectrum.glsl's; this keeps it within a half float's range
    vec2 unused;
    vec2 otherward; // as `sunward`, for the body that does not cast the beam
}
AS(air_eye);

// How fast diffuse light dies with an optical depth of dust.
#define DUST_ABSORPTION_BY_BAND 0.065f, 0.092f, 0.122f, 0.15f

#endif
