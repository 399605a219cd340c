#include "weather/zones.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "base/things.h"
#include "weather/blend.h"
#include "weather/fog/extinction.h"
#include "weather/quantities.h"
#include "weather/regional.h"

#define LARGEST_M 1e8
#define SMALLEST_HALF_EXTENT_M 0.01
#define LONGEST_TRANSITION_US ((int64_t)WLK_LONGEST_TRANSITION_S * WLK_SECOND)

typedef struct zones_state {
    wlk_live_zone *live; // room for WLK_MOST_ZONES, made for the first
    uint32_t count;
    wlk_zone_id last_id;
} zones_state;

typedef struct zone_arguments {
    wlk_zone_id id;
    wlk_zone zone;
} zone_arguments;

static zones_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_zones_system);
}

wlk_zones wlk_zones_of(const wlk_world *world) {
    const zones_state *state = state_of(world);
    return (wlk_zones){state->live, state->count};
}

static wlk_status check_zone(const wlk_zone *zone) {
    if (zone->shape != WLK_ZONE_ELLIPSE && zone->shape != WLK_ZONE_RECTANGLE) {
        return wlk_fail(WLK_INVALID, "the zone's shape cannot be %d: give WLK_ZONE_ELLIPSE or WLK_ZONE_RECTANGLE",
                        (int)zone->shape);
    }
    if (!memchr(zone->preset, '\0', sizeof zone->preset)) {
        return wlk_fail(WLK_INVALID, "the zone's preset has no terminator");
    }
    const wlk_ranged fields[] = {
        {"center_m[0]", zone->center_m[0], -LARGEST_M, LARGEST_M},
        {"center_m[1]", zone->center_m[1], -LARGEST_M, LARGEST_M},
        {"half_extents_m[0]", zone->half_extents_m[0], SMALLEST_HALF_EXTENT_M, LARGEST_M},
        {"half_extents_m[1]", zone->half_extents_m[1], SMALLEST_HALF_EXTENT_M, LARGEST_M},
        {"heading_deg", zone->heading_deg, -360.0, 360.0},
        {"edge_m", zone->edge_m, 0.0, LARGEST_M},
        {"transition_s", zone->transition_s, 0.0, WLK_LONGEST_TRANSITION_S},
    };
    return wlk_check_ranges("the zone's ", fields, WLK_COUNT_OF(fields));
}

// Checks a zone, and looks its weather up.
static wlk_status read_zone(const wlk_world *world, const wlk_zone *zone, wlk_weather *weather) {
    *weather = (wlk_weather){.size = sizeof *weather};
    const wlk_status status = check_zone(zone);
    return status == WLK_OK ? wlk_preset_get(world, zone->preset, weather) : status;
}

static void place_zone(wlk_live_zone *live, const wlk_zone *zone) {
    live->given = *zone;
    live->cosine = wlk_cos(wlk_radians(zone->heading_deg));
    live->sine = wlk_sin(wlk_radians(zone->heading_deg));
}

static int64_t transition_us(const wlk_zone *zone) {
    return (int64_t)round(zone->transition_s * (double)WLK_SECOND);
}

static void drop_faded(zones_state *state, int64_t lived_us) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        const wlk_live_zone *zone = &state->live[i];
        if (zone->removed && lived_us - zone->fade_start_us >= zone->fade_us) {
            continue;
        }
        if (kept != i) {
            state->live[kept] = *zone;
        }
        kept++;
    }
    state->count = kept;
}

// Of the first `count` zones.
static bool holds_slot(const zones_state *state, uint32_t count, uint32_t slot) {
    for (uint32_t i = 0; i < count; i++) {
        if (state->live[i].slot == slot) {
            return true;
        }
    }
    return false;
}

static wlk_status make_room(wlk_world *world) {
    zones_state *state = state_of(world);
    if (state->count == WLK_MOST_ZONES) {
        drop_faded(state, wlk_moment_of(world).lived_us);
    }
    if (state->count == WLK_MOST_ZONES) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d zones, with those that are still fading out",
                        WLK_MOST_ZONES);
    }
    if (!state->live) {
        state->live = wlk_allocate(&world->allocator, WLK_MOST_ZONES, sizeof *state->live);
    }
    return state->live ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static wlk_status add(wlk_world *world, const void *arguments) {
    const wlk_zone *zone = &((const zone_arguments *)arguments)->zone;
    wlk_weather weather;
    wlk_status status = wlk_check_next_id("zone", state_of(world)->last_id);
    status = status == WLK_OK ? read_zone(world, zone, &weather) : status;
    status = status == WLK_OK ? make_room(world) : status;
    if (status != WLK_OK) {
        return status;
    }
    zones_state *state = state_of(world);
    wlk_live_zone live = {
        .id = ++state->last_id,
        .fade_start_us = wlk_moment_of(world).lived_us,
        .fade_us = transition_us(zone),
        .before = weather,
        .weather = weather,
    };
    while (holds_slot(state, state->count, live.slot)) {
        live.slot++;
    }
    place_zone(&live, zone);
    state->live[state->count++] = live;
    return WLK_OK;
}

// Null, with a message, if there is none.
static wlk_live_zone *find(const wlk_world *world, wlk_zone_id id) {
    const zones_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        if (state->live[i].id == id && !state->live[i].removed) {
            return &state->live[i];
        }
    }
    wlk_fail_missing("zone", id, state->last_id);
    return NULL;
}

static wlk_status change(wlk_world *world, const void *arguments) {
    const zone_arguments *given = arguments;
    wlk_live_zone *live = find(world, given->id);
    wlk_weather weather;
    const wlk_status status = live ? read_zone(world, &given->zone, &weather) : WLK_NOT_FOUND;
    if (status != WLK_OK) {
        return status;
    }
    // A host may move a zone in every frame, which must not start its blend again.
    if (strcmp(given->zone.preset, live->given.preset) != 0) {
        const int64_t now_us = wlk_moment_of(world).lived_us;
        wlk_zone_weather(live, now_us, &live->before);
        live->blend_start_us = now_us;
        live->blend_us = transition_us(&given->zone);
    }
    live->weather = weather;
    place_zone(live, &given->zone);
    return WLK_OK;
}

static wlk_status fade_out(wlk_world *world, const void *arguments) {
    wlk_live_zone *live = find(world, *(const wlk_zone_id *)arguments);
    if (!live) {
        return WLK_NOT_FOUND;
    }
    const int64_t now_us = wlk_moment_of(world).lived_us;
    live->faded_from = wlk_zone_strength(live, now_us);
    live->removed = true;
    live->fade_start_us = now_us;
    live->fade_us = transition_us(&live->given);
    return WLK_OK;
}

static void transfer_zone(wlk_archive *archive, wlk_zone *zone) {
    uint32_t shape = (uint32_t)zone->shape;
    wlk_archive_u32(archive, &shape, WLK_ZONE_RECTANGLE);
    if (wlk_reading(archive)) {
        zone->size = sizeof *zone;
        zone->shape = (wlk_zone_shape)shape;
    }
    wlk_archive_text(archive, zone->preset, sizeof zone->preset);
    wlk_archive_doubles(archive, zone->center_m, 2);
    wlk_archive_doubles(archive, zone->half_extents_m, 2);
    wlk_archive_doubles(archive, &zone->heading_deg, 1);
    wlk_archive_doubles(archive, &zone->edge_m, 1);
    wlk_archive_doubles(archive, &zone->transition_s, 1);
}

static void transfer_arguments(wlk_archive *archive, void *arguments) {
    zone_arguments *given = arguments;
    wlk_archive_u64(archive, &given->id);
    transfer_zone(archive, &given->zone);
}

static const wlk_command ADD = {"zone_add", sizeof(zone_arguments), transfer_arguments, .apply = add};
static const wlk_command CHANGE = {"zone_change", sizeof(zone_arguments), transfer_arguments, .apply = change};
static const wlk_command REMOVE = {"zone_remove", sizeof(wlk_zone_id), wlk_transfer_id, .apply = fade_out};

static void transfer_live(wlk_archive *archive, wlk_live_zone *live) {
    wlk_archive_u64(archive, &live->id);
    wlk_archive_u32(archive, &live->slot, WLK_MOST_ZONES - 1);
    wlk_archive_bool(archive, &live->removed);
    transfer_zone(archive, &live->given);
    wlk_archive_i64(archive, &live->fade_start_us, 0, INT64_MAX);
    wlk_archive_i64(archive, &live->fade_us, 0, LONGEST_TRANSITION_US);
    wlk_archive_float(archive, &live->faded_from, 0.0f, 1.0f);
    wlk_archive_i64(archive, &live->blend_start_us, 0, INT64_MAX);
    wlk_archive_i64(archive, &live->blend_us, 0, LONGEST_TRANSITION_US);
    wlk_weather_transfer(archive, &live->weather);
    if (live->blend_us > 0) {
        wlk_weather_transfer(archive, &live->before);
    } else if (wlk_reading(archive)) {
        live->before = live->weather;
    }
}

static wlk_status take_in(zones_state *state, uint32_t index) {
    wlk_live_zone *live = &state->live[index];
    if (holds_slot(state, index, live->slot) || live->id == 0 || live->id > state->last_id) {
        return wlk_fail(WLK_BAD_FORMAT, "a zone has another's slot, or an id that was never given out");
    }
    const wlk_zone zone = live->given;
    const wlk_status status = check_zone(&zone);
    if (status == WLK_OK) {
        place_zone(live, &zone);
    }
    return status;
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    zones_state *state = state_of(world);
    uint32_t count = state->count;
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &count, WLK_MOST_ZONES);
    if (wlk_reading(archive) && count > 0 && wlk_archive_keep(archive, make_room(world))) {
        state->count = count;
    }
    for (uint32_t i = 0; i < state->count && archive->status == WLK_OK; i++) {
        transfer_live(archive, &state->live[i]);
        if (wlk_reading(archive) && archive->status == WLK_OK) {
            wlk_archive_keep(archive, take_in(state, i));
        }
    }
}

// By the step's start, since later systems have yet to live through it.
static void elapse(wlk_world *world, const wlk_span *span) {
    drop_faded(state_of(world), span->from.lived_us);
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, state_of(world)->live);
}

const wlk_system wlk_zones_system = {
    .state_bytes = sizeof(zones_state),
    .destroy = destroy,
    .elapse = elapse,
    .tag = "ZONE",
    .version = 2,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&ADD, &CHANGE, &REMOVE, NULL},
};

wlk_status wlk_zone_add(wlk_world *world, const wlk_zone *zone, wlk_zone_id *id) {
    zone_arguments arguments = {0};
    wlk_status status = WLK_READ_SIZED(wlk_zone, &arguments.zone, zone);
    status = status == WLK_OK ? check_zone(&arguments.zone) : status;
    status = status == WLK_OK ? wlk_command_run(world, &ADD, &arguments) : status;
    if (status == WLK_OK && id) {
        *id = state_of(world)->last_id;
    }
    return status;
}

wlk_status wlk_zone_change(wlk_world *world, wlk_zone_id id, const wlk_zone *zone) {
    zone_arguments arguments = {.id = id};
    wlk_status status = WLK_READ_SIZED(wlk_zone, &arguments.zone, zone);
    status = status == WLK_OK ? check_zone(&arguments.zone) : status;
    return status == WLK_OK ? wlk_command_run(world, &CHANGE, &arguments) : status;
}

wlk_status wlk_zone_remove(wlk_world *world, wlk_zone_id id) {
    return wlk_command_run(world, &REMOVE, &id);
}

wlk_status wlk_weather_at(const wlk_world *world, double x, double z, wlk_weather *weather) {
    const wlk_status status = wlk_check_place(world, x, z, "weather");
    if (status != WLK_OK) {
        return status;
    }
    wlk_weather here = *wlk_weather_of(world);
    wlk_zones_lay(wlk_zones_of(world), x, z, wlk_moment_of(world).lived_us, &here);
    wlk_dust_lay(world, &here);
    return WLK_WRITE_SIZED(wlk_weather, weather, &here);
}
