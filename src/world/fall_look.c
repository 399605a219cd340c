#include "world/fall_look.h"

#include "base/system.h"
#include "base/tint.h"

#include <math.h>

typedef struct look_settings {
    double amount, opacity, fall_scale, wind_scale, flake_spread, smallest_px, shutter_s, debris;
    char tint[WLK_SETTING_TEXT_BYTES];
    int look, volume;
} look_settings;

enum {
    VOLUME_OF_LOOK,
    VOLUME_NEAR,
    VOLUME_VIEW
};

#define PART(name) "precipitation." #name, offsetof(look_settings, name), WLK_SETTING_NUMBER, WLK_AUTO

static const wlk_setting SETTINGS[] = {
    {"precipitation.look", offsetof(look_settings, look), WLK_SETTING_CHOICE, "natural",
     "The style of falling rain, snow, hail and dust, which parts left at auto follow; readable suits strategy cameras",
     .choices = "natural|readable"},
    {"precipitation.volume", offsetof(look_settings, volume), WLK_SETTING_CHOICE, WLK_AUTO,
     "Particles are true to scale and near the eye, or grow to cover the view", .choices = "auto|near|view"},
    {PART(amount), "A factor for the number of particles, within the quality's limit; 0 draws none", .max = 16},
    {PART(opacity), "A factor for each particle's opacity", .max = 64},
    {PART(fall_scale), "A factor for the speed at which particles fall", .min = 0.05, .max = 8},
    {PART(wind_scale), "A factor for the wind that particles ride", .max = 4},
    {PART(flake_spread), "How much snowflakes differ in size; 0 makes them alike", .max = 1},
    {PART(smallest_px), "Particles are enlarged to this width", .unit = "px", .max = 16},
    {PART(shutter_s), "The time over which a drop draws its streak", .unit = "s", .max = 0.25},
    {PART(debris), "A factor for the leaves and straw that a gale carries", .max = 16},
    WLK_TINT_SETTING("precipitation.tint", offsetof(look_settings, tint),
                     "Red, green and blue factors, from 0 to 4, for the particles"),
};

const wlk_system wlk_fall_look_system = {WLK_SYSTEM_SETTINGS(SETTINGS, look_settings), .local = true};

// In the order of the choices.
static const wlk_fall_look LOOKS[] = {
    {.amount = 1,
     .opacity = 1,
     .fall_scale = 1,
     .wind_scale = 1,
     .flake_spread = 0.6f,
     .shutter_s = 1.0f / 50,
     .debris = 1},
    {.amount = 0.4f,
     .opacity = 3,
     .fall_scale = 1.2f,
     .wind_scale = 0.5f,
     .flake_spread = 0.35f,
     .smallest_px = 1.5f,
     .shutter_s = 1.0f / 24,
     .debris = 1,
     .covers_view = true},
};

static float or_look(double setting, float of_look) {
    return isnan(setting) ? of_look : (float)setting;
}

wlk_fall_look wlk_fall_look_of(const wlk_world *world) {
    const look_settings *set = wlk_system_settings(world, &wlk_fall_look_system);
    const wlk_fall_look *look = &LOOKS[set->look];
    return (wlk_fall_look){
        .amount = or_look(set->amount, look->amount),
        .opacity = or_look(set->opacity, look->opacity),
        .fall_scale = or_look(set->fall_scale, look->fall_scale),
        .wind_scale = or_look(set->wind_scale, look->wind_scale),
        .flake_spread = or_look(set->flake_spread, look->flake_spread),
        .smallest_px = or_look(set->smallest_px, look->smallest_px),
        .shutter_s = or_look(set->shutter_s, look->shutter_s),
        .debris = or_look(set->debris, look->debris),
        .tint = wlk_tint_of(set->tint),
        .covers_view = set->volume == VOLUME_OF_LOOK ? look->covers_view : set->volume == VOLUME_VIEW,
    };
}
