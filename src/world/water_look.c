#include "world/water_look.h"

typedef struct look_settings {
    double red_absorption_per_m, green_absorption_per_m, blue_absorption_per_m, silt_kg_m3;
} look_settings;

#define ROW(name) "water." #name, offsetof(look_settings, name), WLK_SETTING_NUMBER

static const wlk_setting SETTINGS[] = {
    {ROW(red_absorption_per_m), "0.45", "How fast water with no silt absorbs red light", .unit = "1/m", .max = 1000},
    {ROW(green_absorption_per_m), "0.06", "Likewise for green", .unit = "1/m", .max = 1000},
    {ROW(blue_absorption_per_m), "0.03", "Likewise for blue; a peaty lake has 2 or more", .unit = "1/m", .max = 1000},
    {ROW(silt_kg_m3), "0.0006", "Silt that the picture adds to what the flow carries: 0.02 is murky, and 0.5 a flood",
     .unit = "kg/m3", .max = 100},
};

const wlk_system wlk_water_look_system = {WLK_SYSTEM_SETTINGS(SETTINGS, look_settings), .local = true};

water_look wlk_water_look_of(const wlk_world *world) {
    const look_settings *settings = wlk_system_settings(world, &wlk_water_look_system);
    return (water_look){{(float)settings->red_absorption_per_m, (float)settings->green_absorption_per_m,
                         (float)settings->blue_absorption_per_m},
                        (float)settings->silt_kg_m3};
}
