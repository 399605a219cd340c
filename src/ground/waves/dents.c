// What a contact does to the water in a tick.
//
// A hull presses with its draught. Counted from the hollow that this makes at rest, that is the same as adding the
// water that it has newly pushed aside and taking away what it has left, so only motion through the water makes waves.
#include "base/maths.h"
#include "ground/waves/state.h"

static const double SLOWEST_MS = 0.002; // less is rest
static const double DEEP_SPREAD =
    0.25; // of the depth squared: the variance with which a source there reaches the surface
static const double SWEEP_SPREAD = 1.0 / 6; // of a tick's travel squared: it joins the dents of a fast contact
static const double RIM_SPREAD = 10;        // the variance of a crater's rim over its own

// The part below a level, by its volume, middle and covariance. Its volume is 0 if there is none.
static wave_dent immersed_part(const ellipsoid *body, double level_m) {
    const double(*shape)[3] = body->shape;
    const double tall_m = sqrt(shape[1][1]);
    const double wet = wlk_clamp((level_m - body->middle[1]) / tall_m + 1, 0, 2); // in radii, from the keel up
    // Of a cap of the unit sphere.
    const double centroid = wet * (8 - 3 * wet) / (4 * (3 - wet));
    const double square = wet * wet * (15 - 6 * wet) / (10 * (3 - wet));
    const double across = (2 * centroid - square) / 4;
    const double upright = square - centroid * centroid;

    const double lean[2] = {shape[0][1] / tall_m, shape[2][1] / tall_m};
    const double section[3] = {shape[0][0] - lean[0] * lean[0], shape[0][2] - lean[0] * lean[1],
                               shape[2][2] - lean[1] * lean[1]};
    const double area_m2 = WLK_PI * sqrt(wlk_max(section[0] * section[2] - section[1] * section[1], 0));
    const double deep_m = level_m - body->middle[1] - (centroid - 1) * tall_m;
    const double spread_m2 = DEEP_SPREAD * deep_m * deep_m;
    return (wave_dent){.x = body->middle[0] + (centroid - 1) * lean[0],
                       .z = body->middle[2] + (centroid - 1) * lean[1],
                       .xx = across * section[0] + upright * lean[0] * lean[0] + spread_m2,
                       .xz = across * section[1] + upright * lean[0] * lean[1],
                       .zz = across * section[2] + upright * lean[1] * lean[1] + spread_m2,
                       .volume_m3 = area_m2 * tall_m * wet * wet * (3 - wet) / 3};
}

static bool is_at_rest(const ellipsoid *before, const ellipsoid *after, const double travel_m[3]) {
    double turned_m2 = 0;
    double size_m2 = 0;
    for (int i = 0; i < 9; i++) {
        turned_m2 += fabs(after->shape[i / 3][i % 3] - before->shape[i / 3][i % 3]);
        size_m2 += i % 4 == 0 ? after->shape[i / 3][i % 3] : 0;
    }
    const double moved_m = fabs(travel_m[0]) + fabs(travel_m[1]) + fabs(travel_m[2]) + turned_m2 / sqrt(size_m2);
    return moved_m < SLOWEST_MS * WAVE_TICK_S;
}

// A body that strikes the water opens a crater, whose radius grows as the fourth root of its energy, and heaps the
// water round it.
static void strike(const ellipsoid *body, const wave_dent *immersed, double entered_m3, double fall_ms,
                   wave_dent dents[2]) {
    const double(*shape)[3] = body->shape;
    const double half_gap = 0.5 * (shape[0][0] - shape[2][2]);
    const double narrowest_m2 =
        0.5 * (shape[0][0] + shape[2][2]) - sqrt(half_gap * half_gap + shape[0][2] * shape[0][2]);
    const double widening = sqrt(1 + fall_ms * fall_ms / (WAVE_GRAVITY_MS2 * sqrt(wlk_max(narrowest_m2, 1e-6))));
    const double crater_m3 = 0.5 * entered_m3 * (widening * sqrt(widening) - 1);
    for (int i = 0; i < 2; i++) {
        const double spread = 0.2 * widening * (i == 0 ? 1 : RIM_SPREAD);
        dents[i] = (wave_dent){immersed->x,          immersed->z,          spread * shape[0][0],
                               spread * shape[0][2], spread * shape[2][2], i == 0 ? -crater_m3 : crater_m3};
    }
}

uint32_t wlk_waves_dent(const wlk_world *world, const ellipsoid *before, const ellipsoid *after,
                        wave_dent dents[CONTACT_DENTS]) {
    const sounding water = wlk_waves_sound(world, after->middle[0], after->middle[2]);
    const double drift_m[2] = {(double)water.flow_ms[0] * WAVE_TICK_S, (double)water.flow_ms[1] * WAVE_TICK_S};
    const double travel_m[3] = {after->middle[0] - before->middle[0] - drift_m[0], after->middle[1] - before->middle[1],
                                after->middle[2] - before->middle[2] - drift_m[1]};
    const double bed_m = (double)water.surface_m - (double)water.depth_m;
    if (water.depth_m <= 0 || before->middle[1] + sqrt(before->shape[1][1]) < bed_m ||
        is_at_rest(before, after, travel_m)) {
        return 0;
    }
    dents[0] = immersed_part(after, (double)water.surface_m);
    dents[1] = immersed_part(before, (double)water.surface_m);
    const double entered_m3 = dents[0].volume_m3 - dents[1].volume_m3;
    if (dents[0].volume_m3 + dents[1].volume_m3 <= 0) {
        return 0;
    }
    dents[1].x += drift_m[0];
    dents[1].z += drift_m[1];
    dents[1].volume_m3 = -dents[1].volume_m3;
    for (int i = 0; i < 2; i++) {
        dents[i].xx += SWEEP_SPREAD * travel_m[0] * travel_m[0];
        dents[i].xz += SWEEP_SPREAD * travel_m[0] * travel_m[2];
        dents[i].zz += SWEEP_SPREAD * travel_m[2] * travel_m[2];
    }
    if (entered_m3 <= 0 || travel_m[1] >= 0) {
        return 2;
    }
    strike(after, &dents[0], entered_m3, -travel_m[1] / WAVE_TICK_S, dents + 2);
    return 4;
}
