#include "ground/erosion/erosion.h"

static const wlk_setting SETTINGS[] = {
    {"erosion.enabled", offsetof(erosion_settings, enabled), WLK_SETTING_FLAG, "true",
     .help = "Whether flowing water wears the terrain while the world runs. A bake does not need it"},
    {"erosion.pace", offsetof(erosion_settings, pace), WLK_SETTING_NUMBER, "1",
     "How many times faster than in nature the land wears while the world runs", .min = 0, .max = 1000},
};

const wlk_system wlk_erosion_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, erosion_settings),
};
