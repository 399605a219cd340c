// Biomes: a weighted draw of a preset every minute or two. The setting weather.biome says which the player is in.
#ifndef WELKIN_BIOME_H
#define WELKIN_BIOME_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_MOST_BIOME_CHOICES 16

typedef struct wlk_biome_choice {
    char preset[WLK_SETTING_TEXT_BYTES];
    float weight; // 0 or more
} wlk_biome_choice;

typedef struct wlk_biome {
    uint32_t size;
    uint32_t choice_count;
    wlk_biome_choice choices[WLK_MOST_BIOME_CHOICES];
    // A preset that is warmer or colder is brought within these. Both 0 leave it alone.
    float coldest_c, warmest_c;
    float cloud_base_scale;  // multiplies the presets' cloud bases; 0 for 1
    float cloud_depth_scale; // and their depths
} wlk_biome;

// Adds a biome to the world's table, or replaces the one of that name. Its presets must exist.
WLK_API wlk_status wlk_biome_define(wlk_world *world, const char *name, const wlk_biome *biome);

// Looks a biome up, in the built-in table if `world` is null. A misspelt name's message offers the nearest.
WLK_API wlk_status wlk_biome_get(const wlk_world *world, const char *name, wlk_biome *biome);

// The name of biome `index`, or null past the last. `world` may be null.
WLK_API const char *wlk_biome_name(const wlk_world *world, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
