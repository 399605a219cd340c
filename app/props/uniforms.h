// What the props' shaders read, laid out as in shaders/uniforms.glsl.
#ifndef APP_PROPS_UNIFORMS_H
#define APP_PROPS_UNIFORMS_H

#include <stdint.h>
#include <welkin/shading.h>

enum {
    MOST_LAMPS = 128,
    MOST_MOVERS = 32,
    SHADOW_SIDE_PX = 2048,
    // Depth maps from directions all over the sky, side by side in one image.
    SKY_COLUMNS = 8,
    SKY_ROWS = 6,
    SKY_MAPS = SKY_COLUMNS * SKY_ROWS,
    SKY_SIDE_PX = 640,
};

enum {
    BINDING_UNIFORMS,
    BINDING_BASE_COLORS,
    BINDING_SHADOW_MAP,
    BINDING_DEPTH,
    BINDING_SKY_MAPS,
    BINDING_WELKIN, // its uniforms, and then its textures
    BINDING_MANTLE = BINDING_WELKIN + 1 + WLK_TEXTURE_COUNT,
    BINDING_TRAILS, // their uniforms, and then their two textures
};

typedef struct lamp {
    float position[3];
    uint32_t kind;
    float direction[3];
    float unused;
    float strength[4]; // red, green and blue: cd of a point or a spot, cd/m2 of a rectangle, lux of a distant light
    float shape[4];    // a spot's inner and outer cosines, or half of a rectangle's sides
} lamp;

typedef struct sky_map {
    float from_position[16];
    float direction[3]; // toward the sky
    float texel_m;
} sky_map;

// Positions are relative to the props' own origin, unless they are said to be the camera's.
typedef struct uniforms {
    float clip_from_camera[16]; // with the jitter, and depth from 0 to 1
    float shadow_from_position[16];
    float viewer[4];   // the camera's: the eye and 1, or the direction toward it and 0
    float viewport[4]; // its corner and its size
    float origin[3];   // the props', as a position of the camera's
    float pre_exposure;
    float shadow_texel_m;
    float clear_depth;
    uint32_t lamp_count;
    float leaf_fall, autumn_color; // as in wlk_season
    float litter;                  // 1 while fallen leaves lie
    float unused[2];
    sky_map sky[SKY_MAPS];
    lamp lamps[MOST_LAMPS];
    float movers[MOST_MOVERS][16]; // from 1
} uniforms;

#endif
