// The clouds' density: their coarse shape, displaced by noise. For GLSL, and for C in the path tracer.
//
// Low down a cloud is torn and soft, and higher up it hardens into cauliflower.
// The file that includes this one has included a field, which also defines sample_noise().
#ifndef WLK_RENDER_CLOUDS_DENSITY_H
#define WLK_RENDER_CLOUDS_DENSITY_H

#include "render/clouds/noise_measures.h"

#define CLOUD_SAG_M 130.0f   // no cloud hangs further below the base
#define CLOUD_BULGE_M 130.0f // or stands further out of the envelope
#define BASE_FADE_M 50.0f

// A footprint is the size of the smallest thing that the caller can tell. Detail below it is left out.
#define MEDIUM_FOOTPRINT_M 110.0f
#define SMALL_FOOTPRINT_M 30.0f

struct cloud_sample {
    float fill;    // the share of the layer's extinction, before it is clamped to 0 to 1
    float edge_m;  // the distance over which it rises by 1
    float clear_m; // no cloud is nearer
};
TYPE_NAME(cloud_sample)

FN cloud_sample cloud_at(FIELD field, vec3 point, float footprint_m) {
    const float height_m = point.y - LAYER.base_m;
    const float crisp = LAYER.crisp * eased((height_m - 40.0f) * (1.0f / 380.0f));
    float outside_m = cloud_distance(field, cloud_column_at(field, point.x, point.z), height_m);
    float raised_m = height_m + 0.3f * BASE_FADE_M;

    cloud_sample found;
    found.edge_m = LAYER.roughness * blend(80.0f, 14.0f, crisp) + 0.5f * footprint_m;
    found.clear_m = outside_m - LAYER.roughness * CLOUD_BULGE_M;
    if (found.clear_m < 0.0f) {
        const vec2 large = sample_noise(field, 0, point.x * (1.0f / NOISE_LARGE_M), point.y * (1.0f / NOISE_LARGE_M),
                                        point.z * (1.0f / NOISE_LARGE_M));
        outside_m += LAYER.roughness * (blend(110.0f, 240.0f, crisp) * large.x + blend(300.0f, 90.0f, crisp) * large.y);
        raised_m -= blend(40.0f, 260.0f, LAYER.sheet) * large.x + 70.0f * large.y;
        if (footprint_m < MEDIUM_FOOTPRINT_M && most(outside_m, -raised_m) < 0.7f * CLOUD_BULGE_M) {
            // Each finer lookup is warped by the first, which hides its tiling and draws wisps out.
            const float warp = blend(0.55f, 0.2f, crisp);
            const vec2 medium = sample_noise(field, 1, point.x * (1.0f / NOISE_MEDIUM_M) + warp * large.y,
                                             point.y * (1.0f / NOISE_MEDIUM_M) + warp * large.x,
                                             point.z * (1.0f / NOISE_MEDIUM_M) - warp * large.y);
            const float shown = saturated((MEDIUM_FOOTPRINT_M - footprint_m) * (2.0f / MEDIUM_FOOTPRINT_M));
            outside_m += shown * LAYER.roughness *
                         (blend(35.0f, 90.0f, crisp) * medium.x + blend(250.0f, 40.0f, crisp) * medium.y);
            raised_m -= shown * (35.0f * medium.x + 70.0f * medium.y);
            if (footprint_m < SMALL_FOOTPRINT_M && most(outside_m, -raised_m) < 0.35f * CLOUD_BULGE_M) {
                const vec2 small = sample_noise(field, 2, point.x * (1.0f / NOISE_SMALL_M) - warp * medium.y,
                                                point.y * (1.0f / NOISE_SMALL_M) + warp * medium.y,
                                                point.z * (1.0f / NOISE_SMALL_M) + warp * medium.x);
                const float seen = saturated((SMALL_FOOTPRINT_M - footprint_m) * (2.0f / SMALL_FOOTPRINT_M));
                outside_m += seen * LAYER.roughness *
                             (blend(10.0f, 30.0f, crisp) * small.x + blend(150.0f, 24.0f, crisp) * small.y);
                raised_m -= seen * 50.0f * small.y;
            }
        }
        found.clear_m = 0.45f * most(outside_m - 0.1f * found.edge_m, -raised_m);
    }
    found.fill = least(0.1f - outside_m / found.edge_m, raised_m * (1.0f / BASE_FADE_M));
    return found;
}

#endif
