// Small maps, painted by a function.
#ifndef TESTS_TEXTURES_SWATCH_H
#define TESTS_TEXTURES_SWATCH_H

#include "check.h"

#include <welkin/ground_maps.h>

enum {
    SWATCH_SIDE = 64
};

typedef struct swatch {
    uint8_t texels[SWATCH_SIDE][SWATCH_SIDE][3];
} swatch;

static inline wlk_ground_map map_of(const swatch *painted) {
    return (wlk_ground_map){&painted->texels[0][0][0], SWATCH_SIDE, SWATCH_SIDE, 3, 0};
}

static inline wlk_ground_map even_map(swatch *painted, uint8_t red, uint8_t green, uint8_t blue) {
    for (int i = 0; i < SWATCH_SIDE * SWATCH_SIDE; i++) {
        memcpy(painted->texels[i / SWATCH_SIDE][i % SWATCH_SIDE], (uint8_t[]){red, green, blue}, 3);
    }
    return map_of(painted);
}

static inline wlk_ground_map grey_map(swatch *painted, double (*byte_at)(int x, int y)) {
    for (int i = 0; i < SWATCH_SIDE * SWATCH_SIDE; i++) {
        memset(painted->texels[i / SWATCH_SIDE][i % SWATCH_SIDE], (int)byte_at(i % SWATCH_SIDE, i / SWATCH_SIDE), 3);
    }
    return map_of(painted);
}

static inline wlk_ground_texture *texture_of(wlk_ground_maps maps) {
    wlk_ground_texture *texture = NULL;
    maps.size = sizeof maps;
    assert_ok(wlk_ground_texture_create(&maps, NULL, &texture));
    return texture;
}

#endif
