#include "world/water_look.h"

typedef struct look_settings {
    double red_absorption_per_m, green_absorption_per_m, blue_absorption_per_m, stain_per_m, silt_kg_m3;
} look_settings;

// Humus absorbs e times less with every 70 nm toward the red.
static const double STAIN_RED = 0.12, STAIN_GREEN = 0.3;

#define ROW(name) "water." #name, offsetof(look_settings, name), WLK_SETTING_NUMBER

static const wlk_setting SETTINGS[] = {
    {ROW(red_absorption_per_m), "0.45", "How fast pure water absorbs red light", .unit = "1/m", .max = 1000},
    {ROW(green_absorption_per_m), "0.06", "Likewise for green", .unit = "1/m", .max = 1000},
    {ROW(blue_absorption_per_m), "0.03", "Likewise for blue", .unit = "1/m", .max = 1000},
    {ROW(stain_per_m), "0.3", "The blue that dissolved humus absorbs besides: 0 for a glacier's lake, 3 for a peat bog",
     .unit = "1/m", .max = 1000},
    {ROW(silt_kg_m3), "0.0006", "Silt that the picture adds to what the flow carries: 0.02 is murky, and 0.5 a flood",
     .unit = "kg/m3", .max = 100},
};

const wlk_system wlk_water_look_system = {WLK_SYSTEM_SETTINGS(SETTINGS, look_settings), .local = true};

water_look wlk_water_look_of(const wlk_world *world) {
    const look_settings *settings = wlk_system_settings(world, &wlk_water_look_system);
    const double stain = settings->stain_per_m;
    return (water_look){{(float)(settings->red_absorption_per_m + STAIN_RED * stain),
                         (float)(settings->green_absorption_per_m + STAIN_GREEN * stain),
                         (float)(settings->blue_absorption_per_m + stain)},
                        (float)settings->silt_kg_m3};
}
