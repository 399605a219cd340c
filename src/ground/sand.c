#include "ground/sand.h"

typedef struct sand_settings {
    bool enabled;
} sand_settings;

static const wlk_setting SETTINGS[] = {
    {"sand.enabled", offsetof(sand_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether a dust storm is drawn with sand streaming along the ground. The dunes stay where they are"},
};

const wlk_system wlk_sand_system = {WLK_SYSTEM_SETTINGS(SETTINGS, sand_settings)};

bool wlk_sand_blows(const wlk_world *world) {
    const sand_settings *settings = wlk_system_settings(world, &wlk_sand_system);
    return settings->enabled;
}
