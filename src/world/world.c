// A world's life: it runs its systems' hooks, and knows nothing of what they do.
#include "world/world.h"

#include "base/pool.h"
#include "base/sized.h"
#include "world/settings.h"
#include "world/systems.h"

static wlk_status create_systems(wlk_world *world) {
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_system *system = world->systems[i];
        world->states[i] = wlk_allocate(&world->allocator, 1, system->state_bytes);
        if (!world->states[i]) {
            return WLK_OUT_OF_MEMORY;
        }
        const wlk_status status = system->create ? system->create(world) : WLK_OK;
        if (status != WLK_OK) {
            return status;
        }
    }
    return WLK_OK;
}

static wlk_status read_desc(const wlk_world_desc *given, wlk_world_desc *desc) {
    const wlk_status status = given ? WLK_READ_SIZED(wlk_world_desc, desc, given) : WLK_OK;
    if (status == WLK_OK && desc->threads > WLK_MOST_THREADS) {
        return wlk_fail(WLK_INVALID, "threads cannot be %u: give 1 to %d, or 0 for one a processor",
                        (unsigned)desc->threads, WLK_MOST_THREADS);
    }
    return status;
}

wlk_status wlk_world_create(const wlk_world_desc *desc, wlk_world **world) {
    wlk_world_desc wanted = {0};
    wlk_settings *settings = NULL;
    wlk_status status = world ? read_desc(desc, &wanted) : wlk_fail_null("world");
    status = status == WLK_OK ? wlk_settings_create(&wanted.allocator, &settings) : status;
    if (status != WLK_OK) {
        return status;
    }
    if (wanted.settings) {
        wlk_settings_copy(settings, wanted.settings);
    }
    wlk_world *made = wlk_allocate(&wanted.allocator, 1, sizeof *made);
    if (!made) {
        wlk_settings_destroy(settings);
        return WLK_OUT_OF_MEMORY;
    }
    *made = (wlk_world){
        .allocator = wanted.allocator,
        .executor = wlk_executor_make(&wanted.allocator, &wanted.jobs, wanted.threads),
        .settings = settings,
        .systems = wlk_systems,
        .system_count = wlk_system_count,
    };
    status = create_systems(made);
    if (status != WLK_OK) {
        wlk_world_destroy(made);
        return status;
    }
    *world = made;
    return WLK_OK;
}

void wlk_world_destroy(wlk_world *world) {
    if (!world) {
        return;
    }
    const wlk_allocator allocator = world->allocator;
    for (size_t i = world->system_count; i-- > 0;) {
        if (world->states[i] && world->systems[i]->destroy) {
            world->systems[i]->destroy(world);
        }
        wlk_release(&allocator, world->states[i]);
    }
    wlk_executor_finish(&world->executor);
    wlk_settings_destroy(world->settings);
    wlk_release(&allocator, world);
}

// Tells the first `*count` systems of a change. If one refuses, `*count` becomes the number that had followed it.
static wlk_status announce(wlk_world *world, const char *name, size_t *count) {
    for (size_t i = 0; i < *count; i++) {
        const wlk_status status = world->systems[i]->change ? world->systems[i]->change(world, name) : WLK_OK;
        if (status != WLK_OK) {
            *count = i;
            return status;
        }
    }
    return WLK_OK;
}

static wlk_status assign(wlk_world *world, wlk_assignment *assignment) {
    size_t listeners = world->system_count;
    wlk_assignment_swap(assignment);
    const wlk_status status = announce(world, assignment->setting->name, &listeners);
    if (status != WLK_OK) {
        wlk_assignment_swap(assignment);
        announce(world, assignment->setting->name, &listeners);
    }
    return status;
}

wlk_status wlk_world_set(wlk_world *world, const char *name, const char *value) {
    wlk_assignment assignment;
    const wlk_status status =
        world ? wlk_assignment_from_text(world->settings, name, value, &assignment) : wlk_fail_null("world");
    return status == WLK_OK ? assign(world, &assignment) : status;
}

wlk_status wlk_world_set_number(wlk_world *world, const char *name, double value) {
    wlk_assignment assignment;
    const wlk_status status =
        world ? wlk_assignment_from_number(world->settings, name, value, &assignment) : wlk_fail_null("world");
    return status == WLK_OK ? assign(world, &assignment) : status;
}

const wlk_settings *wlk_world_settings(const wlk_world *world) {
    return world ? world->settings : NULL;
}

// How many of `ticks` every system can take at once.
static int64_t next_group(const wlk_world *world, int64_t ticks) {
    const int64_t now = wlk_clocks_of(world).ticks;
    for (size_t i = 0; i < world->system_count; i++) {
        const int64_t stride = world->systems[i]->tick_stride;
        if (stride > 0 && stride - now % stride < ticks) {
            ticks = stride - now % stride;
        }
    }
    return ticks;
}

wlk_status wlk_world_advance(wlk_world *world, double seconds) {
    int64_t ticks = 0;
    const wlk_status status = world ? wlk_clock_take_ticks(world, seconds, &ticks) : wlk_fail_null("world");
    while (ticks > 0) {
        const int64_t group = next_group(world, ticks);
        for (size_t i = 0; i < world->system_count; i++) {
            if (world->systems[i]->tick) {
                world->systems[i]->tick(world, group);
            }
        }
        ticks -= group;
    }
    return status;
}

wlk_status wlk_world_settle(wlk_world *world) {
    if (!world) {
        return wlk_fail_null("world");
    }
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < world->system_count && status == WLK_OK; i++) {
        status = world->systems[i]->settle ? world->systems[i]->settle(world) : WLK_OK;
    }
    return status;
}
