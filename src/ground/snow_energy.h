// The energy balance of a snow surface, which has no heat capacity of its own. C and GLSL.
//
// The flux from above is made linear in the surface's temperature, and solved together with the pack's temperature at
// the end of the step. So the thinnest pack is stable at the longest step.
#ifndef WLK_GROUND_SNOW_ENERGY_H
#define WLK_GROUND_SNOW_ENERGY_H

#include "ground/forcing.h"

#define SUBLIMATION_J_KG 2.835e6f
#define AIR_DENSITY_K_PER_HPA 0.34837f // 100 over the gas constant of dry air
#define GROUND_HEAT_W_M2 2.0f          // round
#define NEUTRAL_EXCHANGE 0.00175f      // 0.16 / (ln(10 m / z) ln(20 m / z)), for FSM2's roughness z of 1 mm
#define CALMEST_MS 0.5f                // a mean wind of zero still stirs; round
#define BUOYANCY_M2_S2 490.5f          // g (10 m)^2 / 2 m: for wind at 10 m and temperature at 2 m
#define STABILITY_SLOPE 5.0f           // FSM
#define STABLEST_RICHARDSON 0.2f       // beyond it theory stops all exchange, and real nights do not; round
#define SATURATING_SNOW_MM_H 0.1f      // falling snow gives the air its vapour, and the pack is spared; round
#define COLDEST_SURFACE_C (-150.0f)

// The pack as its surface meets it.
DIALECT_STRUCT(snow_body)
struct snow_body {
    float albedo;
    float heat_j_m2; // over that of ice at 0 C
    float capacity_j_m2_k;
    float conductance_w_m2_k; // from the surface inward
};

DIALECT_STRUCT(snow_balance)
struct snow_balance {
    float surface_c;
    float gain_w_m2;   // from above and below
    float vapour_mm_s; // lost; negative for hoar frost
};

// The mass of air that meets the surface, in kg/m2/s. Warm air over cold snow lies still (Louis 1979, as in FSM).
FN float air_exchange(column_forcing sky, float surface_c) {
    LET wind_ms = most(sky.wind_ms, CALMEST_MS);
    LET per_kelvin = reciprocal(sky.temperature_c + FREEZING_K);
    LET buoyancy = BUOYANCY_M2_S2 * (sky.temperature_c - surface_c) * per_kelvin;
    LET stability = STABILITY_SLOPE * clamped(buoyancy * reciprocal(wind_ms * wind_ms), 0.0f, STABLEST_RICHARDSON);
    LET damping = reciprocal(1.0f + 3.0f * stability * square_root(1.0f + stability));
    LET exchange = AIR_DENSITY_K_PER_HPA * sky.pressure_hpa * per_kelvin * NEUTRAL_EXCHANGE * wind_ms * damping;
    return exchange;
}

// One step of Newton's method from a guess at the surface's temperature.
FN snow_balance balance_near(float guess_c, snow_body body, column_forcing sky, float seconds) {
    LET exchange = air_exchange(sky, guess_c);
    LET exposed = 1.0f - saturated(sky.snow_mm_h * reciprocal(SATURATING_SNOW_MM_H));
    LET vapour_per_hpa = exposed * exchange * VAPOUR_OVER_AIR * reciprocal(sky.pressure_hpa);
    const saturation ice = saturation_over_ice(guess_c);
    LET vapour = vapour_per_hpa * (ice.hpa - sky.vapour_hpa);
    LET vapour_per_k = vapour_per_hpa * ice.hpa_per_k;
    LET emitted = black_body_w_m2(guess_c);
    LET sensible_per_k = AIR_HEAT_J_KG_K * exchange;

    // The flux from above is `at_zero` less `per_k` times the surface's temperature.
    LET at_guess = (1.0f - body.albedo) * sky.shortwave_w_m2 + sky.longwave_w_m2 - emitted +
                   sensible_per_k * (sky.temperature_c - guess_c) - SUBLIMATION_J_KG * vapour;
    LET per_k = 4.0f * emitted * reciprocal(guess_c + FREEZING_K) + sensible_per_k + SUBLIMATION_J_KG * vapour_per_k;
    LET at_zero = at_guess + per_k * guess_c;

    LET in_parallel = reciprocal(per_k + body.conductance_w_m2_k);
    LET passed = body.conductance_w_m2_k * in_parallel;
    LET offered_j_m2 = body.heat_j_m2 + seconds * (passed * at_zero + GROUND_HEAT_W_M2);
    LET pack_c = least(offered_j_m2, 0.0f) * reciprocal(body.capacity_j_m2_k + seconds * passed * per_k);
    LET surface_c = clamped(at_zero * in_parallel + passed * pack_c, COLDEST_SURFACE_C, 0.0f);

    LET gain_w_m2 = at_zero - per_k * surface_c + GROUND_HEAT_W_M2;
    LET vapour_mm_s = vapour + vapour_per_k * (surface_c - guess_c);
    const snow_balance result = {surface_c, gain_w_m2, vapour_mm_s};
    return result;
}

#endif
