// The shading of billows that are finer than the light's probes. It is matched by eye, and keeps the mean light.
#ifndef WLK_RENDER_CLOUDS_RELIEF_GLSL
#define WLK_RENDER_CLOUDS_RELIEF_GLSL

#include "render/clouds/field.glsl"
#include "weather/clouds/march.h"

const float RELIEF_BASELINE_M = 22.0;  // over which a slope is taken
const float RELIEF_FOOTPRINT_M = 16.0; // it has faded out by here
const float RELIEF_SKIN = 0.7;         // the optical depth from the surface to what the eye sees
const float RELIEF_DEPTH = 0.42;       // the share of the light that the steepest slope gains or loses
const float RELIEF_IN_SHADE = 0.3;     // of that

// By how much the medium and the small billows cut into the cloud. `large` warps them, as in add_detail().
float billows_m(FIELD field, vec2 large, vec3 point, float crisp) {
    const float SMALL_SHARE = 0.45; // light diffuses round the smallest
    cloud_edge medium = add_detail(field, cloud_edge(0.0, 0.0, large), 1, MEDIUM_DETAIL, point, crisp, 1.0);
    cloud_edge small = add_detail(field, medium, 2, SMALL_DETAIL, point, crisp, 1.0);
    return MEDIUM_DETAIL.crisp_billow * medium.noise.x + SMALL_SHARE * SMALL_DETAIL.crisp_billow * small.noise.x;
}

// From -1 where the surface that a ray meets is turned from the light, to 1 where it is turned toward it.
float cloud_relief(FIELD field, cloud_ray ray, cloud_trace trace) {
    float along_m = trace.moment_m / trace.opacity - RELIEF_SKIN / LAYER.extinction_per_m;
    float shown = saturate(2.0 - ray.footprint * step_at(ray, along_m) * (2.0 / RELIEF_FOOTPRINT_M));
    if (shown <= 0.0) {
        return 0.0;
    }
    vec3 point = point_along(ray.start, ray.direction, ray.curve, along_m);
    float crisp = LAYER.crisp * eased((point.y - LAYER.base_m - 20.0) / 260.0);
    // Light comes from the sun and the zenith, and only a slope across the line of sight shows.
    vec3 lightward = world.light_direction + vec3(0.0, 0.4, 0.0);
    lightward -= ray.direction * dot(lightward, ray.direction);
    lightward *= RELIEF_BASELINE_M * inversesqrt(dot(lightward, lightward) + 0.2);
    vec2 large = add_detail(field, cloud_edge(0.0, 0.0, vec2(0.0)), 0, LARGE_DETAIL, point, crisp, 1.0).noise;
    float slope = (billows_m(field, large, point + lightward, crisp) - billows_m(field, large, point, crisp)) *
                  (shown * mix(0.4, 1.0, crisp) / RELIEF_BASELINE_M);
    return slope * inversesqrt(1.0 + slope * slope);
}

// What that makes of a point's radiance for each lux of sun. Diffuse light casts fainter shading.
float in_relief(float glow, float relief) {
    const float SUNLIT_GLOW = 0.2;
    return glow * (1.0 + RELIEF_DEPTH * relief * mix(RELIEF_IN_SHADE, 1.0, saturate(glow / SUNLIT_GLOW)));
}

#endif
