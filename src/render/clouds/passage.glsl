// The passages of a line of sight through the layers, and the rays that march them.
#ifndef WLK_RENDER_CLOUDS_PASSAGE_GLSL
#define WLK_RENDER_CLOUDS_PASSAGE_GLSL

#include "render/clouds/field.glsl"
#include "render/clouds/probes.h"
#include "render/view.glsl"
#include "render/volumes/seen.glsl"

#ifndef CLOUD_STEP_SCALE // over the quality's own steps
#define CLOUD_STEP_SCALE 1.0
#endif

const float STEEPEST_STEP_M = 70.0; // of height: a longer step could pass through a small cloud
const float LONGEST_MARCH_M = 220000.0;

// Where a ray meets the farthest surface, or the floor.
float sight_end_m(vec3 origin, vec3 direction, float far_m) {
    float from_m = height_of(origin);
    float floor_m = crossings_from(from_m, dot(up_at(origin), direction), min(world.floor_m, from_m - 1.0)).x;
    return floor_m > 0.0 ? min(far_m, floor_m) : far_m;
}

// Likewise, or a body that hides all behind it.
float layers_end_m(vec3 origin, vec3 direction, float far_m, seen_bodies others) {
    return sight_end_m(origin, direction, others.far.a > 0.0 ? far_m : others.reach_m.z);
}

// A line meets the layers from the top down, and then from the bottom up. So it has up to two passages through each.
uint layer_of(uint passage) {
    return passage < clouds.count ? clouds.count - 1 - passage : passage - clouds.count;
}

// The distances between which a passage lies. It is empty where y <= x.
vec2 stretch_of(uint passage, vec3 origin, vec3 direction, float end_m) {
    uint field = layer_of(passage);
    bool descending = passage < clouds.count;
    float from_m = height_of(origin);
    float rise = dot(up_at(origin), direction);
    vec2 outer = crossings_from(from_m, rise, LAYER.base_m + LAYER.ceiling_m + CLOUD_BULGE_M);
    vec2 inner = crossings_from(from_m, rise, underside_m(field));
    if (inner.y <= 0.0) { // it never leaves through the base
        return descending ? vec2(max(outer.x, 0.0), min(outer.y, end_m)) : vec2(0.0);
    }
    return descending ? vec2(max(outer.x, 0.0), min(inner.x, end_m)) : vec2(inner.y, min(outer.y, end_m));
}

// Optical depths that cut the opacity into equal shares, each jittered within its share.
vec3 thresholds_for(float jitter) {
    vec3 opacity = (vec3(0.0, 1.0, 2.0) + mix(0.04, 0.96, jitter)) / float(clouds.picks);
    vec3 depths = vec3(pick_depth(opacity.x), pick_depth(min(opacity.y, 1.0)), pick_depth(min(opacity.z, 1.0)));
    return mix(depths, vec3(NO_THRESHOLD), greaterThan(opacity, vec3(1.0)));
}

// Over the haze, far cloud shows. What a line meets when it comes back up is behind all that, and beyond the horizon.
float patience_for(uint field, float eye_height_m, float rise, float start_m) {
    const float FROM_ABOVE = 1.35, COMING_BACK = 0.25, FAR_M = 100000.0;
    bool coming_back = eye_height_m > LAYER.base_m && start_m > FAR_M;
    return clouds.patience * (rise < 0.0 ? FROM_ABOVE : coming_back ? COMING_BACK : 1.0);
}

// `passed` is the transmittance of the cloud before it.
cloud_ray ray_through(uint field, vec3 origin, vec3 direction, vec2 stretch_m, float near_m, vec2 jitter,
                      float passed) {
    vec3 start = origin + direction * stretch_m.x;
    cloud_ray ray;
    ray.start = vec3(start.x, height_of(start), start.z);
    ray.curve = (1.0 - direction.y * direction.y) / (2.0 * EARTH_RADIUS_M);
    ray.direction = vec3(direction.x, dot(up_at(start), direction), direction.z);
    ray.length_m = min(stretch_m.y - stretch_m.x, LONGEST_MARCH_M);
    ray.step_growth =
        CLOUD_STEP_SCALE * clouds.step_growth * mix(3.0, 1.0, passed); // what is mostly hidden can be coarse
    ray.step_m = CLOUD_STEP_SCALE * clouds.step_m + ray.step_growth * stretch_m.x;
    ray.longest_step_m = STEEPEST_STEP_M * LAYER.roughness / max(abs(ray.direction.y), 0.02);
    ray.patience = patience_for(field, height_of(origin), ray.direction.y, stretch_m.x);
    ray.footprint = clouds.footprint;
    ray.jitter = jitter.x;
    ray.gain = 1.0;
    ray.near_m = near_m - stretch_m.x;
    ray.thresholds = thresholds_for(jitter.y);
    return ray;
}

#endif
