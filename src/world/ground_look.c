#include "world/ground_look.h"

#include "base/maths.h"
#include "base/tint.h"

#include <math.h>
#include <string.h>

typedef struct look_settings {
    double dip_deg, dip_toward_deg, saturation;
    char rock_colors[WLK_SETTING_TEXT_BYTES], sand_color[WLK_SETTING_TEXT_BYTES], tint[WLK_SETTING_TEXT_BYTES];
    int rock;
} look_settings;

enum {
    COLOR_DIGITS = 6
};

static const float BRIGHTEST_GRADED = 0.95f;
static const vec3 QUARTZ_SAND = {0.48f, 0.355f, 0.225f};

// In the order of the choices. Neighbouring colours are those of beds that lie together. A dip of 6 degrees
// toward 57 is that of the ground's own ledges.
static const rock_kind ROCKS[] = {
    {4,
     {{0.165f, 0.167f, 0.17f}, {0.2f, 0.196f, 0.186f}, {0.205f, 0.182f, 0.15f}, {0.245f, 0.215f, 0.175f}},
     6,
     0.6f,
     1,
     0.7f},
    {3, {{0.205f, 0.203f, 0.2f}, {0.26f, 0.247f, 0.228f}, {0.29f, 0.243f, 0.205f}}, 24, 0, 1.3f, 1},
    {4,
     {{0.165f, 0.166f, 0.167f}, {0.21f, 0.203f, 0.188f}, {0.265f, 0.245f, 0.205f}, {0.275f, 0.215f, 0.145f}},
     6,
     0.9f,
     0.85f,
     0.35f},
    {5,
     {{0.215f, 0.14f, 0.108f},
      {0.29f, 0.18f, 0.122f},
      {0.255f, 0.175f, 0.133f},
      {0.33f, 0.23f, 0.155f},
      {0.34f, 0.28f, 0.21f}},
     6,
     1,
     0.9f,
     0.35f},
    {3, {{0.149f, 0.152f, 0.159f}, {0.16f, 0.155f, 0.15f}, {0.18f, 0.15f, 0.128f}}, 0, 0.3f, 1.7f, 0.5f},
    {4,
     {{0.142f, 0.154f, 0.175f}, {0.17f, 0.183f, 0.2f}, {0.17f, 0.155f, 0.17f}, {0.175f, 0.19f, 0.178f}},
     55,
     1,
     0.55f,
     0.2f},
};

static int digit_of(char letter) {
    static const char DIGITS[] = "0123456789abcdef0123456789ABCDEF";
    return (int)(strchr(DIGITS, letter) - DIGITS) % 16;
}

static float channel_of(const char *digits) {
    const float coded = (float)(16 * digit_of(digits[0]) + digit_of(digits[1])) / 255;
    return coded <= 0.04045f ? coded / 12.92f : (float)wlk_pow((double)((coded + 0.055f) / 1.055f), 2.4);
}

// Returns how many colours the text lists, or 0 if it is no list of at most `most`.
static uint32_t read_colors(const char *text, vec3 *colors, uint32_t most) {
    for (uint32_t count = 0; count < most; text++) {
        text += strspn(text, " ");
        text += *text == '#';
        if (strspn(text, "0123456789abcdefABCDEF") != COLOR_DIGITS) {
            return 0;
        }
        colors[count++] = (vec3){channel_of(text), channel_of(text + 2), channel_of(text + 4)};
        text += COLOR_DIGITS + strspn(text + COLOR_DIGITS, " ");
        if (*text != ',') {
            return *text == '\0' ? count : 0;
        }
    }
    return 0;
}

static wlk_status check_palette(const char *text) {
    vec3 colors[MOST_ROCK_COLORS];
    if (strcmp(text, WLK_AUTO) != 0 && read_colors(text, colors, MOST_ROCK_COLORS) == 0) {
        return wlk_fail(WLK_INVALID,
                        "\"%s\" is no palette: give auto, or 1 to %d sRGB colours such as \"8a7f72,9c6b4e\"", text,
                        MOST_ROCK_COLORS);
    }
    return WLK_OK;
}

static wlk_status check_color(const char *text) {
    vec3 color;
    if (strcmp(text, WLK_AUTO) != 0 && read_colors(text, &color, 1) == 0) {
        return wlk_fail(WLK_INVALID, "\"%s\" is no colour: give auto, or one in sRGB such as \"b59d7c\"", text);
    }
    return WLK_OK;
}

#define ROW(name, type) "ground." #name, offsetof(look_settings, name), WLK_SETTING_##type

static const wlk_setting SETTINGS[] = {
    {ROW(rock, CHOICE), "gneiss", "The rock of cliffs, scree and boulders: its colours, beds, joints and grain",
     .choices = "gneiss|granite|limestone|sandstone|basalt|slate"},
    {ROW(rock_colors, TEXT), WLK_AUTO,
     "Up to 8 albedos for the beds, in sRGB, such as 8a7f72,9c6b4e; auto takes the rock's", .check = check_palette},
    {ROW(dip_deg, NUMBER), WLK_AUTO, "How steeply the beds are tilted; auto takes the rock's", .unit = "deg",
     .max = 90},
    {ROW(dip_toward_deg, NUMBER), "57", "The bearing toward which the beds sink", .unit = "deg", .max = 360},
    {ROW(sand_color, TEXT), WLK_AUTO, "The albedo of sand, in sRGB, such as b59d7c", .check = check_color},
    {ROW(saturation, NUMBER), "1", "Grades the land but not its snow or water: 0 is grey, and 1 leaves it alone",
     .max = 4},
    WLK_TINT_SETTING("ground.tint", offsetof(look_settings, tint),
                     "Red, green and blue factors, from 0 to 4, for the land after its saturation"),
};

const wlk_system wlk_ground_look_system = {WLK_SYSTEM_SETTINGS(SETTINGS, look_settings), .local = true};

ground_look wlk_ground_look_of(const wlk_world *world) {
    const look_settings *set = wlk_system_settings(world, &wlk_ground_look_system);
    ground_look look = {ROCKS[set->rock], (float)set->dip_toward_deg, QUARTZ_SAND, (float)set->saturation,
                        wlk_tint_of(set->tint)};
    const uint32_t own_colors = read_colors(set->rock_colors, look.rock.colors, MOST_ROCK_COLORS);
    look.rock.color_count = own_colors > 0 ? own_colors : look.rock.color_count;
    look.rock.dip_deg = isnan(set->dip_deg) ? look.rock.dip_deg : (float)set->dip_deg;
    read_colors(set->sand_color, &look.sand, 1);
    return look;
}

static float graded_channel(float channel, float grey, float saturation, float tint) {
    return wlk_clampf(wlk_lerpf(grey, channel, saturation) * tint, 0, BRIGHTEST_GRADED);
}

vec3 wlk_ground_graded(const wlk_world *world, vec3 albedo) {
    const look_settings *set = wlk_system_settings(world, &wlk_ground_look_system);
    const float grey = 0.2126f * albedo.x + 0.7152f * albedo.y + 0.0722f * albedo.z;
    const float saturation = (float)set->saturation;
    const vec3 tint = wlk_tint_of(set->tint);
    return (vec3){graded_channel(albedo.x, grey, saturation, tint.x),
                  graded_channel(albedo.y, grey, saturation, tint.y),
                  graded_channel(albedo.z, grey, saturation, tint.z)};
}
