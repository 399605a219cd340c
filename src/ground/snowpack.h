// A snowpack of one layer: it gathers, trades heat, melts, refreezes, drains, settles and dulls. C and GLSL.
//
// "FSM" marks the default values of Essery's Factorial Snow Model and its successor. docs/surface.md has the method.
#ifndef WLK_GROUND_SNOWPACK_H
#define WLK_GROUND_SNOWPACK_H

#include "ground/snow_energy.h"

#define FUSION_J_KG 334000.0f
#define ICE_HEAT_J_KG_K 2100.0f
#define WATER_HEAT_J_KG_K 4180.0f
#define ICE_KG_M3 917.0f
#define FRESH_SNOW_KG_M3 100.0f       // FSM
#define SETTLED_COLD_KG_M3 300.0f     // FSM
#define SETTLED_WET_KG_M3 500.0f      // FSM
#define SETTLING_S 7.2e5f             // FSM
#define HELD_MM_PER_M 30.0f           // of liquid, in a metre of pores; FSM
#define SNOW_CONDUCTIVITY_W_M_K 0.24f // FSM
#define DAILY_WAVE_M 0.1f             // how deep the day's warmth reaches; round
#define FRESH_ALBEDO 0.85f            // FSM
#define OLD_ALBEDO 0.5f               // FSM
#define COLD_DULLING_S 3.6e6f         // FSM
#define MELT_DULLING_S 3.6e5f         // FSM
#define BRIGHTENING_MM 10.0f          // of snowfall; FSM
#define HIDING_DEPTH_M 0.05f          // hides short grass; round
#define LEAST_SNOW_MM 1e-9f           // keeps quotients finite
#define DEEPEST_SNOW_MM 1e5f          // what an endless blizzard adds beyond it leaves as runoff

// All zeros is bare ground.
DIALECT_STRUCT(snowpack)
struct snowpack {
    float water_mm;  // ice and liquid
    float owed_mm;   // what rounding has kept out of that so far
    float heat_j_m2; // over that of ice at 0 C: liquid if positive, cold content if negative
    float depth_m;
    float dullness; // 0 fresh, 1 old
    float surface_c;
};

DIALECT_STRUCT(snowpack_result)
struct snowpack_result {
    snowpack pack;
    float runoff_mm, vapour_mm;
};

FN float snow_albedo(snowpack pack) {
    return blend(FRESH_ALBEDO, OLD_ALBEDO, pack.dullness);
}

// Rises from 0 to 1 as `x` does, steeply at first and level at the end.
FN float filling(float x) {
    LET lacking = 1.0f - saturated(x);
    LET share = 1.0f - lacking * lacking;
    return share;
}

FN float snow_cover(snowpack pack) {
    LET cover = filling(pack.depth_m * reciprocal(HIDING_DEPTH_M));
    return cover;
}

FN float liquid_mm_of(float heat_j_m2, float water_mm) {
    LET liquid_mm = clamped(heat_j_m2 * reciprocal(FUSION_J_KG), 0.0f, water_mm);
    return liquid_mm;
}

// 1 - exp(-x) for x >= 0, to second order, and without cancellation in a short step.
FN float relaxed(float x) {
    LET growth = x + 0.5f * x * x;
    LET share = least(growth * reciprocal(1.0f + growth), 1.0f);
    return share;
}

// The surface dulls, faster while it melts, and snowfall renews it.
FN float dullness_after(snowpack pack, float snow_mm, float surface_c, float seconds) {
    LET ageing = seconds * (surface_c < 0.0f ? reciprocal(COLD_DULLING_S) : reciprocal(MELT_DULLING_S));
    LET both = ageing + snow_mm * reciprocal(BRIGHTENING_MM);
    return flushed(saturated(blend(pack.dullness, ageing * reciprocal(most(both, 1e-20f)), relaxed(both))));
}

// The density relaxes toward that of settled snow, which is higher the wetter it is.
FN float settled_depth_m(float depth_m, float water_mm, float wet_share, float seconds) {
    LET density = water_mm * reciprocal(most(depth_m, 1e-20f));
    LET settled = most(blend(SETTLED_COLD_KG_M3, SETTLED_WET_KG_M3, wet_share), density);
    LET gain = (settled - density) * relaxed(seconds * reciprocal(SETTLING_S));
    LET shrunk_m = depth_m - depth_m * gain * reciprocal(most(density + gain, 1.0f));
    LET solid_m = water_mm * reciprocal(ICE_KG_M3);
    return most(shrunk_m, solid_m);
}

// `rain_mm` is what lands on the pack in this step. Water is conserved: see column_step().
FN snowpack_result snowpack_step(snowpack pack, column_forcing sky, float rain_mm, float seconds) {
    // Snow and rain bring their mass and their heat.
    LET snow_mm = sky.snow_mm_h * (seconds * HOURS_PER_SECOND);
    LET fallen_mm = snow_mm + rain_mm;
    LET laden_mm = pack.water_mm + fallen_mm;
    LET laden_m = pack.depth_m + snow_mm * reciprocal(FRESH_SNOW_KG_M3);
    LET laden_ice_mm = pack.water_mm - liquid_mm_of(pack.heat_j_m2, pack.water_mm) + snow_mm;
    LET laden_j_m2 = pack.heat_j_m2 + snow_mm * ICE_HEAT_J_KG_K * least(sky.temperature_c, 0.0f) +
                     rain_mm * (FUSION_J_KG + WATER_HEAT_J_KG_K * most(sky.temperature_c, 0.0f));

    // The surface trades heat and vapour, made linear about the temperature that it last had.
    LET capacity = ICE_HEAT_J_KG_K * most(laden_mm, LEAST_SNOW_MM);
    LET conductance = SNOW_CONDUCTIVITY_W_M_K * reciprocal(clamped(0.5f * laden_m, 0.001f, DAILY_WAVE_M));
    const snow_body body = {snow_albedo(pack), laden_j_m2, capacity, conductance};
    LET guess_c = pack.water_mm > 0.0f ? most(pack.surface_c, COLDEST_SURFACE_C) : sky.temperature_c;
    const snow_balance balance = balance_near(least(guess_c, 0.0f), body, sky, seconds);
    LET vapour_mm = laden_mm > 0.0f ? least(balance.vapour_mm_s * seconds, laden_mm) : 0.0f;
    LET kept_mm = laden_mm - vapour_mm;
    LET warmed_j_m2 = most(laden_j_m2 + balance.gain_w_m2 * seconds, COLDEST_SURFACE_C * capacity);

    // Ice that goes takes its depth along; water that freezes adds none. The pores hold some liquid, and the rest
    // drains.
    LET liquid_mm = liquid_mm_of(warmed_j_m2, kept_mm);
    LET ice_mm = kept_mm - liquid_mm;
    LET thawed_m = ice_mm < laden_ice_mm ? laden_m * ice_mm * reciprocal(most(laden_ice_mm, LEAST_SNOW_MM)) : laden_m;
    LET room_mm = HELD_MM_PER_M * most(thawed_m - ice_mm * reciprocal(ICE_KG_M3), 0.0f);
    LET held_mm = least(liquid_mm, room_mm);
    LET drained_mm = (liquid_mm - held_mm) + most(ice_mm - DEEPEST_SNOW_MM, 0.0f);
    LET heat_j_m2 = warmed_j_m2 > 0.0f ? held_mm * FUSION_J_KG : warmed_j_m2;

    // A compensated sum, so that the lightest snowfall tells on the deepest pack.
    LET change_mm = fallen_mm - vapour_mm - drained_mm + pack.owed_mm;
    LET water_mm = pack.water_mm + change_mm;
    LET owed_mm = change_mm - (water_mm - pack.water_mm);

    LET wet_share = held_mm * reciprocal(most(room_mm, LEAST_SNOW_MM));
    LET depth_m = settled_depth_m(thawed_m, water_mm, wet_share, seconds);
    LET dullness = dullness_after(pack, snow_mm, balance.surface_c, seconds);
    const bool lies = least(ice_mm, water_mm) > LEAST_SNOW_MM;
    LET runoff_mm = lies ? drained_mm : most(drained_mm + water_mm, 0.0f);
    const snowpack after = {lies ? water_mm : 0.0f, lies ? flushed(owed_mm) : 0.0f, lies ? flushed(heat_j_m2) : 0.0f,
                            lies ? depth_m : 0.0f,  lies ? dullness : 0.0f,         lies ? balance.surface_c : 0.0f};
    const snowpack_result result = {after, runoff_mm, vapour_mm};
    return result;
}

#endif
