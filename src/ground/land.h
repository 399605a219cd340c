// How a grid of heights becomes endless land, in C and GLSL, so that a query and a picture agree (to
// rounding, not to the bit: these functions divide).
//
// Beyond its edges the grid is mirrored. Shears that grow with distance bend the copies, so that none looks like
// another, and their relief swells, shrinks and at last fades to level ground.
#ifndef WLK_GROUND_LAND_H
#define WLK_GROUND_LAND_H

#include "base/dialect.h"

#ifdef __STDC__
#include <math.h>
#define LAND_ROOT sqrtf
#else
#define LAND_ROOT sqrt
#endif

#define SPLINE_OVERSHOOT 0.29f   // at most, as a share of its samples' range
#define LAND_FADE_START_M 250e3f // beyond the grid; past the horizon of most summits
#define LAND_FADE_END_M 600e3f

// Rises from 0 to 1 and falls again, once a turn.
FN float land_zigzag(float turns) {
    return 2.0f * magnitude(turns - TO_FLOAT(floor_to_int(turns + 0.5f)));
}

// Nearly a sine.
FN float land_wave(float turns) {
    return 2.0f * eased(land_zigzag(turns)) - 1.0f;
}

// Mirrors a coordinate into the grid.
FN float land_fold(float along_m, float reach_m) {
    return magnitude(along_m) <= reach_m ? along_m
                                         : (2.0f * land_zigzag(along_m / (4.0f * reach_m) + 0.25f) - 1.0f) * reach_m;
}

// How far a place lies outside a grid that extends `reach_m` each way from the origin.
FN float land_beyond_m(vec2 place, vec2 reach_m) {
    float east_m = most(magnitude(place.x) - reach_m.x, 0.0f);
    float south_m = most(magnitude(place.y) - reach_m.y, 0.0f);
    return LAND_ROOT(east_m * east_m + south_m * south_m);
}

// Shears along each axis in turn, which bends the plane and cannot crease it.
FN vec2 land_bend(vec2 place, float beyond_m, float wavelength_m) {
    float swing_m = 0.045f * wavelength_m * eased(beyond_m / (0.4f * wavelength_m));
    place.x += swing_m * land_wave(place.y / wavelength_m + 0.13f);
    place.y += swing_m * land_wave(place.x / (0.83f * wavelength_m) + 0.41f);
    return place;
}

// The place on the grid whose land appears at `place`.
FN vec2 land_source(vec2 place, vec2 reach_m) {
    float beyond_m = land_beyond_m(place, reach_m);
    if (beyond_m > 0.0f) {
        float span_m = reach_m.x + reach_m.y;
        place = land_bend(place, beyond_m, 0.37f * span_m);
        place = land_bend(place, beyond_m, 1.61f * span_m);
        place = land_bend(place, beyond_m, 7.3f * span_m);
        place.x = land_fold(place.x, reach_m.x);
        place.y = land_fold(place.y, reach_m.y);
    }
    return place;
}

// The share of its source's height, above the grid's lowest, that a place has.
FN float land_gain(vec2 place, vec2 reach_m) {
    float beyond_m = land_beyond_m(place, reach_m);
    if (beyond_m == 0.0f) {
        return 1.0f;
    }
    float span_m = reach_m.x + reach_m.y;
    float swell = land_wave((place.x + 0.6f * place.y) / (2.3f * span_m)) *
                  land_wave((place.y - 0.4f * place.x) / (3.1f * span_m) + 0.2f);
    float fade = eased((beyond_m - LAND_FADE_START_M) / (LAND_FADE_END_M - LAND_FADE_START_M));
    return (1.0f - 0.2f * (1.0f + swell) * eased(beyond_m / span_m)) * (1.0f - fade);
}

// The Catmull-Rom spline from `b` to `c`: it passes through the data, with no kink.
FN float land_spline(float a, float b, float c, float d, float t) {
    float before = a - b;
    float next = c - b;
    float after = d - b;
    float cubic = after - before - 3.0f * next;
    float square = 2.0f * before + 4.0f * next - after;
    return b + 0.5f * t * (next - before + t * (square + t * cubic));
}

#endif
