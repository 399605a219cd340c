// Every light that water mirrors and snow takes, in one form.
#include "base/maths.h"
#include "render/air/beam.h"
#include "render/surfaces/surfaces.h"

#define DISTANT_M 1e8f
#define UNBOUNDED 1e36f
#define SUN_SOLID_ANGLE 6.8e-5f

_Static_assert(SURFACE_LAMPS == 2 + FOG_MOST_LAMPS + MOST_DISTANT_LAMPS, "room for every lamp");

static vec3 times(vec3 v, float factor) {
    return (vec3){factor * v.x, factor * v.y, factor * v.z};
}

static surface_lamp distant(vec3 toward, vec3 light) {
    return (surface_lamp){.place = times(toward, DISTANT_M),
                          .area_m2 = SUN_SOLID_ANGLE * DISTANT_M * DISTANT_M,
                          .light = light,
                          .outer_cosine = -1,
                          .per_fade = 1};
}

static surface_lamp sun_of(const render_view *view) {
    const struct world_block *world = &view->frame->block;
    const float height_m = wlk_maxf((float)view->frame->focus.y, world->floor_m);
    const float gain = view->block.pre_exposure * wlk_air_fog_sunlight(world, height_m);
    return distant(world->light_direction, times(wlk_air_sunlight(world, height_m), gain));
}

static surface_lamp flash_of(const render_view *view) {
    const struct world_block *world = &view->frame->block;
    const vec3 from = world->flash_from_focus;
    const vec3 eye = view->block.eye_from_focus;
    return (surface_lamp){.place = {from.x - eye.x, from.y - eye.y, from.z - eye.z},
                          .area_m2 = WLK_PI_F * world->flash_radius_m * world->flash_radius_m,
                          .light = times(world->flash_cd, view->block.pre_exposure),
                          .falloff = 2,
                          .outer_cosine = -1,
                          .per_fade = 1};
}

static surface_lamp near_lamp(const render_view *view, const fog_lamp *lamp) {
    const float panel_m2 = 4 * lamp->half_sides_m.x * lamp->half_sides_m.y;
    return (surface_lamp){.place = {(float)(lamp->position.x - view->eye.x), (float)(lamp->position.y - view->eye.y),
                                    (float)(lamp->position.z - view->eye.z)},
                          .area_m2 = panel_m2 > 0 ? panel_m2 : WLK_PI_F * lamp->radius_m * lamp->radius_m,
                          .light = times(lamp->candela, view->block.pre_exposure),
                          .falloff = lamp->falloff,
                          .axis = lamp->axis,
                          .outer_cosine = lamp->outer_cosine,
                          .across = lamp->across,
                          .per_fade = 1 / (lamp->inner_cosine - lamp->outer_cosine),
                          .half_sides_m = lamp->half_sides_m,
                          .per_range_m2 = 1 / wlk_maxf(lamp->range_m * lamp->range_m, 1e-12f)};
}

// A panel is mirrored out to its corners, even along the ground, where a small turn of the light is a large one of the
// facet.
static float blur_m2(const surface_lamp *lamp) {
    const vec2 half_m = lamp->half_sides_m;
    return half_m.x > 0 ? half_m.x * half_m.x + half_m.y * half_m.y : lamp->area_m2 / (4 * WLK_PI_F);
}

static float strength(const surface_lamp *lamp) {
    return lamp->falloff == 2 ? wlk_luminance(lamp->light) : UNBOUNDED;
}

// Along the ground a round lamp's highlight is narrowed, and so outshines the lamp.
static float brightest(const surface_lamp *lamp) {
    const float narrowed = lamp->half_sides_m.x > 0 ? 1 : 30;
    return wlk_minf(narrowed * strength(lamp) / wlk_maxf(lamp->area_m2, 1e-12f), UNBOUNDED);
}

static void rank_lamps(surface_lamp *lamps, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const surface_lamp lamp = lamps[i];
        uint32_t place = i;
        for (; place > 0 && brightest(&lamps[place - 1]) < brightest(&lamp); place--) {
            lamps[place] = lamps[place - 1];
        }
        lamps[place] = lamp;
    }
}

static void shift_in(vec4 *four, float value) {
    *four = (vec4){value, four->x, four->y, four->z};
}

static void bound_lamps(struct surfaces_block *block) {
    for (uint32_t i = block->lamp_count; i-- > 0;) {
        const surface_lamp *lamp = &block->lamps[i];
        lamp_bounds *four = &block->bounds[i / 4];
        shift_in(&four->x, lamp->place.x);
        shift_in(&four->y, lamp->place.y);
        shift_in(&four->z, lamp->place.z);
        shift_in(&four->blur_m2, blur_m2(lamp));
        shift_in(&four->strength, strength(lamp));
        shift_in(&four->brightest, brightest(lamp));
    }
}

void wlk_surfaces_list_lamps(const render_view *view, struct surfaces_block *block) {
    const fog_lamp_list *list = &view->frame->lamps;
    surface_lamp *next = block->lamps;
    *next++ = sun_of(view);
    if (view->frame->block.flash_cd.y > 0) {
        *next++ = flash_of(view);
    }
    for (const fog_lamp *lamp = list->distant; lamp < list->distant + list->distant_count; lamp++) {
        *next++ = distant(times(lamp->axis, -1), times(lamp->candela, view->block.pre_exposure));
    }
    for (const fog_lamp *lamp = list->lamps; lamp < list->lamps + list->count; lamp++) {
        *next++ = near_lamp(view, lamp);
    }
    block->lamp_count = (uint32_t)(next - block->lamps);
    rank_lamps(block->lamps + 1, block->lamp_count - 1);
    bound_lamps(block);
}
