// What PNG and raw elevation files do not say of themselves. welkin-io reads these by name.
#include "world/systems.h"

typedef struct file_settings {
    double cell_m, min_m, max_m, width, deepest_m;
    int format;
} file_settings;

static const wlk_setting SETTINGS[] = {
    {"terrain.file_cell_m", offsetof(file_settings, cell_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The side of a cell in a PNG or raw terrain file; auto is 10 m", .unit = "m", .min = 0.001, .max = 100000},
    {"terrain.file_min_m", offsetof(file_settings, min_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The height of the lowest level in a PNG or raw terrain file; auto is 0", .unit = "m", .min = -100000,
     .max = 100000},
    {"terrain.file_max_m", offsetof(file_settings, max_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The height of the highest level in a PNG or raw terrain file; auto is 1,000 m above the lowest", .unit = "m",
     .min = -100000, .max = 100000},
    {"terrain.file_width", offsetof(file_settings, width), WLK_SETTING_INTEGER, WLK_AUTO,
     "The cells in a row of a raw terrain file; auto finds a square, or sides of 2^n + 1", .min = 2, .max = 16384},
    {"terrain.file_format", offsetof(file_settings, format), WLK_SETTING_CHOICE, WLK_AUTO,
     "The type and byte order of a raw terrain file's samples",
     .choices = "auto|u8|u16le|u16be|i16le|i16be|f32le|f32be"},
    {"water.file_max_m", offsetof(file_settings, deepest_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The depth of the highest level in a PNG or raw file of water.initial_depth, which needs it", .unit = "m",
     .min = 0.001, .max = 20000},
};

const wlk_system wlk_terrain_file_system = {WLK_SYSTEM_SETTINGS(SETTINGS, file_settings)};
