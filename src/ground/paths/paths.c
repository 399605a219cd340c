#include "ground/paths/paths.h"

#include "base/sized.h"
#include "base/things.h"

enum {
    SENT_POINTS = 125,     // as many as a command holds
    PROMPT_POINTS = 4096,  // a larger network is indexed at the next advance, so that many changes cost one build
    PROMPT_ADDITIONS = 64, // and so are more new paths than this between two advances
};

static const double LONGEST_M = 5e6; // of all paths together

typedef struct paths_state {
    path_network network;
    uint32_t room;
    wlk_path_id last_id;

    // Neither saved nor hashed.
    uint64_t revision;
    uint32_t additions; // since the last advance
    bool index_is_due;
    bool follows_a_command; // the next refresh does
} paths_state;

typedef struct laying {
    wlk_path_id id; // 0 for a new path
    wlk_path path;
} laying;

typedef struct sent_laying {
    laying head; // with no pointer
    double points_m[2 * SENT_POINTS];
} sent_laying;

_Static_assert(sizeof(sent_laying) <= WLK_LARGEST_COMMAND_BYTES, "lower SENT_POINTS");

static paths_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_paths_system);
}

static wlk_status index_if_due(wlk_world *world) {
    paths_state *state = state_of(world);
    state->additions = 0;
    if (state->index_is_due) {
        wlk_path_index_build(&state->network.index, &state->network.routes, NULL, &world->allocator);
        state->index_is_due = false;
    }
    return WLK_OK;
}

static void note_change(wlk_world *world, route_change change, bool is_addition) {
    paths_state *state = state_of(world);
    state->revision++;
    state->additions += is_addition;
    state->index_is_due =
        state->network.routes.point_count > PROMPT_POINTS || (is_addition && state->additions > PROMPT_ADDITIONS);
    if (state->index_is_due) {
        wlk_path_index_release(&state->network.index, &world->allocator);
    } else {
        wlk_path_index_build(&state->network.index, &state->network.routes, &change, &world->allocator);
    }
}

// Null, with a message, if there is none.
static route *find(const paths_state *state, wlk_path_id id) {
    const route_list *routes = &state->network.routes;
    for (uint32_t i = 0; i < routes->count; i++) {
        if (routes->all[i].id == id) {
            return &routes->all[i];
        }
    }
    wlk_fail_missing("path", id, state->last_id);
    return NULL;
}

static wlk_status check_totals(const route_list *routes, const route *coming, const route *going) {
    uint32_t points = coming->point_count;
    double length_m = 0;
    for (uint32_t i = 0; i < routes->count; i++) {
        points += &routes->all[i] == going ? 0 : routes->all[i].point_count;
        length_m += &routes->all[i] == going ? 0 : routes->all[i].length_m;
    }
    if (points > WLK_MOST_PATH_POINTS) {
        return wlk_fail(WLK_TOO_LARGE, "the paths would have %u points, over the limit of %d", (unsigned)points,
                        WLK_MOST_PATH_POINTS);
    }
    if (length_m + coming->length_m > LONGEST_M) {
        return wlk_fail(WLK_TOO_LARGE, "the paths would be %.0f km long, over the limit of %.0f km",
                        (length_m + coming->length_m) / 1000, LONGEST_M / 1000);
    }
    return WLK_OK;
}

static wlk_status make_room(wlk_world *world) {
    paths_state *state = state_of(world);
    route_list *routes = &state->network.routes;
    if (routes->count == WLK_MOST_PATHS) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d paths", WLK_MOST_PATHS);
    }
    route *all =
        wlk_with_room(&world->allocator, routes->all, sizeof *all, routes->count, routes->count + 1, &state->room);
    routes->all = all ? all : routes->all;
    return all ? WLK_OK : WLK_OUT_OF_MEMORY;
}

// Puts a copy of the path in the place of `old`, or with none at the end of the list.
static wlk_status keep(wlk_world *world, wlk_path_id id, const wlk_path *path, route *old) {
    route_list *routes = &state_of(world)->network.routes;
    route copy = {0};
    wlk_status status = wlk_route_check(path);
    status = status == WLK_OK ? wlk_route_copy(&copy, path, &world->allocator) : status;
    status = status == WLK_OK ? check_totals(routes, &copy, old) : status;
    status = status == WLK_OK && !old ? make_room(world) : status;
    if (status != WLK_OK) {
        wlk_release(&world->allocator, copy.points);
        return status;
    }
    copy.id = id;
    routes->point_count += copy.point_count;
    if (old) {
        routes->point_count -= old->point_count;
        wlk_release(&world->allocator, old->points);
    }
    *(old ? old : &routes->all[routes->count++]) = copy;
    return WLK_OK;
}

static wlk_status lay(wlk_world *world, const void *arguments) {
    const laying *given = arguments;
    paths_state *state = state_of(world);
    route *old = given->id ? find(state, given->id) : NULL;
    if (given->id && !old) {
        return WLK_NOT_FOUND;
    }
    wlk_status status = old ? WLK_OK : wlk_check_next_id("path", state->last_id);
    status = status == WLK_OK ? keep(world, old ? given->id : state->last_id + 1, &given->path, old) : status;
    if (status == WLK_OK) {
        state->last_id += old == NULL;
        const route_list *routes = &state->network.routes;
        note_change(world, (route_change){old ? (uint32_t)(old - routes->all) : routes->count - 1, false}, !old);
    }
    return status;
}

static wlk_status lay_sent(wlk_world *world, const void *arguments) {
    const sent_laying *sent = arguments;
    laying given = sent->head;
    given.path.points_m = sent->points_m;
    return lay(world, &given);
}

static wlk_status take_out(wlk_world *world, const void *arguments) {
    route_list *routes = &state_of(world)->network.routes;
    route *found = find(state_of(world), *(const wlk_path_id *)arguments);
    if (!found) {
        return WLK_NOT_FOUND;
    }
    const route_change change = {(uint32_t)(found - routes->all), true};
    routes->point_count -= found->point_count;
    wlk_release(&world->allocator, found->points);
    for (routes->count--; found < routes->all + routes->count; found++) {
        found[0] = found[1];
    }
    note_change(world, change, false);
    return WLK_OK;
}

// All but the points.
static void transfer_head(wlk_archive *archive, laying *head, uint32_t most_points) {
    uint32_t kind = (uint32_t)head->path.kind;
    wlk_archive_u64(archive, &head->id);
    wlk_archive_u32(archive, &kind, WLK_PATH_SNOW_TRACK);
    wlk_archive_floats(archive, &head->path.half_width_m, 1);
    wlk_archive_floats(archive, &head->path.rut_depth_m, 1);
    wlk_archive_u32(archive, &head->path.point_count, most_points);
    if (wlk_reading(archive)) {
        head->path.kind = (wlk_path_kind)kind;
    }
}

static void transfer_sent(wlk_archive *archive, void *arguments) {
    sent_laying *sent = arguments;
    transfer_head(archive, &sent->head, SENT_POINTS);
    wlk_archive_doubles(archive, sent->points_m, (size_t)2 * sent->head.path.point_count);
}

static const wlk_command LAY = {"path_lay", sizeof(sent_laying), transfer_sent, .apply = lay_sent};
static const wlk_command LAY_LONG = {"path_lay_long", sizeof(laying), .apply = lay};
static const wlk_command REMOVE = {"path_remove", sizeof(wlk_path_id), wlk_transfer_id, .apply = take_out};

static void write_route(wlk_archive *archive, route *path) {
    laying head = {path->id, {0, path->kind, path->half_width_m, path->rut_depth_m, .point_count = path->point_count}};
    transfer_head(archive, &head, WLK_MOST_PATH_POINTS);
    for (uint32_t i = 0; i < path->point_count; i++) {
        wlk_archive_doubles(archive, &path->points[i].x, 1);
        wlk_archive_doubles(archive, &path->points[i].z, 1);
    }
}

// Ids rise through the list.
static wlk_status read_route(wlk_world *world, wlk_archive *archive) {
    const paths_state *state = state_of(world);
    const route_list *routes = &state->network.routes;
    laying head = {0};
    transfer_head(archive, &head, WLK_MOST_PATH_POINTS);
    const size_t numbers = (size_t)2 * head.path.point_count;
    if (!wlk_archive_holds(archive, numbers, sizeof(double))) {
        return archive->status;
    }
    if (head.id <= (routes->count > 0 ? routes->all[routes->count - 1].id : 0) || head.id > state->last_id) {
        return wlk_fail(WLK_BAD_FORMAT, "a path has another's id, or one that was never given out");
    }
    double *points_m = wlk_allocate(&world->allocator, numbers, sizeof *points_m);
    if (!points_m) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_archive_doubles(archive, points_m, numbers);
    head.path.points_m = points_m;
    const wlk_status status = archive->status == WLK_OK ? keep(world, head.id, &head.path, NULL) : archive->status;
    wlk_release(&world->allocator, points_m);
    return status;
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    paths_state *state = state_of(world);
    uint32_t count = state->network.routes.count;
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &count, WLK_MOST_PATHS);
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        if (wlk_reading(archive)) {
            wlk_archive_keep(archive, read_route(world, archive));
        } else {
            write_route(archive, &state->network.routes.all[i]);
        }
    }
}

static void succeed(wlk_world *world, wlk_world *old) {
    state_of(world)->revision = state_of(old)->revision + 1;
    state_of(world)->index_is_due = true;
    index_if_due(world);
}

static void tick(wlk_world *world, int64_t ticks) {
    (void)ticks;
    index_if_due(world);
}

static void after_command(wlk_world *world) {
    state_of(world)->follows_a_command = true;
}

// A game that is paused advances by no tick at all.
static void refresh(wlk_world *world) {
    if (!state_of(world)->follows_a_command) {
        index_if_due(world);
    }
    state_of(world)->follows_a_command = false;
}

static void destroy(wlk_world *world) {
    path_network *network = &state_of(world)->network;
    for (uint32_t i = 0; i < network->routes.count; i++) {
        wlk_release(&world->allocator, network->routes.all[i].points);
    }
    wlk_release(&world->allocator, network->routes.all);
    wlk_path_index_release(&network->index, &world->allocator);
}

const wlk_system wlk_paths_system = {
    .state_bytes = sizeof(paths_state),
    .destroy = destroy,
    .after_command = after_command,
    .tick = tick,
    .refresh = refresh,
    .tag = "PATH",
    .version = 1,
    .transfer = transfer,
    .succeed = succeed,
    .commands = (const wlk_command *const[]){&LAY, &LAY_LONG, &REMOVE, NULL},
    .settle = index_if_due,
};

static wlk_status submit(wlk_world *world, wlk_path_id id, const wlk_path *path) {
    sent_laying sent = {.head.id = id};
    const wlk_status status = WLK_READ_SIZED(wlk_path, &sent.head.path, path);
    if (status != WLK_OK) {
        return status;
    }
    if (!sent.head.path.points_m || sent.head.path.point_count > SENT_POINTS) {
        return wlk_command_run(world, &LAY_LONG, &sent.head);
    }
    memcpy(sent.points_m, sent.head.path.points_m, 2 * sizeof(double) * sent.head.path.point_count);
    sent.head.path.points_m = NULL;
    return wlk_command_run(world, &LAY, &sent);
}

wlk_status wlk_path_add(wlk_world *world, const wlk_path *path, wlk_path_id *id) {
    const wlk_status status = submit(world, 0, path);
    if (status == WLK_OK && id) {
        *id = state_of(world)->last_id;
    }
    return status;
}

wlk_status wlk_path_change(wlk_world *world, wlk_path_id id, const wlk_path *path) {
    return id ? submit(world, id, path) : wlk_fail_missing("path", 0, 0);
}

wlk_status wlk_path_remove(wlk_world *world, wlk_path_id id) {
    return wlk_command_run(world, &REMOVE, &id);
}

uint64_t wlk_paths_revision(const wlk_world *world) {
    return state_of(world)->revision;
}

const path_network *wlk_paths_of(const wlk_world *world) {
    return &state_of(world)->network;
}
