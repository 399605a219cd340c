// Straight rays through the shell of air. An altitude is above the floor, and a rise is the sine of an elevation.
#ifndef WLK_AIR_RAYS_GLSL
#define WLK_AIR_RAYS_GLSL

#include "render/air/air_blocks.h"
#include "render/view.glsl"

float floor_radius_m() {
    return EARTH_RADIUS_M + haze.floor_m;
}

float air_top_altitude_m() {
    return AIR_TOP_M - haze.floor_m;
}

float cosine_from_sine(float sine) {
    return sqrt(max(1.0 - sine * sine, 0.0));
}

float signed_root(float x) {
    return sign(x) * sqrt(abs(x));
}

float horizon_rise(float altitude_m) {
    return -sqrt(altitude_m * (2.0 * floor_radius_m() + altitude_m)) / (floor_radius_m() + altitude_m);
}

// The part of a ray that lies in the air. Steps are even in the signed root of the distance from its lowest point, so
// that they are short where the air is dense.
struct air_ray {
    float altitude_m, rise; // at its origin
    float entry_m, lowest_m, exit_m;
    float entry_root, exit_root;
};

air_ray ray_through_air(float altitude_m, float rise, bool to_ground) {
    float nearest_m = -(floor_radius_m() + altitude_m) * rise; // to the planet's centre
    float over_top_m = altitude_m - air_top_altitude_m();
    float over_top = over_top_m * (2.0 * (floor_radius_m() + altitude_m) - over_top_m);
    float half_chord_m = sqrt(max(nearest_m * nearest_m - over_top, 0.0));
    float entry_m = max(nearest_m - half_chord_m, 0.0);
    float exit_m = nearest_m + half_chord_m;
    if (to_ground) {
        float over_floor = altitude_m * (2.0 * floor_radius_m() + altitude_m);
        exit_m = over_floor / max(nearest_m + sqrt(max(nearest_m * nearest_m - over_floor, 0.0)), 1.0);
    }
    exit_m = max(exit_m, entry_m);
    float lowest_m = clamp(nearest_m, entry_m, exit_m);
    return air_ray(altitude_m, rise, entry_m, lowest_m, exit_m, -sqrt(lowest_m - entry_m), sqrt(exit_m - lowest_m));
}

// Progress runs from 0 at the entry to 1 at the exit.
float distance_at(air_ray ray, float progress) {
    float root = mix(ray.entry_root, ray.exit_root, progress);
    return ray.lowest_m + root * abs(root);
}

float progress_at(air_ray ray, float distance_m) {
    return (signed_root(distance_m - ray.lowest_m) - ray.entry_root) / max(ray.exit_root - ray.entry_root, 1e-6);
}

float altitude_at(air_ray ray, float distance_m) {
    float radius_m = floor_radius_m() + ray.altitude_m;
    float gain = distance_m * (distance_m + 2.0 * radius_m * ray.rise);
    return max(ray.altitude_m + gain / (sqrt(max(radius_m * radius_m + gain, 0.0)) + radius_m), 0.0);
}

// The rise of a fixed direction, at a place along the ray. `cosine` is that between the two.
float rise_along(air_ray ray, float distance_m, float altitude_m, float rise_at_origin, float cosine) {
    float radius_m = floor_radius_m() + ray.altitude_m;
    return clamp((radius_m * rise_at_origin + distance_m * cosine) / (floor_radius_m() + altitude_m), -1.0, 1.0);
}

// The texture coordinate that runs from the middle of the first of `count` texels to that of the last.
float between_texels(float share, float count) {
    return (saturate(share) * (count - 1.0) + 0.5) / count;
}

#endif
