// A forecast skips a copy of the systems that make the regional weather, so it cannot differ from what comes.
#include "astro/calendar.h"
#include "base/number.h"
#include "base/sized.h"
#include "weather/timeline.h"
#include "world/world.h"

static wlk_status copy_next_system(const wlk_world *world, wlk_world *copy) {
    const wlk_system *system = world->systems[copy->system_count];
    if (!system->transfer || system->local) {
        return wlk_world_add_system(copy, NULL);
    }
    wlk_archive counted = {.mode = WLK_ARCHIVE_WRITE, .version = system->version};
    system->transfer((wlk_world *)world, &counted);
    uint8_t *bytes = wlk_allocate(&world->allocator, counted.at, 1);
    if (!bytes) {
        return WLK_OUT_OF_MEMORY;
    }
    system->transfer(
        (wlk_world *)world,
        &(wlk_archive){.mode = WLK_ARCHIVE_WRITE, .version = system->version, .out = bytes, .end = counted.at});
    const wlk_status status = wlk_world_add_system(
        copy, &(wlk_archive){.mode = WLK_ARCHIVE_READ, .version = system->version, .in = bytes, .end = counted.at});
    wlk_release(&world->allocator, bytes);
    return status;
}

// The timeline is the last system that the regional weather depends on.
static wlk_status copy_regional_systems(const wlk_world *world, wlk_world **copy) {
    const wlk_world_desc desc = {
        .size = sizeof desc, .threads = 1, .settings = world->settings, .allocator = world->allocator};
    wlk_status status = wlk_world_start(&desc, copy);
    for (bool whole = false; status == WLK_OK && !whole;) {
        whole = world->systems[(*copy)->system_count] == &wlk_timeline_system;
        status = copy_next_system(world, *copy);
    }
    if (status == WLK_OK) {
        (*copy)->depth = 1; // its commands are nobody's business
    }
    return status;
}

wlk_status wlk_world_forecast(const wlk_world *world, double every_s, uint32_t count, wlk_forecast_listener *listener,
                              void *user) {
    if (!world || !listener) {
        return wlk_fail_null(world ? "listener" : "world");
    }
    const double left_s = (double)(WLK_LAST_TIME - wlk_clocks_of(world).calendar) / (double)WLK_SECOND;
    if (!(every_s > 0 && every_s * ((double)count - 1) <= left_s)) {
        return wlk_fail(WLK_INVALID,
                        "a forecast cannot have %u rows %s seconds apart: give over 0, and end before 10000",
                        (unsigned)count, wlk_format_number(every_s).text);
    }
    if (count > 1 && every_s > WLK_LONGEST_SKIP_S) {
        return wlk_fail(WLK_TOO_LARGE, "a forecast's rows cannot be %s seconds apart: give at most a century",
                        wlk_format_number(every_s).text);
    }
    wlk_world *copy = NULL;
    wlk_status status = copy_regional_systems(world, &copy);
    for (uint32_t row = 0; row < count && status == WLK_OK; row++) {
        wlk_world_refresh(copy);
        const wlk_outlook outlook = wlk_outlook_of(copy);
        if (!listener(user, &outlook, wlk_weather_of(copy))) {
            break;
        }
        status = row + 1 < count ? wlk_world_skip(copy, every_s) : WLK_OK;
    }
    wlk_world_destroy(copy);
    return status;
}
