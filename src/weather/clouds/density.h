// The clouds' density: their coarse shape, displaced by noise. For C and GLSL.
//
// Low down a cloud is torn and soft, and higher up it hardens into cauliflower.
// The file that includes this one has included a field, which also defines sample_noise().
#ifndef WLK_WEATHER_CLOUDS_DENSITY_H
#define WLK_WEATHER_CLOUDS_DENSITY_H

#include "weather/clouds/noise_measures.h"

#define CLOUD_SAG_M 130.0f   // no cloud hangs further below the base
#define HEAP_SAG_M 65.0f     // or, but for the faintest wisps, under a heap
#define CLOUD_BULGE_M 130.0f // or stands further out of the envelope
#define BASE_FADE_M 50.0f
#define DECK_LUMPS_M 220.0f // the underside of a deck hangs in rolls

// A footprint is the size of the smallest thing that the caller can tell. Detail below it is left out.
#define MEDIUM_FOOTPRINT_M 110.0f
#define SMALL_FOOTPRINT_M 30.0f

struct cloud_sample {
    float fill;    // the share of the layer's extinction, before it is clamped to 0 to 1
    float edge_m;  // the distance over which it rises by 1
    float clear_m; // no cloud is nearer
};
TYPE_NAME(cloud_sample)

// What one lookup of the noise does: metres of displacement for its billows and wisps, in soft and in crisp cloud, and
// at the base.
struct cloud_detail {
    float size_m;
    float reach_m;       // it is skipped this far outside the cloud,
    float crisp_reach_m; // or this far if that is crisp
    float soft_billow, soft_wisp, crisp_billow, crisp_wisp, base_billow, base_wisp;
};
TYPE_NAME(cloud_detail)

TABLE cloud_detail LARGE_DETAIL = {NOISE_LARGE_M, CLOUD_BULGE_M, CLOUD_BULGE_M, 110.0f, 300.0f,
                                   240.0f,        90.0f,         40.0f,         70.0f};
TABLE cloud_detail MEDIUM_DETAIL = {NOISE_MEDIUM_M, 105.0f, 70.0f, 20.0f, 250.0f, 105.0f, 35.0f, 35.0f, 70.0f};
TABLE cloud_detail SMALL_DETAIL = {NOISE_SMALL_M, 75.0f, 26.0f, 0.0f, 190.0f, 38.0f, 20.0f, 0.0f, 70.0f};

// Where a point stands while detail is added.
struct cloud_edge {
    float outside_m; // of the cloud's outermost veil
    float raised_m;  // above its base
    vec2 noise;      // of the last lookup
};
TYPE_NAME(cloud_edge)

FN bool within_reach(FIELD field, cloud_edge edge, cloud_detail detail, float crisp) {
    return most(edge.outside_m, -edge.raised_m * LAYER.roughness) <
           LAYER.roughness * blend(detail.reach_m, detail.crisp_reach_m, crisp);
}

FN cloud_edge add_detail(FIELD field, cloud_edge edge, int lookup, cloud_detail detail, vec3 point, float crisp,
                         float shown) {
    // The last lookup warps this one, which hides its tiling and draws wisps out.
    const float warp = blend(0.55f, 0.2f, crisp);
    const float scale = 1.0f / detail.size_m;
    cloud_edge finer;
    finer.noise = sample_noise(field, lookup, point.x * scale + warp * edge.noise.y,
                               point.y * scale + warp * edge.noise.x, point.z * scale - warp * edge.noise.y);
    const float moved_m = blend(detail.soft_billow, detail.crisp_billow, crisp) * finer.noise.x +
                          blend(detail.soft_wisp, detail.crisp_wisp, crisp) * finer.noise.y;
    // No cloud may touch the lookup's reach, or it would be cut off there.
    finer.outside_m = most(edge.outside_m + shown * LAYER.roughness * moved_m,
                           2.0f * (edge.outside_m - LAYER.roughness * detail.reach_m));
    finer.raised_m = edge.raised_m - shown * (detail.base_billow * finer.noise.x + detail.base_wisp * finer.noise.y);
    return finer;
}

FN cloud_sample cloud_at(FIELD field, vec3 point, float footprint_m) {
    const float height_m = point.y - LAYER.base_m;
    const cloud_column column = cloud_column_at(field, point.x, point.z);
    const float crisp = LAYER.crisp * (1.0f - 0.4f * column.waning * column.waning - 0.5f * column.closed) *
                        eased((height_m - 20.0f) * (1.0f / 260.0f));
    cloud_sample found;
    found.edge_m = LAYER.roughness * blend(110.0f, 9.0f, crisp * (2.0f - crisp)) + 0.35f * footprint_m;
    cloud_edge edge;
    edge.outside_m = cloud_distance(field, column, height_m) - 0.25f * found.edge_m;
    edge.raised_m = height_m + 0.3f * BASE_FADE_M;
    edge.noise.x = edge.noise.y = 0.0f;
    found.clear_m = edge.outside_m - 0.7f * LAYER.roughness * CLOUD_BULGE_M;

    if (edge.outside_m < LAYER.roughness * CLOUD_BULGE_M) {
        edge = add_detail(field, edge, 0, LARGE_DETAIL, point, crisp, 1.0f);
        edge.raised_m -= DECK_LUMPS_M * most(LAYER.sheet, column.closed) * edge.noise.x;
        if (footprint_m < MEDIUM_FOOTPRINT_M && within_reach(field, edge, MEDIUM_DETAIL, crisp)) {
            edge = add_detail(field, edge, 1, MEDIUM_DETAIL, point, crisp,
                              saturated(2.0f - footprint_m * (2.0f / MEDIUM_FOOTPRINT_M)));
            if (footprint_m < SMALL_FOOTPRINT_M && within_reach(field, edge, SMALL_DETAIL, crisp)) {
                edge = add_detail(field, edge, 2, SMALL_DETAIL, point, crisp,
                                  saturated(2.0f - footprint_m * (2.0f / SMALL_FOOTPRINT_M)));
            }
        }
        found.clear_m = 0.45f * most(edge.outside_m, -edge.raised_m);
    }
    found.clear_m *= column.caution;
    // Density starts slowly, which leaves thin veils round the soft parts.
    const float depth = -edge.outside_m / found.edge_m;
    found.fill =
        least(depth > 0.0f ? depth * least(0.2f + 0.8f * depth, 1.0f) : depth, edge.raised_m * (1.0f / BASE_FADE_M));
    return found;
}

#endif
