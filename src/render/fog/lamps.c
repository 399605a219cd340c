#include "render/fog/lamps.h"

#include "base/maths.h"
#include "base/sized.h"
#include "render/lens.h"

#define MOST_GIVEN_LAMPS 65536U
#define BRIGHTEST_CD 1e12f
#define SMALLEST_BULB_M 0.02f
#define LARGEST_LAMP_M 1e9
#define SHORTEST_RANGE_M 1e-6f
#define NARROWEST_FADE 1e-4f // in the cosine
#define STEEPEST_FALLOFF 4.0f
#define MATTE_INNER_DEG 40.0f // of the spot that shines most like a matte face

static wlk_status check_lamp(const wlk_lamp *lamp) {
    for (int i = 0; i < 3; i++) {
        if (!(lamp->candela[i] >= 0 && lamp->candela[i] <= BRIGHTEST_CD)) {
            return wlk_fail(WLK_INVALID, "its candela must be from 0 to 1e12");
        }
        if (!isfinite(lamp->direction[i])) {
            return wlk_fail(WLK_INVALID, "its direction is not finite");
        }
    }
    if (!(lamp->inner_cone_deg >= 0 && lamp->inner_cone_deg <= lamp->outer_cone_deg && lamp->outer_cone_deg <= 180)) {
        return wlk_fail(WLK_INVALID, "its cones must be from 0 to 180 degrees, the inner no wider than the outer");
    }
    return WLK_OK;
}

static wlk_point point_of(const float v[3]) {
    return (wlk_point){(double)v[0], (double)v[1], (double)v[2]};
}

static double length_of(wlk_point v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

// The part of a rectangle's half side that lies in its plane.
static wlk_point half_side_of(const wlk_lamp *lamp) {
    const wlk_point way = point_of(lamp->direction);
    const wlk_point side = point_of(lamp->half_side);
    const double along = (side.x * way.x + side.y * way.y + side.z * way.z) / (length_of(way) * length_of(way));
    return (wlk_point){side.x - along * way.x, side.y - along * way.y, side.z - along * way.z};
}

static wlk_status check_shape(const space_map *space, const wlk_lamp *lamp) {
    const double largest = LARGEST_LAMP_M / space->metres_per_unit;
    if (!(lamp->radius >= 0 && (double)lamp->radius <= largest)) {
        return wlk_fail(WLK_INVALID, "its radius must be from 0 to 1e9 m");
    }
    if ((uint32_t)lamp->kind > WLK_LAMP_DISTANT) {
        return wlk_fail(WLK_INVALID, "its kind, %d, is not a wlk_lamp_kind", (int)lamp->kind);
    }
    if (lamp->kind > WLK_LAMP_POINT && length_of(point_of(lamp->direction)) == 0) {
        return wlk_fail(WLK_INVALID, "its direction is zero, which only a point's may be");
    }
    if (!(lamp->falloff >= 0 && lamp->falloff <= STEEPEST_FALLOFF)) {
        return wlk_fail(WLK_INVALID, "its falloff must be from 0 to 4");
    }
    if (!(lamp->range >= 0)) {
        return wlk_fail(WLK_INVALID, "its range is negative or not a number");
    }
    if (lamp->kind == WLK_LAMP_RECTANGLE) {
        const double side = length_of(half_side_of(lamp));
        if (!(side > 0 && lamp->other_half_side > 0 && side <= largest && (double)lamp->other_half_side <= largest)) {
            return wlk_fail(
                WLK_INVALID,
                "a rectangle needs a half_side across its direction, and an other_half_side, of at most 1e9 m");
        }
    }
    return WLK_OK;
}

static vec3 unit_in_world(const space_map *space, wlk_point way) {
    const wlk_point unit = wlk_turn_to_world(space, way, 1 / length_of(way));
    return (vec3){(float)unit.x, (float)unit.y, (float)unit.z};
}

static void set_cones(fog_lamp *lamp, float inner_deg, float outer_deg) {
    lamp->outer_cosine = cosf(wlk_radiansf(outer_deg));
    lamp->inner_cosine = fmaxf(cosf(wlk_radiansf(inner_deg)), lamp->outer_cosine + NARROWEST_FADE);
}

static fog_lamp converted(const space_map *space, const wlk_lamp *given, wlk_point focus) {
    const float unit_m = (float)space->metres_per_unit;
    fog_lamp lamp = {.position = wlk_point_to_world(space, given->position),
                     .candela = {given->candela[0], given->candela[1], given->candela[2]},
                     .inner_cosine = -1,
                     .outer_cosine = -2,
                     .radius_m = fmaxf(given->radius * unit_m, SMALLEST_BULB_M),
                     .falloff = given->falloff > 0 ? given->falloff : 2,
                     .range_m = given->range > 0 ? fmaxf(given->range * unit_m, SHORTEST_RANGE_M) : INFINITY};
    if (given->kind != WLK_LAMP_POINT && length_of(point_of(given->direction)) > 0) {
        lamp.axis = unit_in_world(space, point_of(given->direction));
        set_cones(&lamp, given->inner_cone_deg, given->outer_cone_deg);
    }
    if (given->kind == WLK_LAMP_RECTANGLE) {
        const wlk_point side = half_side_of(given);
        lamp.across = unit_in_world(space, side);
        lamp.half_sides_m = (vec2){(float)length_of(side) * unit_m, given->other_half_side * unit_m};
        lamp.radius_m = fmaxf(sqrtf(lamp.half_sides_m.x * lamp.half_sides_m.y), SMALLEST_BULB_M);
        set_cones(&lamp, MATTE_INNER_DEG, 90);
    }
    const wlk_point apart = {lamp.position.x - focus.x, lamp.position.y - focus.y, lamp.position.z - focus.z};
    const double away_m = given->kind == WLK_LAMP_DISTANT ? 0 : length_of(apart);
    lamp.glow = wlk_luminance(lamp.candela) / (float)(1 + away_m * away_m);
    return lamp;
}

static void keep(fog_lamp *lamps, uint32_t *count, uint32_t room, const fog_lamp *lamp) {
    if (*count < room) {
        lamps[(*count)++] = *lamp;
        return;
    }
    fog_lamp *faintest = lamps;
    for (fog_lamp *other = lamps; other < lamps + room; other++) {
        faintest = other->glow < faintest->glow ? other : faintest;
    }
    if (lamp->glow > faintest->glow) {
        *faintest = *lamp;
    }
}

wlk_status wlk_fog_read_lamps(const space_map *space, const wlk_frame *frame, fog_lamp_list *list) {
    if (frame->lamp_count > 0 && !frame->lamps) {
        return wlk_fail(WLK_INVALID, "the frame's lamp_count is %u, and its lamps are null",
                        (unsigned)frame->lamp_count);
    }
    if (frame->lamp_count > MOST_GIVEN_LAMPS) {
        return wlk_fail(WLK_TOO_LARGE, "a frame has at most %u lamps, not %u", MOST_GIVEN_LAMPS,
                        (unsigned)frame->lamp_count);
    }
    fog_lamp_list kept = {0};
    for (uint32_t i = 0; i < frame->lamp_count; i++) {
        wlk_lamp given;
        const char *at = (const char *)frame->lamps + (size_t)i * frame->lamps->size;
        wlk_status status = wlk_sized_read(&given, at, sizeof given, "wlk_lamp");
        status = status ? status : check_lamp(&given);
        status = status ? status : check_shape(space, &given);
        status = status ? status : wlk_check_position(wlk_point_to_world(space, given.position), "its position");
        if (status != WLK_OK) {
            return wlk_fail(status, "the frame's lamp %u: %s", (unsigned)i, wlk_error_message());
        }
        const fog_lamp lamp = converted(space, &given, wlk_point_to_world(space, frame->focus));
        if (given.kind == WLK_LAMP_DISTANT) {
            keep(kept.distant, &kept.distant_count, MOST_DISTANT_LAMPS, &lamp);
        } else {
            keep(kept.lamps, &kept.count, FOG_MOST_LAMPS, &lamp);
        }
    }
    *list = kept;
    return WLK_OK;
}
