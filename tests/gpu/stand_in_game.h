// A game on the stand-in driver, in a world that wakes every pass.
#ifndef TESTS_GPU_STAND_IN_GAME_H
#define TESTS_GPU_STAND_IN_GAME_H

#include <stdlib.h>
#include <welkin/debug.h>
#include <welkin/ground_maps.h>
#include <welkin/light.h>
#include <welkin/shading.h>
#include <welkin/shelter_map.h>
#include <welkin/simulate.h>
#include <welkin/surfaces.h>

#include "check.h"
#include "commotion.h"
#include "stand_in.h"

enum {
    SIDE_PX = 128, // of the game's images
    FRAMES_IN_FLIGHT = 2,
};

#define COMMANDS ((wlk_commands)&stand_in)

static struct {
    wlk_world *world;
    wlk_renderer *renderer;
    wlk_ground_texture *texture;
    wlk_contact_id contact;
    wlk_image color, depth, display, linear, motion, normals;
} game;

static inline int effort(void) {
    const char *text = getenv("WELKIN_EFFORT");
    const long times = text ? strtol(text, NULL, 10) : 1;
    return times > 1 ? (int)times : 1;
}

static inline wlk_ground_maps small_maps(void) {
    static const uint8_t TEXELS[4 * 4 * 4] = {200, 90, 30, 7, 150};
    return (wlk_ground_maps){sizeof(wlk_ground_maps), .color = {TEXELS, 4, 4, 3, 0}};
}

static inline int open_game(void **state) {
    (void)state;
    static const char *const SETTINGS[][2] = {{"terrain.extent_m", "400"},
                                              {"terrain.relief_m", "60"},
                                              {"terrain.kind", "mountains"},
                                              {"water.start", "rivers"},
                                              {"snow.initial_depth_m", "0.1"},
                                              {"weather.preset", "thunderstorm"},
                                              {"sky.rainbow", "on"},
                                              {"sky.halo", "on"},
                                              {"sky.aurora", "on"},
                                              {"camera.lens_drops", "1"},
                                              {"weather.cirrus_cover", "0.5"},
                                              {"weather.visibility_m", "900"},
                                              {"weather.hail_fraction", "0.2"},
                                              {"weather.precipitation_mm_h", "20"},
                                              {"erosion.enabled", "true"}};
    luck l = {{1}, 0};
    assert_ok(create_small_world(&STAND_IN_ALLOCATOR, "32", 1, &game.world));
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        assert_ok(wlk_world_set(game.world, SETTINGS[i][0], SETTINGS[i][1]));
    }
    const wlk_point focus = on_ground(game.world, 0, 2, 0);
    assert_ok(wlk_world_set_number(game.world, "waves.level_m", focus.y - 1));
    assert_ok(wlk_world_set_focus(game.world, &focus));
    for (int i = 0; i < 4; i++) {
        add_things(game.world, &l);
    }
    assert_ok(wlk_contact_add(game.world, &(wlk_contact){sizeof(wlk_contact), .radii_m = {1, 3, 1}}, &game.contact));
    assert_ok(wlk_world_settle(game.world));
    const wlk_ground_maps maps = small_maps();
    assert_ok(wlk_ground_texture_create(&maps, NULL, &game.texture));
    game.color = stand_in_image(WLK_FORMAT_RGBA16F, SIDE_PX, SIDE_PX);
    game.depth = stand_in_image(WLK_FORMAT_DEPTH32F, SIDE_PX, SIDE_PX);
    game.display = stand_in_image(WLK_FORMAT_RGBA8, SIDE_PX, SIDE_PX);
    game.linear = stand_in_image(WLK_FORMAT_RGBA32F, SIDE_PX, SIDE_PX);
    game.motion = stand_in_image(WLK_FORMAT_RGBA16F, SIDE_PX, SIDE_PX);
    game.normals = stand_in_image(WLK_FORMAT_RGBA8, SIDE_PX, SIDE_PX);
    return 0;
}

static inline int close_game(void **state) {
    (void)state;
    wlk_ground_texture_destroy(game.texture);
    wlk_world_destroy(game.world);
    assert_int_equal(stand_in.blocks, 0);
    return 0;
}

static inline wlk_status create_renderer(void) {
    const wlk_vulkan_desc desc = stand_in_desc();
    return wlk_renderer_create_vulkan(game.world, &desc, &game.renderer);
}

static inline void destroy_renderer(void) {
    stand_in.completed = stand_in.frame;
    wlk_renderer_destroy(game.renderer);
    game.renderer = NULL;
    assert_string_equal(stand_in.complaint, "");
    assert_int_equal(stand_in.objects, 0);
}

static inline wlk_frame next_frame(void) {
    const uint64_t number = ++stand_in.frame;
    stand_in.completed += number - stand_in.completed > FRAMES_IN_FLIGHT;
    return (wlk_frame){sizeof(wlk_frame), .number = number, .completed = stand_in.completed,
                       .focus = on_ground(game.world, 0, 2, 0)};
}

// Makes one of the calls that hand out textures, and uses those as a host's shader would.
static inline wlk_status use_inputs(const wlk_view *view, uint32_t which, uint32_t size) {
    union {
        wlk_shader_inputs shader;
        wlk_water_inputs water;
        wlk_shelter_inputs shelter;
        wlk_trails_inputs trails;
        wlk_waves_inputs waves;
        wlk_wind_inputs wind;
        uint32_t words[1024];
    } in = {.words = {size}};
    const wlk_texture *const firsts[] = {in.shader.textures, &in.water.level,   &in.shelter.texture,
                                         &in.trails.relief,  &in.waves.texture, &in.wind.texture};
    static const int COUNTS[] = {WLK_TEXTURE_COUNT + 1, 2, 1, 2, 1, 1};
    wlk_status status = WLK_OK;
    status = which == 0 ? wlk_view_shader_inputs(view, &in.shader) : status;
    status = which == 1 ? wlk_view_water_inputs(view, &in.water) : status;
    status = which == 2 ? wlk_view_shelter_inputs(view, &in.shelter) : status;
    status = which == 3 ? wlk_view_trails_inputs(view, &in.trails) : status;
    status = which == 4 ? wlk_view_waves_inputs(view, &in.waves) : status;
    status = which == 5 ? wlk_view_wind_inputs(view, &in.wind) : status;
    for (int i = 0; i < COUNTS[which] && status == WLK_OK && size == sizeof in; i++) {
        wlk_texture texture;
        memcpy(&texture, (const char *)firsts[which] + (size_t)i * sizeof texture, sizeof texture);
        stand_in_use(texture.view);
    }
    for (size_t i = 0; i < COUNT_OF(in.words); i++) {
        assert_int_not_equal(in.words[i] << 1, 0x7fc00000U << 1);
        assert_true(i == 0 || 4 * i < size || in.words[i] == 0);
    }
    return status;
}

enum {
    INPUT_KINDS = 6,
    WHOLE_INPUTS_BYTES = 4096,
};

#endif
