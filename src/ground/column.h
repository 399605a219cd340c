// One column of open ground: soil, a film of water and a snowpack. C and GLSL, with the same bits in both.
#ifndef WLK_GROUND_COLUMN_H
#define WLK_GROUND_COLUMN_H

#include "ground/snowpack.h"

#define FULL_FILM_MM 2.0f
#define SOAKED_FILM_MM 0.3f // looks as wet as it can; round
#define FULL_SOIL_MM 40.0f  // beyond what the topsoil keeps for good; round
#define DRAINING_MM_H 0.5f  // round
#define WET_ALBEDO 0.1f     // round
#define VAPORISATION_J_KG 2.47e6f
#define PSYCHROMETRIC_PER_K 6.54e-4f // the heat capacity of air, over 0.622 times the heat of vaporisation
#define STILL_DRYING_MM_S_HPA 3e-6f  // Penman's wind function, 0.26 (1 + 0.54 u) mm a day and hPa...
#define DRYING_PER_MS 0.41f          // ...with u at 2 m three quarters of that at 10 m

// All zeros is dry, bare ground.
DIALECT_STRUCT(ground_column)
struct ground_column {
    snowpack snow;
    float film_mm;
    float soil_mm; // of the runoff, what softens the ground. It takes nothing from it.
};

DIALECT_STRUCT(column_result)
struct column_result {
    ground_column column;
    float runoff_mm; // what the film had no room for
    float vapour_mm; // negative for hoar frost
    float melt_mm;   // what left the pack, less the rain that fell on it
};

FN float column_wetness(ground_column column) {
    LET wetness = filling(column.film_mm * reciprocal(SOAKED_FILM_MM));
    return wetness;
}

// Penman's evaporation from a wet surface. What the night sky takes, the ground's stored heat gives back.
FN float drying_mm_s(column_forcing sky) {
    const saturation water = saturation_over_water(sky.temperature_c);
    LET net_w_m2 = (1.0f - WET_ALBEDO) * sky.shortwave_w_m2 + sky.longwave_w_m2 - black_body_w_m2(sky.temperature_c);
    LET by_sun = most(net_w_m2, 0.0f) * reciprocal(VAPORISATION_J_KG);
    LET by_wind = STILL_DRYING_MM_S_HPA * (1.0f + DRYING_PER_MS * sky.wind_ms) * most(water.hpa - sky.vapour_hpa, 0.0f);
    LET psychrometric = PSYCHROMETRIC_PER_K * sky.pressure_hpa;
    LET rate = (water.hpa_per_k * by_sun + psychrometric * by_wind) * reciprocal(water.hpa_per_k + psychrometric);
    return rate;
}

// The film's part of column_step(), after the pack's. It is exact in a step of any length.
FN column_result film_step(ground_column before, snowpack_result above, column_forcing sky, float rain_mm,
                           float seconds) {
    LET offered_mm = before.film_mm + (rain_mm + above.runoff_mm);
    LET dried_mm = least(drying_mm_s(sky) * seconds * (1.0f - snow_cover(above.pack)), offered_mm);
    LET left_mm = offered_mm - dried_mm;
    LET held_mm = least(left_mm, FULL_FILM_MM);
    LET runoff_mm = left_mm - held_mm;
    LET vapour_mm = above.vapour_mm + dried_mm;
    LET soil_mm =
        clamped(before.soil_mm + (runoff_mm - DRAINING_MM_H * (seconds * HOURS_PER_SECOND)), 0.0f, FULL_SOIL_MM);
    const column_result result = {
        {above.pack, flushed(held_mm), flushed(soil_mm)}, runoff_mm, vapour_mm, above.runoff_mm};
    return result;
}

// Steps by up to an hour. Rain and snow, less runoff and vapour, are the change in film_mm + water_mm + owed_mm.
//
// Water adds up in steps as short as a second. Settling and dulling are then near a float's last bit, so gather the
// forcing for a minute where they matter.
FN column_result column_step(ground_column column, column_forcing sky, float seconds) {
    LET rain_mm = sky.rain_mm_h * (seconds * HOURS_PER_SECOND);
    LET on_snow_mm = rain_mm * snow_cover(column.snow);
    LET on_ground_mm = rain_mm - on_snow_mm;
    const column_result wet =
        film_step(column, snowpack_step(column.snow, sky, on_snow_mm, seconds), sky, on_ground_mm, seconds);
    LET melt_mm = wet.melt_mm - on_snow_mm;
    const column_result result = {wet.column, wet.runoff_mm, wet.vapour_mm, melt_mm};
    return result;
}

#endif
