// The light that a point in a cloud scatters toward the eye. For GLSL, and for C beside the path tracer.
#ifndef WLK_RENDER_CLOUDS_LIGHT_H
#define WLK_RENDER_CLOUDS_LIGHT_H

#include "render/clouds/march.h"

#define ASYMMETRY 0.85f
#define PER_SPHERE 0.0795775f // 1 / (4 pi)

// Optical depths from a point to the outside.
struct cloud_depths {
    float sun, beyond, up, down;
};
TYPE_NAME(cloud_depths)

// Cosines: the sun's and the view's rise, and the angle between the two.
struct cloud_angles {
    float sun_rise, view_rise, view_sun;
};
TYPE_NAME(cloud_angles)

// Radiance for each lux: of the sun's beam, and on a level surface from the sky and from the ground.
struct cloud_glow {
    float sun, sky, ground;
};
TYPE_NAME(cloud_glow)

FN float henyey_greenstein(float g, float cosine) {
    const float base = 1.0f + g * g - 2.0f * g * cosine;
    return PER_SPHERE * (1.0f - g * g) / (base * sqrt(base));
}

// Two lobes, with a mean cosine of ASYMMETRY.
#define FORWARD_G 0.88f
#define BACKWARD_G (-0.32f)
#define BACKWARD_SHARE 0.025f

FN float cloud_phase(float cosine) {
    return blend(henyey_greenstein(FORWARD_G, cosine), henyey_greenstein(BACKWARD_G, cosine), BACKWARD_SHARE);
}

// The optical depth of a stretch of a ray, from one sample whose edge is widened to suit it.
FN float stretch_depth(FIELD field, vec3 point, vec3 direction, float from_m, float to_m, float place,
                       float footprint_m) {
    const float length_m = to_m - from_m;
    const vec3 at = point_along(point, direction, 0.5f / 6371000.0f, from_m + place * length_m);
    const cloud_sample found = cloud_at(field, at, most(footprint_m, 0.35f * length_m));
    const float spread = 0.15f * length_m / found.edge_m;
    return LAYER.extinction_per_m * length_m * mean_fill(found.fill - spread, found.fill + spread);
}

FN cloud_depths cloud_depths_at(FIELD field, vec3 point, vec3 sun, float jitter, float footprint_m) {
    const float place = 0.3f + 0.4f * jitter;
    cloud_depths depths;
    depths.sun = stretch_depth(field, point, sun, 0.0f, 22.0f, place, footprint_m) +
                 stretch_depth(field, point, sun, 22.0f, 80.0f, place, footprint_m) +
                 stretch_depth(field, point, sun, 80.0f, 230.0f, place, footprint_m) +
                 stretch_depth(field, point, sun, 230.0f, 600.0f, 0.5f, footprint_m) +
                 stretch_depth(field, point, sun, 600.0f, 1500.0f, 0.5f, footprint_m) +
                 stretch_depth(field, point, sun, 1500.0f, 4000.0f, 0.5f, footprint_m);
    depths.beyond = stretch_depth(field, point, sun, -130.0f, 0.0f, 0.5f, footprint_m) +
                    stretch_depth(field, point, sun, -600.0f, -130.0f, 0.5f, footprint_m);
    const float height_m = point.y - LAYER.base_m;
    const float top_m = cloud_top(field, cloud_column_at(field, point.x, point.z));
    depths.up = LAYER.extinction_per_m * most(top_m - height_m - 40.0f, 0.0f);
    depths.down = LAYER.extinction_per_m * most(height_m, 0.0f);
    return depths;
}

// Diffuse radiance in a slab that a beam strikes at the cosine `rise`, after Joseph, Wiscombe and Weinman (1976).
FN float slab_glow(float above, float below, float beam_depth, float rise, float along_flux) {
    const float peak = 1.0f - ASYMMETRY * ASYMMETRY;
    const float beam = exp(-peak * beam_depth);
    const float through = exp(-peak * (above + below) / rise);
    const float flux = rise * (2.0f + 3.0f * rise + (2.0f - 3.0f * rise) * through) /
                       (4.0f + 3.0f * (1.0f - ASYMMETRY) * (above + below));
    const float fluence =
        2.0f * (rise - flux) - 3.0f * (1.0f - ASYMMETRY) * above * flux + 3.0f * rise * rise * (1.0f - beam);
    return PER_SPHERE * most(fluence + 3.0f * ASYMMETRY * (flux - rise * beam) * along_flux, 0.0f);
}

FN cloud_glow cloud_glow_of(cloud_depths depths, cloud_angles angles, float sheet) {
    const float beam = exp(-depths.sun);
    const float spread_g = 0.75f / (1.0f + 0.05f * depths.sun);
    const float rise = most(angles.sun_rise, 0.02f);
    const float heap =
        slab_glow(0.8f * depths.sun, 0.8f * depths.beyond + 2.0f, depths.sun, 0.8f, 0.4f * angles.view_sun) *
        exp(-0.015f * depths.sun);
    const float above = least(depths.up, rise * depths.sun + 0.7f * depths.up);
    const float deck = slab_glow(above, depths.down, depths.sun, rise, angles.view_rise);
    cloud_glow glow;
    glow.sun = beam * cloud_phase(angles.view_sun) +
               (exp(-0.28f * depths.sun) - beam) * henyey_greenstein(spread_g, angles.view_sun) +
               blend(heap, deck, sheet);
    const float flux = 4.0f / (4.0f + 3.0f * (1.0f - ASYMMETRY) * (depths.up + depths.down));
    const float from_sky = saturated(
        1.0f - 0.25f * flux * (2.0f + 3.0f * (1.0f - ASYMMETRY) * depths.up - 3.0f * ASYMMETRY * angles.view_rise));
    const float share = blend(0.2f + 0.65f * from_sky, from_sky, sheet);
    glow.sky = 4.0f * PER_SPHERE * share;
    glow.ground = 4.0f * PER_SPHERE * (1.0f - share);
    return glow;
}

#endif
