// The clouds' uniform blocks, in C and GLSL.
#ifndef WLK_RENDER_CLOUDS_BLOCKS_H
#define WLK_RENDER_CLOUDS_BLOCKS_H

#include "render/block.h"
#include "weather/clouds/layer.h"
#include "weather/clouds/noise_measures.h"

#define SHADOW_CASCADES 4
#define SHADOW_CASCADE_RATIO 4.0f

#define RAY_GROUP_SIDE 8  // rays are marched in whole groups
#define TRACE_SLICES 3    // of the image in which cloud_trace.comp leaves its results
#define BODY_RAY_SLICES 4 // likewise for the bodies' march

// The sky, for points relative to an origin: the eye in a view, and the focus in what the views share.
BLOCK(clouds) {
    cloud_layer layers[3];
    // For each layer, what the layers over it let through: the sun's beam, the sun scattered, and the sky.
    // In w, the share of the light that the layers under it send back up.
    vec4 from_above[3];
    vec4 through[3]; // what each lets through by itself, likewise
    uint count;
    uint picks;        // points a ray at which light is found
    float step_m;      // the shortest step of the march, close to the eye
    float step_growth; // and what it gains with each metre of distance
    float footprint;   // the smallest detail that is drawn, as a share of the step
    uint bodies;       // how many clouds are no part of a layer: see render/volumes
    float patience;    // steps, after which a ray's have doubled
    float unused;
}
AS(clouds);

// Where the cascades of the shadow map lie. They are on the plane of the lowest base, and drift with the clouds.
BLOCK(cloud_shadow) {
    vec4 cascades[SHADOW_CASCADES]; // xy: the uv of the middle; z: uv a metre
    vec2 middle_from_focus_m;
    float plane_m; // above sea level
    float texels;  // along a side
    vec3 toward_sun;
    float top_m;
}
AS(cloud_shadows);

// One frame's share of the shadow map.
BLOCK(cloud_shadow_rows) {
    uint first, stride;
    vec2 unused;
}
AS(rows);

// One ray is marched in each square of `block` pixels a side.
BLOCK(cloud_rays) {
    ivec2 chosen; // this frame's pixel in each square
    ivec2 count;  // of squares, of which the last may lie beyond the view
    int block;
    float fresh;              // the weight of a new ray against its pixel's history
    vec2 turn;                // shifts the pattern of jitter each time that a pixel is marched
    vec3 drift_m;             // how far the lowest layer has moved since the last frame
    float unrest;             // 0 to 1: the share of the history that their own change has outdated
    vec4 higher_drift_m[2];   // xz: how much farther each higher layer has moved than the one beneath it
    vec2 uv_per_px, first_uv; // where a pixel lies among the rays in their images
    vec2 last_uv;
    float per_block, unused;
}
AS(rays);

#endif
