// What the files of the clouds' pass share.
#ifndef WLK_RENDER_CLOUDS_CLOUDS_H
#define WLK_RENDER_CLOUDS_CLOUDS_H

#include "render/clouds/blocks.h"
#include "render/pass.h"
#include "render/volumes/volumes.h"
#include "weather/clouds/describe.h"

typedef struct cloud_quality {
    uint32_t block;         // pixels a side of the square in which one ray is marched
    uint32_t picks;         // points a ray at which light is found, 1 to 3
    float step_m;           // the shortest step, at the eye
    float step_growth;      // what it gains with each metre
    float patience;         // steps, after which a ray's have doubled
    uint32_t shadow_texels; // along a cascade's side: a multiple of 8 * SHADOW_TURNS
    float shadow_side_m;    // of the first cascade
} cloud_quality;

// What the shadow map held when it was last drawn.
typedef struct cloud_shadow_state {
    gpu_pipeline *pipeline;
    uint32_t turn;
    uint32_t slices;    // the bodies have cascades of their own, after the layers'
    double middle_m[2]; // in the clouds' drifting frame
    double age_s;
    float cirrus_cover;
    cloud_sky sky;
    struct cloud_shadow_block block;
} cloud_shadow_state;

typedef struct cloud_pass {
    gpu_pipeline *trace, *march, *clear_march, *joined_march, *joined_clear_march, *bounds, *resolve, *layer;
    cloud_shadow_state shadows;
    uint64_t tables_key; // of those on the GPU
    const cloud_tables *tables;
    const cloud_quality *quality;
    cloud_drift drift;
    cloud_sky sky; // about the focus
    vec4 from_above[WLK_CLOUD_LAYERS], through[WLK_CLOUD_LAYERS];
    volume_cache volumes;
    // A frame's shares of the two caches are a few long chains of fetches. They wait to run beside a view's marches.
    bool owes_shadows, owes_bodies;
    bool shadows_waited; // in the last frame
} cloud_pass;

typedef struct cloud_view {
    uint32_t age; // frames since its history began
    uint32_t newest;
    cloud_drift drift;
    cloud_sky sky;
    struct cloud_rays_block rays;
} cloud_view;

// Gives a scope the block `clouds`, for points relative to `origin`.
void wlk_clouds_publish(const cloud_pass *pass, const render_frame *frame, gpu_scope *scope, wlk_point origin,
                        float pixel_angle);

// Pixels a side of the square in which the view marches one ray.
uint32_t wlk_clouds_ray_block(const render_view *view);

// How much two skies differ but for their drift: 0 if not at all, and 1 or more if pictures of one misplace the other.
float wlk_clouds_change(const cloud_sky *a, const cloud_sky *b);

// Fills the mean deck of the world's block, and what each layer gets from the others.
void wlk_clouds_average(cloud_pass *pass, render_frame *frame);

// The share of the sun's beam that reaches the focus.
float wlk_clouds_sunlit(const cloud_pass *pass, const render_frame *frame);

// Lays the shadow map out for this frame. True if so much has changed that it has been drawn anew.
bool wlk_clouds_shade(cloud_pass *pass, const render_frame *frame, bool renewed);

// Refreshes a frame's share of its rows. That is timed under `label`.
void wlk_clouds_shade_share(cloud_pass *pass, const render_frame *frame, const char *label);

void wlk_clouds_draw(void *state, void *view_state, const render_view *view);
void wlk_clouds_write_layer(void *state, void *view_state, const render_view *view);

#endif
