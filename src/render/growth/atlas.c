#include "render/growth/atlas.h"

#include "base/dialect.h"
#include "render/growth/canvas.h"

enum {
    CHANNELS = 4,
    ROW_BYTES = CHANNELS * GROWTH_WIDTH,
    MOST_DAUBS = GROWTH_WIDTH * STRIP_TEXELS,
};

_Static_assert(MOST_DAUBS >= FLOOR_TEXELS * FLOOR_TEXELS, "every picture fits the canvas");

typedef struct studio {
    daub daubs[MOST_DAUBS];
    uint8_t texels[GROWTH_HEIGHT * ROW_BYTES];
} studio;

static canvas blank(studio *room, int width, int height, int seed) {
    for (int i = 0; i < width * height; i++) {
        room->daubs[i] = (daub){.nearness = -1e9f};
    }
    return (canvas){room->daubs, width, height, hash_bits((uint32_t)seed)};
}

static uint8_t byte_of(float value) {
    return (uint8_t)(255 * saturated(value) + 0.5f);
}

// What brings a picture's light to MEAN_LIGHT, so that it is detail over any albedo.
static vec3 gain_of(const canvas *sheet, bool light_is_first, bool is_opaque) {
    float light = 0;
    float cover = 0;
    for (int i = 0; i < sheet->width * sheet->height; i++) {
        light += light_is_first ? sheet->daubs[i].ink.x : sheet->daubs[i].ink.z;
        cover += is_opaque ? 1 : sheet->daubs[i].cover;
    }
    const float gain = MEAN_LIGHT * cover / light;
    return light_is_first ? (vec3){gain, 1, 1} : (vec3){1, 1, gain};
}

static void hang(studio *room, const canvas *sheet, int left, int top, vec3 gain) {
    const daub *from = sheet->daubs;
    for (int y = 0; y < sheet->height; y++) {
        uint8_t *to = &room->texels[(top + y) * ROW_BYTES + left * CHANNELS];
        for (int x = 0; x < sheet->width; x++, from++, to += CHANNELS) {
            to[0] = byte_of(gain.x * from->ink.x);
            to[1] = byte_of(gain.y * from->ink.y);
            to[2] = byte_of(gain.z * from->ink.z);
            to[3] = byte_of(from->cover);
        }
    }
}

static void paint(studio *room) {
    for (int strip = 0; strip < STRIPS; strip++) {
        canvas sheet = blank(room, GROWTH_WIDTH, STRIP_TEXELS, strip);
        wlk_paint_strip(&sheet, strip);
        hang(room, &sheet, 0, strip * STRIP_TEXELS, gain_of(&sheet, true, false));
    }
    for (int is_soil = 0; is_soil < 2; is_soil++) {
        canvas sheet = blank(room, FLOOR_TEXELS, FLOOR_TEXELS, STRIPS + is_soil);
        (is_soil ? wlk_paint_soil : wlk_paint_thatch)(&sheet);
        hang(room, &sheet, is_soil * FLOOR_TEXELS, FLOOR_TOP, gain_of(&sheet, !is_soil, is_soil));
    }
    for (int i = 0; i < (CROWN_SHRUB + 1) * CROWN_VIEWS; i++) {
        const int crown = i / CROWN_VIEWS;
        const int side = crown == CROWN_SHRUB ? 2 * TREE_TEXELS : TREE_TEXELS;
        canvas sheet = blank(room, side, side, 2 * STRIPS + crown);
        wlk_paint_crown(&sheet, crown, i % CROWN_VIEWS);
        hang(room, &sheet, i * side % GROWTH_WIDTH, CROWNS_TOP + crown / 2 * TREE_TEXELS,
             gain_of(&sheet, false, false));
    }
}

// In place. Ties round up and down by turns, or the levels would grow brighter.
static void halve(uint8_t *texels, size_t width, size_t height) {
    const size_t pitch = CHANNELS * width;
    uint8_t *to = texels;
    for (size_t y = 0; y < height; y += 2) {
        for (size_t x = 0; x < width; x += 2) {
            const uint8_t *from = texels + y * pitch + CHANNELS * x;
            for (size_t i = 0; i < CHANNELS; i++) {
                const size_t sum = (size_t)from[i] + from[i + CHANNELS] + from[i + pitch] + from[i + pitch + CHANNELS];
                *to++ = (uint8_t)((sum + 1 + (x + y) / 2 % 2) / 4);
            }
        }
    }
}

void wlk_growth_atlas_upload(const render_frame *frame) {
    studio *room = wlk_allocate(frame->allocator, 1, sizeof *room);
    if (!room) {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
        return;
    }
    gpu_image *atlas =
        wlk_gpu_image(frame->scope, &(gpu_image_desc){"growth_atlas", GPU_RGBA8, GROWTH_WIDTH, GROWTH_HEIGHT,
                                                      .levels = GROWTH_LEVELS, .wrap = GPU_REPEAT});
    paint(room);
    for (uint32_t level = 0; level < GROWTH_LEVELS; level++) {
        wlk_gpu_upload_image(atlas, level, room->texels);
        halve(room->texels, GROWTH_WIDTH >> level, GROWTH_HEIGHT >> level);
    }
    wlk_release(frame->allocator, room);
}
