// A world's life: it runs its systems' hooks, and knows nothing of what they do.
#include "world/world.h"

#include "base/float_mode.h"
#include "base/pool.h"
#include "base/shortage.h"
#include "base/sized.h"
#include "world/lockstep_state.h"
#include "world/settings.h"
#include "world/systems.h"

wlk_status wlk_world_add_system(wlk_world *world, wlk_archive *chunk) {
    const wlk_system *system = world->systems[world->system_count];
    void *state = wlk_allocate(&world->allocator, 1, system->state_bytes);
    if (!state) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_system_enlist(world, state);
    if (chunk) {
        system->transfer(world, chunk);
        return chunk->status;
    }
    return system->create ? system->create(world) : WLK_OK;
}

static wlk_status read_desc(const wlk_world_desc *given, wlk_world_desc *desc) {
    const wlk_status status = given ? WLK_READ_SIZED(wlk_world_desc, desc, given) : WLK_OK;
    if (status == WLK_OK && desc->threads > WLK_MOST_THREADS) {
        return wlk_fail(WLK_INVALID, "threads cannot be %u: give 1 to %d, or 0 for one a processor",
                        (unsigned)desc->threads, WLK_MOST_THREADS);
    }
    return status;
}

wlk_status wlk_world_start(const wlk_world_desc *desc, wlk_world **world) {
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
    };
    *world = made;
    return WLK_OK;
}

void wlk_world_refresh(wlk_world *world) {
    WLK_SYSTEMS_CALL(world, refresh, world)
}

static wlk_status create(const wlk_world_desc *desc, wlk_world **world) {
    wlk_world *made = NULL;
    wlk_status status = wlk_world_start(desc, world ? &made : NULL);
    while (status == WLK_OK && made->system_count < wlk_system_count) {
        status = wlk_world_add_system(made, NULL);
    }
    if (status != WLK_OK) {
        wlk_world_destroy(made);
        return status;
    }
    made->depth++;
    wlk_systems_announce(made, "place");
    wlk_world_jump(made);
    WLK_SYSTEMS_CALL(made, after_command, made)
    made->depth--;
    wlk_world_refresh(made);
    *world = made;
    return WLK_OK;
}

wlk_status wlk_world_create(const wlk_world_desc *desc, wlk_world **world) {
    wlk_status status;
    WLK_WITH_PLAIN_FLOATS(status = create(desc, world));
    return status;
}

void wlk_world_destroy(wlk_world *world) {
    if (!world) {
        return;
    }
    const wlk_allocator allocator = world->allocator;
    for (size_t i = world->system_count; i-- > 0;) {
        if (world->systems[i]->destroy) {
            world->systems[i]->destroy(world);
        }
        wlk_release(&allocator, world->states[i]);
    }
    wlk_executor_finish(&world->executor);
    wlk_settings_destroy(world->settings);
    wlk_release(&allocator, world);
}

const wlk_settings *wlk_world_settings(const wlk_world *world) {
    return world ? world->settings : NULL;
}

wlk_status wlk_world_prepare(wlk_world *world) {
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < world->system_count && status == WLK_OK; i++) {
        status = world->systems[i]->settle ? world->systems[i]->settle(world) : WLK_OK;
    }
    return status;
}

// Once one system has developed, the world cannot be left as it was, so a later one goes without its memory.
wlk_status wlk_world_settle_shared(wlk_world *world) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const uint64_t commands_before = lockstep_of(world)->commands_run;
    for (size_t i = 0; i < world->system_count && wlk_lockstep_role(world) != WLK_ROLE_CLIENT; i++) {
        const wlk_status status = world->systems[i]->develop ? world->systems[i]->develop(world) : WLK_OK;
        if (status != WLK_OK && (status != WLK_OUT_OF_MEMORY || lockstep_of(world)->commands_run == commands_before)) {
            return status;
        }
        if (status != WLK_OK) {
            wlk_go_without(world, status);
            wlk_world_refresh(world);
        }
    }
    return WLK_OK;
}

wlk_status wlk_world_settle(wlk_world *world) {
    const wlk_status status = world ? wlk_world_prepare(world) : wlk_fail_null("world");
    return status == WLK_OK ? wlk_world_settle_shared(world) : status;
}
