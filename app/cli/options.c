#include "cli/options.h"

#include "cli/choices.h"
#include "cli/nearest.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define OPTION_NAME_BYTES 64

static const option options[OPTION_IDS] = {
    [OPTION_AT] = {"--at", "LAT,LON", "Degrees north and east (those of the terrain or weather file, else 45,7)",
                   .group = GROUP_WORLD},
    [OPTION_TIME] = {"--time", "T", "ISO 8601, or now; local standard time unless it has Z or an offset",
                     .choices = (const char *const[]){"now", NULL}, .group = GROUP_WORLD},
    [OPTION_SEED] = {"--seed", "N", "Chooses the weather, the clouds and a generated terrain (1)",
                     .group = GROUP_WORLD},
    [OPTION_WEATHER] = {"--weather", "W", "A preset, a METAR in quotes, or a file: EPW, CSV or METAR lines",
                        .setting = "weather.preset", .or_file = true, .group = GROUP_WORLD,
                        .excludes = {OPTION_CLIMATE, OPTION_BIOME}},
    [OPTION_CLIMATE] = {"--climate", "C", "A climate chooses the weather: a name, or a record to fit (temperate)",
                        .setting = "weather.climate", .or_file = true, .group = GROUP_WORLD,
                        .excludes = {OPTION_BIOME}},
    [OPTION_BIOME] = {"--biome", "B", "A biome's table chooses the weather, every minute or two",
                      .setting = "weather.biome", .group = GROUP_WORLD},
    [OPTION_TERRAIN] = {"--terrain", "T", "none, flat, plains, hills, mountains, dunes, or a file (none)",
                        .setting = "terrain.kind", .or_file = true, .group = GROUP_WORLD},
    [OPTION_SPIN_UP] = {"--spin-up", "D", "Starts this much earlier and skips to --time, for snow and wet ground",
                        .group = GROUP_WORLD, .excludes = {OPTION_LOAD}},
    [OPTION_LOAD] = {"--load", "FILE", "Continues from a save; other options apply on top", .group = GROUP_WORLD},
    [OPTION_SAVE] = {"--save", "FILE", "Saves the world at the end", .group = GROUP_WORLD | GROUP_ERODE},
    [OPTION_THREADS] = {"--threads", "N", "Threads for the world's grids (one a processor)",
                        .group = GROUP_WORLD | GROUP_ERODE},
    [OPTION_SET] = {"--set", "KEY=VALUE", "Any setting that 'welkin settings' lists; may be repeated",
                    .group = GROUP_SET},
    [OPTION_EYE] = {"--eye", "X,H,Z", "Metres east, above the ground there, and south (0,2,0)", .group = GROUP_CAMERA},
    [OPTION_LOOK] = {"--look", "HEADING,PITCH", "Degrees clockwise from north, and above the horizon (0,10)",
                     .group = GROUP_CAMERA},
    [OPTION_FOV] = {"--fov", "DEG", "The vertical field of view (45)", .group = GROUP_CAMERA},
    [OPTION_ORTHO] = {"--ortho", "METRES", "An orthographic view of this height, focused on the ground",
                      .group = GROUP_CAMERA, .excludes = {OPTION_FOV}},
    [OPTION_SIZE] = {"--size", "WxH", "In pixels (1280x720; 1920x1080 for bench)", .group = GROUP_CAMERA},
    [OPTION_QUALITY] = {"--quality", "Q", "low, medium, high, ultra or reference (high)",
                        .choices = QUALITY_CHOICES + 1, .group = GROUP_CAMERA},
    [OPTION_BACKEND] = {"--backend", "B", "The graphics API: vulkan or opengl (vulkan)", .choices = BACKEND_CHOICES,
                        .group = GROUP_BACKEND},
    [OPTION_SIM] = {"--sim", "WHERE", "Where the grid kernels run: cpu, or gpu through --backend (cpu)",
                    .choices = EXECUTOR_CHOICES, .group = GROUP_SIM},
    [OPTION_LAYER] = {"--layer", "L", "color, depth, cloud_opacity, cloud_shadow, wetness or snow (color)",
                      .choices = LAYER_CHOICES, .group = GROUP_CAMERA},
    [OPTION_OUTPUT] = {"--output", "FILE",
                       ".png; linear .exr, .hdr or .pfm; numbered, as f%04d.png; or .mp4, .mov, .mkv, .webm or .gif",
                       .group = GROUP_RENDER, .alias = "-o", .required = true},
    [OPTION_PANORAMA] = {"--panorama", NULL, "The whole sphere, equirectangular, with north in the middle",
                         .group = GROUP_RENDER, .excludes = {OPTION_FOV, OPTION_ORTHO}},
    [OPTION_OVERLAY] = {"--overlay", NULL, "Draws a grid of metres, the horizon and the sun over the picture",
                        .group = GROUP_RENDER},
    [OPTION_PASSES] = {"--passes", "N", "How many passes settle a picture (2, 4, 12, 24 or 64, by quality)",
                       .group = GROUP_RENDER},
    [OPTION_FOR] = {"--for", "D", "A sequence this long, such as 90s or 15m, numbered from 0", .group = GROUP_RENDER},
    [OPTION_FPS] = {"--fps", "N", "Its frames a second (30)", .group = GROUP_RENDER, .needs = OPTION_FOR},
    [OPTION_FRAMES] = {"--frames", "A:B", "Draws only its frames A to B, both included", .group = GROUP_RENDER,
                       .needs = OPTION_FOR},
    [OPTION_SHUTTER] = {"--shutter", "SHARE",
                        "Blurs each frame over this share of its time (0.5 in a time-lapse, else 0)",
                        .group = GROUP_RENDER, .needs = OPTION_FOR,
                        .excludes = {OPTION_REALTIME, OPTION_PANORAMA, OPTION_LAYER}},
    [OPTION_REALTIME] = {"--realtime", NULL, "One pass a frame with history kept, as a game would show it",
                         .group = GROUP_RENDER, .excludes = {OPTION_FRAMES, OPTION_PASSES}},
    [OPTION_DURATION] = {"--for", "D", "This much calendar time, such as 90s, 15m, 6h or 365d", .group = GROUP_ROWS,
                         .required = true},
    [OPTION_EVERY] = {"--every", "D", "The calendar time between rows (1h)", .group = GROUP_ROWS},
    [OPTION_COLUMNS] = {"--columns", "A,B", "The columns to print, or all (the regional ones)", .group = GROUP_ROWS},
    [OPTION_PLOT] = {"--plot", "FILE.svg", "Draws a meteogram as well", .group = GROUP_ROWS},
    [OPTION_SKIP] = {"--skip", NULL, "Skips from row to row, on regional weather alone; far faster",
                     .group = GROUP_SIMULATE},
    [OPTION_PROBE] = {"--probe", "X,H,Z", "Where local values are taken: east, above the ground, and south (0,2,0)",
                      .group = GROUP_SIMULATE},
    [OPTION_EXPORT] = {"--export", "FIELD=FILE",
                       "Writes height, sediment, snow_depth, water_depth or wetness at the end, as .asc, .tif or .png; "
                       "may be repeated",
                       .choices = (const char *const[]){"height=", "sediment=", "snow_depth=", "water_depth=",
                                                        "wetness=", NULL},
                       .group = GROUP_SIMULATE},
    [OPTION_COUNT] = {"--count", "N", "How many frames to time (300, or as many as fit in about 20 s)",
                      .group = GROUP_BENCH},
    [OPTION_VIEWS] = {"--views", "N", "How many views to draw in each frame, 64 mm apart (1)", .group = GROUP_BENCH},
    [OPTION_SPEED] = {"--speed", "M/S", "How fast the camera flies (60)", .group = GROUP_BENCH},
    [OPTION_SHADER_INPUTS] = {"--shader-inputs", NULL,
                              "Also makes the sky probe and the veil, as for a game that has shaders",
                              .group = GROUP_BENCH, .excludes = {OPTION_CPU}},
    [OPTION_FLOOD] = {"--flood", NULL, "With --sim gpu: floods all the terrain, and times one step of the water",
                      .group = GROUP_BENCH, .excludes = {OPTION_CPU}},
    [OPTION_SANDSTORM] = {"--sandstorm", NULL, "Likewise blows sand over it, and times one step of that",
                          .group = GROUP_BENCH, .excludes = {OPTION_CPU, OPTION_FLOOD}},
    [OPTION_SNOWFALL] = {"--snowfall", NULL, "Likewise snows on it, and times one step of snow and wetness",
                         .group = GROUP_BENCH, .excludes = {OPTION_CPU, OPTION_FLOOD, OPTION_SANDSTORM}},
    [OPTION_CPU] = {"--cpu", NULL, "Times every grid kernel on the processor, and needs no GPU", .group = GROUP_BENCH,
                    .excludes = {OPTION_SIM, OPTION_COUNT, OPTION_VIEWS, OPTION_SPEED}},
    [OPTION_FIDELITY] = {"--fidelity", NULL,
                         "Times nothing, and compares the 60th frame with a still at reference quality",
                         .group = GROUP_BENCH,
                         .excludes = {OPTION_CPU, OPTION_FLOOD, OPTION_SANDSTORM, OPTION_SNOWFALL}},
    [OPTION_PAIR] = {"--pair", "FILE.png", "Does that, and writes the frame above the still", .group = GROUP_BENCH,
                     .excludes = {OPTION_CPU, OPTION_FLOOD, OPTION_SANDSTORM, OPTION_SNOWFALL}},
    [OPTION_JSON] = {"--json", NULL, "Prints JSON in place of a table", .group = GROUP_BENCH},
    [OPTION_BATCH] = {"--batch", "FILE.csv", "A row for each row of utc, lat_deg and lon_deg in this file",
                      .group = GROUP_ALMANAC, .excludes = {OPTION_AT, OPTION_TIME}},
    [OPTION_MARKDOWN] = {"--markdown", NULL, "Prints the reference page", .group = GROUP_SETTINGS},
    [OPTION_ERODED] = {"--output", "FILE", "The worn terrain: .tif or .asc, which keep the place, or .png",
                       .group = GROUP_ERODE, .alias = "-o", .required = true},
    [OPTION_RAIN_FOR] = {"--for", "D", "How long it rains; an hour stands for ages, and 10m only roughens (1h)",
                         .group = GROUP_ERODE},
    [OPTION_RAIN] = {"--rain", "MM/H", "How hard; heavier rain leaves less in the valleys (50)", .group = GROUP_ERODE},
    [OPTION_MODE] = {"--mode", "M", "How the camera moves: fly, walk, isometric, or path for the scene's own (fly)",
                     .choices = MODE_CHOICES, .group = GROUP_VIEW, .excludes = {OPTION_ORTHO}},
    [OPTION_RESOLUTION] = {"--resolution", "SHARE", "Of the window's, up to 1 (as much as the device keeps up with)",
                           .group = GROUP_VIEW},
    [OPTION_FOLDER] = {"--folder", "FOLDER", "Where keys save screenshots, worlds and scenes (the present one)",
                       .group = GROUP_VIEW, .or_file = true},
    [OPTION_BARE] = {"--bare", NULL, "Starts without the panel, which Tab shows", .group = GROUP_VIEW},
};

const option *option_at(option_id id) {
    return &options[id];
}

// Options of different commands may share a name.
static wlk_status find_option(const char *name, uint32_t groups, option_id *found) {
    nearest search = nearest_to(name);
    bool exists = false;
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        const option *row = &options[id];
        bool matches = strcmp(name, row->name) == 0 || (row->alias && strcmp(name, row->alias) == 0);
        exists = exists || matches;
        if (row->group & groups) {
            if (matches) {
                *found = id;
                return WLK_OK;
            }
            nearest_offer(&search, row->name);
        }
    }
    return exists ? wlk_fail(WLK_INVALID, "%s is an option of another command", name)
                  : wlk_fail(WLK_NOT_FOUND, "there is no option %s; the nearest is %s", name, search.best);
}

static wlk_status store(arguments *args, option_id id, const char *value) {
    args->values[id] = value;
    if (id == OPTION_SET) {
        if (args->set_count == MOST_SETS) {
            return wlk_fail(WLK_TOO_LARGE, "--set is given over %d times; put the settings in a scene", MOST_SETS);
        }
        args->sets[args->set_count++] = value;
    } else if (id == OPTION_EXPORT) {
        if (args->export_count == MOST_EXPORTS) {
            return wlk_fail(WLK_TOO_LARGE, "--export is given over %d times", MOST_EXPORTS);
        }
        args->exports[args->export_count++] = value;
    }
    return WLK_OK;
}

// Takes "--name", "--name=value" or "--name value" from words[*at], and leaves `at` on the last word taken.
static wlk_status take_option(const char *const *words, int count, int *at, uint32_t groups, arguments *args) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : NULL;
    char name[OPTION_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, word);
    option_id id = OPTION_NONE;
    wlk_status status = find_option(name, groups, &id);
    if (status != WLK_OK) {
        return status;
    }
    if (!options[id].value) {
        return value ? wlk_fail(WLK_INVALID, "%s takes no value", name) : store(args, id, "");
    }
    // A value may start with one minus sign; with two it is the next option.
    if (!value && *at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0) {
        value = words[++*at];
    }
    if (!value || !*value) {
        return wlk_fail(WLK_INVALID, "%s needs a value: %s %s", name, name, options[id].value);
    }
    return store(args, id, value);
}

static wlk_status check_company(const arguments *args, const option *row) {
    if (row->needs && !args->values[row->needs]) {
        return wlk_fail(WLK_INVALID, "%s needs %s as well", row->name, options[row->needs].name);
    }
    for (size_t i = 0; i < MOST_EXCLUDED; i++) {
        if (args->values[row->excludes[i]]) {
            return wlk_fail(WLK_INVALID, "%s does not go with %s; give one of them", row->name,
                            options[row->excludes[i]].name);
        }
    }
    return WLK_OK;
}

static wlk_status check_combination(const arguments *args, uint32_t groups) {
    wlk_status status = WLK_OK;
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS && status == WLK_OK; id++) {
        const option *row = &options[id];
        if (args->values[id]) {
            status = check_company(args, row);
        } else if (row->required && (row->group & groups)) {
            status = wlk_fail(WLK_INVALID, "%s %s is missing", row->alias ? row->alias : row->name, row->value);
        }
    }
    return status;
}

// A file's name may start with a dash too.
static bool is_option(const char *word, uint32_t groups) {
    option_id id = OPTION_NONE;
    return word[0] == '-' && (find_option(word, groups, &id) == WLK_OK || word[1] == '-' || access(word, F_OK) != 0);
}

wlk_status arguments_parse(const char *const *words, int count, uint32_t groups, arguments *args) {
    *args = (arguments){0};
    wlk_status status = WLK_OK;
    bool takes_options = true;
    for (int at = 0; at < count && status == WLK_OK; at++) {
        if (takes_options && strcmp(words[at], "--") == 0) {
            takes_options = false;
        } else if (takes_options && is_option(words[at], groups)) {
            status = take_option(words, count, &at, groups, args);
        } else if (args->operand) {
            status = wlk_fail(WLK_INVALID, "'%s' after '%s' is a word too many; put a value with spaces in quotes",
                              words[at], args->operand);
        } else {
            args->operand = words[at];
        }
    }
    return status == WLK_OK ? check_combination(args, groups) : status;
}
