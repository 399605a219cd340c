// The table of options, and a command line sorted by it.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <welkin/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum option_id {
    OPTION_NONE,
    OPTION_AT,
    OPTION_TIME,
    OPTION_SEED,
    OPTION_WEATHER,
    OPTION_CLIMATE,
    OPTION_BIOME,
    OPTION_TERRAIN,
    OPTION_SPIN_UP,
    OPTION_LOAD,
    OPTION_SAVE,
    OPTION_THREADS,
    OPTION_SET,
    OPTION_EYE,
    OPTION_LOOK,
    OPTION_FOV,
    OPTION_ORTHO,
    OPTION_SIZE,
    OPTION_QUALITY,
    OPTION_BACKEND,
    OPTION_SIM,
    OPTION_LAYER,
    OPTION_OUTPUT,
    OPTION_PANORAMA,
    OPTION_OVERLAY,
    OPTION_PASSES,
    OPTION_FOR,
    OPTION_FPS,
    OPTION_FRAMES,
    OPTION_SHUTTER,
    OPTION_REALTIME,
    OPTION_DURATION,
    OPTION_EVERY,
    OPTION_COLUMNS,
    OPTION_PLOT,
    OPTION_SKIP,
    OPTION_PROBE,
    OPTION_EXPORT,
    OPTION_COUNT,
    OPTION_VIEWS,
    OPTION_SPEED,
    OPTION_SHADER_INPUTS,
    OPTION_FLOOD,
    OPTION_SANDSTORM,
    OPTION_SNOWFALL,
    OPTION_CPU,
    OPTION_FIDELITY,
    OPTION_PAIR,
    OPTION_JSON,
    OPTION_BATCH,
    OPTION_MARKDOWN,
    OPTION_ERODED,
    OPTION_RAIN_FOR,
    OPTION_RAIN,
    OPTION_MODE,
    OPTION_RESOLUTION,
    OPTION_FOLDER,
    OPTION_BARE,
    OPTION_IDS
} option_id;

// A command takes whole groups.
typedef enum option_group {
    GROUP_WORLD = 1 << 0,
    GROUP_SET = 1 << 1,
    GROUP_CAMERA = 1 << 2,
    GROUP_RENDER = 1 << 3,
    GROUP_BENCH = 1 << 4,
    GROUP_ALMANAC = 1 << 5,
    GROUP_SETTINGS = 1 << 6,
    GROUP_ROWS = 1 << 7,
    GROUP_SIMULATE = 1 << 8,
    GROUP_BACKEND = 1 << 9,
    GROUP_SIM = 1 << 10,
    GROUP_ERODE = 1 << 11,
    GROUP_VIEW = 1 << 12,
} option_group;

#define MOST_EXCLUDED 4

typedef struct option {
    const char *name;
    const char *value; // what the help calls it; null for a flag
    const char *help;
    const char *alias;
    const char *const *choices; // that a shell completes, and value_choice() reads; they end with a null
    const char *setting;        // whose values it completes
    option_group group;
    bool or_file; // it completes files too, as it does for any value that is called FILE
    bool required;
    option_id needs;
    option_id excludes[MOST_EXCLUDED];
} option;

const option *option_at(option_id id);

#define MOST_SETS 256
#define MOST_EXPORTS 16

// The strings are the command line's own.
typedef struct arguments {
    const char *operand;            // or null
    const char *values[OPTION_IDS]; // the last one given: null if none, and empty for a flag
    const char *sets[MOST_SETS];    // every --set, in order
    const char *exports[MOST_EXPORTS];
    uint32_t set_count, export_count;
} arguments;

// Sorts the words after a command's name. It fails for bad usage, and does not look into the values.
wlk_status arguments_parse(const char *const *words, int count, uint32_t groups, arguments *args);

#endif
