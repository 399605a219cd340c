// How a command is run, and the one that changes a setting.
#include "base/float_mode.h"
#include "base/sized.h"
#include "world/lockstep.h"
#include "world/settings.h"
#include "world/systems.h"
#include "world/world.h"

static bool same_place(wlk_place a, wlk_place b) {
    return a.latitude_deg == b.latitude_deg && a.longitude_deg == b.longitude_deg && a.elevation_m == b.elevation_m &&
           a.utc_offset_h == b.utc_offset_h;
}

// Any command may move the place or the calendar, by way of a setting, a terrain or a station.
static wlk_status apply(wlk_world *world, const wlk_command *command, const void *arguments) {
    const wlk_place place = wlk_place_of(world);
    const wlk_time calendar = wlk_clocks_of(world).calendar;
    WLK_SYSTEMS_CALL(world, before_command, world)
    const wlk_status status = command->apply(world, arguments);
    if (status != WLK_OK) {
        return status;
    }
    if (!same_place(place, wlk_place_of(world))) {
        wlk_systems_announce(world, "place");
    }
    const wlk_time now = wlk_clocks_of(world).calendar;
    if (now != calendar && now != wlk_clock_stepped_to(world)->calendar) {
        wlk_world_jump(world);
    }
    WLK_SYSTEMS_CALL(world, after_command, world)
    return WLK_OK;
}

static bool is_a_systems_own(const wlk_world *world, const wlk_command *command) {
    for (size_t i = world->system_count; i-- > 0;) {
        const wlk_system *system = world->systems[i];
        for (size_t each = 0; system->has_own_commands && system->commands[each]; each++) {
            if (system->commands[each] == command) {
                return true;
            }
        }
    }
    return false;
}

static wlk_status run(wlk_world *world, const wlk_command *command, const void *arguments) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const bool from_host = world->depth == 0;
    wlk_status status = from_host ? wlk_lockstep_permit(world, command) : WLK_OK;
    const bool is_own = is_a_systems_own(world, command);
    world->depth++;
    if (status == WLK_OK) {
        status = is_own ? command->apply(world, arguments) : apply(world, command, arguments);
    }
    world->depth--;
    if (status == WLK_OK && from_host) {
        wlk_lockstep_note(world, command, arguments);
    }
    if (status == WLK_OK && from_host && !is_own) {
        wlk_world_refresh(world);
    }
    return status;
}

wlk_status wlk_command_run(wlk_world *world, const wlk_command *command, const void *arguments) {
    wlk_status status;
    WLK_WITH_PLAIN_FLOATS(status = run(world, command, arguments));
    return status;
}

static const wlk_command *find_among(const wlk_command *const *commands, const char *name) {
    while (commands && *commands && strcmp((*commands)->name, name) != 0) {
        commands++;
    }
    return commands ? *commands : NULL;
}

const wlk_command *wlk_command_named(const char *name) {
    static const wlk_command *const OWN[] = {&wlk_set_command, &wlk_skip_command, NULL};
    const wlk_command *found = find_among(OWN, name);
    for (size_t i = 0; i < wlk_system_count && !found; i++) {
        found = find_among(wlk_systems[i]->commands, name);
    }
    return found;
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

typedef struct named_value {
    char name[WLK_SETTING_TEXT_BYTES], value[WLK_SETTING_TEXT_BYTES];
} named_value;

static wlk_status set(wlk_world *world, const void *arguments) {
    const named_value *asked = arguments;
    wlk_assignment assignment;
    const wlk_status status = wlk_assignment_from_text(world->settings, asked->name, asked->value, &assignment);
    if (status == WLK_OK && assignment.system->local) {
        return wlk_fail(WLK_INVALID, "%s is a client's own, and no server may set it", asked->name);
    }
    return status == WLK_OK ? assign(world, &assignment) : status;
}

static void transfer_named_value(wlk_archive *archive, void *arguments) {
    named_value *asked = arguments;
    wlk_archive_text(archive, asked->name, sizeof asked->name);
    wlk_archive_text(archive, asked->value, sizeof asked->value);
}

const wlk_command wlk_set_command = {"set", sizeof(named_value), transfer_named_value, .apply = set};

// A local setting is no command: nothing shared may follow from it, or from when it was set.
static wlk_status submit(wlk_world *world, wlk_assignment *assignment) {
    if (assignment->system->local) {
        wlk_assignment_swap(assignment);
        return WLK_OK;
    }
    named_value asked = {0};
    strncat(asked.name, assignment->setting->name, sizeof asked.name - 1);
    WLK_WITH_PLAIN_FLOATS(wlk_setting_to_text(assignment->setting, &assignment->value, asked.value));
    return wlk_command_run(world, &wlk_set_command, &asked);
}

wlk_status wlk_world_set(wlk_world *world, const char *name, const char *value) {
    wlk_assignment assignment;
    const wlk_status status =
        world ? wlk_assignment_from_text(world->settings, name, value, &assignment) : wlk_fail_null("world");
    return status == WLK_OK ? submit(world, &assignment) : status;
}

wlk_status wlk_world_set_number(wlk_world *world, const char *name, double value) {
    wlk_assignment assignment;
    const wlk_status status =
        world ? wlk_assignment_from_number(world->settings, name, value, &assignment) : wlk_fail_null("world");
    return status == WLK_OK ? submit(world, &assignment) : status;
}
