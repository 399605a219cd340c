// The light that a point in a cloud scatters toward the eye. For GLSL, and for C beside the path tracer.
//
// Sunlight is summed by how often it has been scattered: once, a few times, or so often that it diffuses. Diffusion is
// solved for a level deck, and estimated from its leaks for a heap. docs/cloud-light.md has the model and its errors.
#ifndef WLK_RENDER_CLOUDS_LIGHT_H
#define WLK_RENDER_CLOUDS_LIGHT_H

#include "render/clouds/probes.h"
#include "weather/clouds/phase.h"

#ifndef FITTED // the fitting tool makes them variables
#define FITTED(name, value) const float name = value;
#include "render/clouds/fitted.h"
#endif

#define GRAZING_RISE 0.03f // the Earth's curve lets a level beam out of a layer as if it rose so
#define SKIN_SHARE 0.4f    // of a soft edge, which holds no optical depth
#define PICK_FILL 0.4f     // typical of the points that the march picks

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

// Optical depths from a point to the outside.
struct cloud_depths {
    float sun, above, below;
};
TYPE_NAME(cloud_depths)

// From 0 toward 1, for x >= 0.
FN float saturating(float x) {
    return x / (1.0f + x);
}

// 1 while the sun shines on the layer's top, and 0 once it has sunk to shine on the base.
FN float sun_over(float sun_rise) {
    return saturated(0.5f + sun_rise * (0.5f / GRAZING_RISE));
}

FN float shadow_fill(float outside_m, float edge_m, float reach_m) {
    return SURFACE_FILL + (SHADOW_SWELL * reach_m - outside_m) / (edge_m + SHADOW_BLUR * reach_m);
}

FN float depth_to_sun(FIELD field, cloud_probes probes) {
    const float own_m = blend(probes.outside_m[0], probes.outside_m[1], -1.0f / (probes.ratio - 1.0f));
    float last_fill = most(shadow_fill(own_m, probes.edge_m, 0.0f), PICK_FILL);
    float from_m = 0.0f;
    float to_m = probes.nearest_m;
    float filled_m = 0.0f;
    for (int i = 0; i < SUN_PROBES; i++) {
        const float fill = shadow_fill(probes.outside_m[i], probes.edge_m, to_m);
        filled_m += (to_m - from_m) * mean_fill(last_fill, fill);
        last_fill = fill;
        from_m = to_m;
        to_m *= probes.ratio;
    }
    return LAYER.extinction_per_m * filled_m;
}

// Light spreads as it sinks, so deep down the thickness round about counts for more than the column's own. Near the
// top the sunward probes know best, since they see the noise.
FN cloud_depths cloud_depths_of(FIELD field, cloud_probes probes, float sun_rise) {
    const float column_m = most(probes.top_m - probes.height_m, 0.0f);
    const float thickness_m = most(most(LAYER.thickness_m + probes.swell_m, 0.0f), probes.closed * SHEET_THICKNESS_M);
    const float even_m = blend(column_m, thickness_m - probes.height_m, saturating(column_m / DECK_EVEN_M));
    cloud_depths depths;
    depths.sun = depth_to_sun(field, probes);
    depths.above = blend(LAYER.extinction_per_m * most(even_m - SKIN_SHARE * probes.edge_m, 0.0f),
                         depths.sun * sun_rise, exp(-DECK_SLANT_FADE * depths.sun) * saturated(4.0f * sun_rise));
    depths.below = LAYER.extinction_per_m * most(probes.height_m, 0.0f);
    return depths;
}

// The chance that the beam gets through the part of the layer that lies beyond the last probe.
FN float far_sunlight(FIELD field, cloud_probes probes, float sun_rise) {
    const float height_m = probes.height_m + probes.farthest_m * sun_rise;
    const float climb_m =
        blend(most(height_m, 0.0f), most(FAR_SHADOW_TOP * LAYER.thickness_m - height_m, 0.0f), sun_over(sun_rise));
    return exp(-LAYER.cover * climb_m / (FAR_SHADOW_M * (magnitude(sun_rise) + GRAZING_RISE)));
}

// The beam scattered once, and the broader lobe of what was scattered forward on its way: the silver lining.
FN float beam_glow(cloud_surround surround, float depth, float view_sun) {
    const float gain = LOBE_GAIN * exp(-LOBE_RIM_LOSS * surround.out_view);
    const float beam = exp(-depth);
    return beam * cloud_phase(view_sun) + gain * (exp(-LOBE_FADE * depth) - beam) * henyey_greenstein(LOBE_G, view_sun);
}

// Light that the cloud ahead has turned toward the eye, and that the point only passes on.
FN float relayed_glow(FIELD field, cloud_probes probes, float depth, float view_sun, float level) {
    const float ahead_fill = shadow_fill(probes.outside_m[AHEAD_PROBE], probes.edge_m, 0.0f);
    const float sunny_fill = shadow_fill(probes.outside_m[SUNNY_PROBE], probes.edge_m, 0.0f);
    const float ahead = LAYER.extinction_per_m * AHEAD_M * mean_fill(PICK_FILL, ahead_fill);
    const float shade = LAYER.extinction_per_m * SUNNY_M * mean_fill(ahead_fill, sunny_fill);
    const float lit = exp(-RELAY_FADE * depth) / (1.0f + RELAY_SHADE * shade);
    return RELAY_GAIN * saturating(RELAY_AHEAD * ahead) * lit * (exp(RELAY_FORWARD * view_sun) + RELAY_LEVEL * level);
}

// From 0 at a column's top toward 1 far below it.
FN float roofed(cloud_probes probes) {
    return saturating(most(probes.top_m - probes.height_m, 0.0f) / TOP_REACH_M);
}

// Diffuse light fades with the depth toward the sun, but less where it can come round through thin cloud or a rim.
FN float heap_fade(cloud_probes probes) {
    return HEAP_FADE * exp(-THIN_BYPASS * openness(probes.outside_m[AHEAD_PROBE], LEAK_SOFTNESS_M) -
                           RIM_BYPASS * probes.surround.out_view - SUNWARD_BYPASS * probes.surround.sunward);
}

// Diffuse light is strongest in a crease of a broad sunlit face. Cloud toward the sun shades it, and it leaks away
// through clear air on any other side.
FN float heap_glow(cloud_probes probes, float depth, cloud_angles angles) {
    const float buried = most(-probes.outside_m[SUN_PROBES - 2], 0.0f) / NEAR_SHADE_M;
    const float shade = buried * buried +
                        FAR_SHADE_LOSS * openness(-probes.outside_m[SUN_PROBES - 1], SHADE_SOFTNESS_M) +
                        SUNNY_SHADE_LOSS * openness(-probes.outside_m[SUNNY_PROBE], SHADE_SOFTNESS_M) +
                        LOW_SUN_LOSS * (1.0f - magnitude(angles.sun_rise));
    const float leaks = KNOB_LOSS * openness(probes.outside_m[0] - LEAK_MARGIN_M, LEAK_SOFTNESS_M) +
                        AHEAD_LEAK_LOSS * openness(probes.outside_m[AHEAD_PROBE] - LEAK_MARGIN_M, LEAK_SOFTNESS_M) +
                        SHADY_LEAK_LOSS * openness(probes.outside_m[SHADY_PROBE], BODY_SOFTNESS_M) +
                        BASE_LEAK_LOSS / (1.0f + most(probes.height_m, 0.0f) / BASE_REACH_M) +
                        TOP_LEAK_LOSS * (1.0f - roofed(probes)) + EXPOSED_LOSS * probes.surround.exposed +
                        FACE_LOSS * probes.surround.out_squared;
    const float brightest =
        HEAP_BRIGHTEST * exp(HEAP_FACING * probes.surround.out_sun + HEAP_SUNWARD * probes.surround.sunward -
                             HEAP_BACKWARD * angles.view_sun);
    return brightest * saturating(HEAP_GAIN * exp(-shade - leaks) / (1.0f + heap_fade(probes) * depth));
}

// The fill from other clouds and from the far parts of this one.
FN float fill_glow(FIELD field, cloud_probes probes, cloud_angles angles) {
    return (FILL_GAIN + FILL_NEIGHBOURS * LAYER.cover) * (magnitude(angles.sun_rise) + GRAZING_RISE) *
           exp(FILL_VIEW * angles.view_rise - FILL_LEAK_LOSS * probes.surround.exposed +
               FILL_SUNWARD * probes.surround.sunward);
}

// Diffuse radiance in a slab that a beam strikes at the cosine `rise`, after Joseph, Wiscombe and Weinman (1976).
// The point has the optical depth `before` on its lit side and `after` on the other.
FN float slab_glow(float before, float after, float rise, float along_flux) {
    const float beam = exp(-DECK_PEAK * before / rise);
    const float through = exp(-DECK_PEAK * (before + after) / rise);
    const float flux = slab_flux(rise, before + after, rise, through);
    const float fluence = 2.0f * (rise - flux) - 3.0f * TRANSPORT * before * flux + 3.0f * rise * rise * (1.0f - beam);
    return DECK_GAIN * PER_SPHERE * most(fluence + 3.0f * ASYMMETRY * (flux - rise * beam) * along_flux, 0.0f);
}

FN float sun_glow(FIELD field, cloud_probes probes, cloud_depths depths, cloud_angles angles, float sheet) {
    const float over = sun_over(angles.sun_rise);
    const float before = blend(depths.below, depths.above, over);
    const float deck = slab_glow(before, depths.above + depths.below - before, most(magnitude(angles.sun_rise), 0.01f),
                                 (2.0f * over - 1.0f) * angles.view_rise);
    const float level = sheet / (1.0f + DECK_RELIEF * LAYER.roughness * LAYER.crisp * (1.0f - probes.closed));
    const float direct = beam_glow(probes.surround, depths.sun, angles.view_sun) +
                         relayed_glow(field, probes, depths.sun, angles.view_sun, level) +
                         (1.0f - level) * heap_glow(probes, depths.sun, angles);
    return far_sunlight(field, probes, angles.sun_rise) * direct + blend(fill_glow(field, probes, angles), deck, level);
}

// The share of the ambient light that is the sky's. In a deck it is Eddington's solution for diffuse light.
FN float sky_share(cloud_probes probes, cloud_depths depths, float view_rise, float sheet) {
    const float thin = openness(probes.outside_m[AHEAD_PROBE], LEAK_SOFTNESS_M); // the eye sees what lies behind
    const float raised = saturating(most(probes.height_m, 0.0f) / SKY_HEIGHT_M);
    const float heap = saturating(
        SKY_ODDS * exp(SKY_HEIGHT * raised - SKY_ROOF * roofed(probes) + SKY_VIEW * thin * thin * view_rise));
    const float deck = (2.0f + 3.0f * TRANSPORT * depths.below + 3.0f * ASYMMETRY * view_rise) /
                       (4.0f + 3.0f * TRANSPORT * (depths.above + depths.below));
    return blend(heap, saturated(deck), sheet);
}

// Nothing is absorbed, so what is not the sky's is the ground's, and a cloud in a uniform surround returns it.
FN cloud_glow cloud_glow_of(FIELD field, cloud_probes probes, cloud_angles angles) {
    const cloud_depths depths = cloud_depths_of(field, probes, angles.sun_rise);
    const float sheet =
        most(LAYER.sheet * LAYER.sheet, probes.closed); // light still leaks sideways while there are gaps
    cloud_glow glow;
    glow.sun = sun_glow(field, probes, depths, angles, sheet);
    glow.sky = 4.0f * PER_SPHERE * sky_share(probes, depths, angles.view_rise, sheet);
    glow.ground = 4.0f * PER_SPHERE - glow.sky;
    return glow;
}

#endif
