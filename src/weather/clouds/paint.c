#include "weather/clouds/paint.h"

#include "base/maths.h"
#include "base/number.h"
#include "base/ranges.h"
#include "base/sized.h"

#define FARTHEST_M 1e8
#define SMALLEST_EXTENT_M 1.0
#define LARGEST_EXTENT_M 1e6

typedef struct painting {
    wlk_map_area area;
    const float *values;
} painting;

static wlk_paint *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_paint_system);
}

const wlk_paint *wlk_paint_of(const wlk_world *world) {
    return state_of(world);
}

static size_t count_of(const wlk_map_area *area) {
    return (size_t)area->columns * area->rows;
}

static wlk_status check_area(const wlk_map_area *area) {
    const wlk_ranged fields[] = {
        {"columns", area->columns, 1, WLK_LARGEST_PAINT_SIDE},
        {"rows", area->rows, 1, WLK_LARGEST_PAINT_SIDE},
        {"center_m[0]", area->center_m[0], -FARTHEST_M, FARTHEST_M},
        {"center_m[1]", area->center_m[1], -FARTHEST_M, FARTHEST_M},
        {"extent_m[0]", area->extent_m[0], SMALLEST_EXTENT_M, LARGEST_EXTENT_M},
        {"extent_m[1]", area->extent_m[1], SMALLEST_EXTENT_M, LARGEST_EXTENT_M},
    };
    return wlk_check_ranges("the painted area's ", fields, WLK_COUNT_OF(fields));
}

static wlk_status check_values(const painting *given) {
    for (size_t i = 0; i < count_of(&given->area); i++) {
        if (!(given->values[i] >= 0 && given->values[i] <= 1)) {
            return wlk_fail(WLK_INVALID, "the painted value in row %u, column %u cannot be %s: give 0 to 1",
                            (unsigned)(i / given->area.columns), (unsigned)(i % given->area.columns),
                            wlk_format_number((double)given->values[i]).text);
        }
    }
    return WLK_OK;
}

static void transfer_area(wlk_archive *archive, wlk_map_area *area) {
    wlk_archive_u32(archive, &area->columns, WLK_LARGEST_PAINT_SIDE);
    wlk_archive_u32(archive, &area->rows, WLK_LARGEST_PAINT_SIDE);
    wlk_archive_doubles(archive, area->center_m, 2);
    wlk_archive_doubles(archive, area->extent_m, 2);
}

// Works out what follows from the values.
static void digest(wlk_paint *paint) {
    wlk_archive hasher = {.mode = WLK_ARCHIVE_HASH};
    transfer_area(&hasher, &paint->area);
    wlk_archive_bytes(&hasher, paint->values, count_of(&paint->area));
    paint->hash = hasher.hash | 1;
    wlk_clearing_make(paint, paint->clearing);
}

static wlk_status allocate(const wlk_world *world, wlk_paint *paint) {
    paint->values = wlk_allocate(&world->allocator, count_of(&paint->area), 1);
    paint->clearing = paint->values ? wlk_allocate(&world->allocator, 1, sizeof *paint->clearing) : NULL;
    return paint->clearing ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static void release(const wlk_world *world, const wlk_paint *paint) {
    wlk_release(&world->allocator, paint->values);
    wlk_release(&world->allocator, paint->clearing);
}

static wlk_status quantise(const wlk_world *world, const painting *given, wlk_paint *paint) {
    wlk_status status = check_area(&given->area);
    status = status == WLK_OK ? check_values(given) : status;
    if (status != WLK_OK) {
        return status;
    }
    paint->area = given->area;
    if (allocate(world, paint) != WLK_OK) {
        release(world, paint);
        return WLK_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count_of(&given->area); i++) {
        paint->values[i] = (uint8_t)roundf(given->values[i] * UINT8_MAX);
    }
    digest(paint);
    return WLK_OK;
}

static void destroy(wlk_world *world) {
    release(world, state_of(world));
}

static wlk_status replace(wlk_world *world, const void *arguments) {
    const painting *given = arguments;
    wlk_paint paint = {0};
    const wlk_status status = given->values ? quantise(world, given, &paint) : WLK_OK;
    if (status == WLK_OK) {
        destroy(world);
        *state_of(world) = paint;
    }
    return status;
}

static const wlk_command PAINT = {"paint_clouds", sizeof(painting), .apply = replace};

static bool make_room(const wlk_world *world, wlk_archive *archive, wlk_paint *paint) {
    return wlk_archive_keep(archive, check_area(&paint->area)) &&
           wlk_archive_holds(archive, count_of(&paint->area), 1) && wlk_archive_keep(archive, allocate(world, paint));
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    wlk_paint *paint = state_of(world);
    if (archive->mode == WLK_ARCHIVE_HASH) {
        wlk_archive_u64(archive, &paint->hash);
        return;
    }
    bool painted = paint->values != NULL;
    wlk_archive_bool(archive, &painted);
    if (!painted) {
        return;
    }
    transfer_area(archive, &paint->area);
    if (!wlk_reading(archive)) {
        wlk_archive_bytes(archive, paint->values, count_of(&paint->area));
    } else if (make_room(world, archive, paint)) {
        wlk_archive_bytes(archive, paint->values, count_of(&paint->area));
        digest(paint);
    }
}

const wlk_system wlk_paint_system = {
    .state_bytes = sizeof(wlk_paint),
    .destroy = destroy,
    .tag = "PAIN",
    .version = 1,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&PAINT, NULL},
};

// The two texels round a place, from 0 to 1 along a side, and the weight of the second.
static float between_texels(double place, uint32_t side, size_t texels[2]) {
    const double texel = wlk_clamp(place * side - 0.5, 0, side - 1);
    texels[0] = (size_t)texel;
    texels[1] = texels[0] + (texels[0] + 1 < side);
    return (float)(texel - (double)texels[0]);
}

float wlk_paint_value(const wlk_paint *paint, double x_m, double z_m) {
    if (!paint->values) {
        return 1;
    }
    const double u = (x_m - paint->area.center_m[0]) / paint->area.extent_m[0] + 0.5;
    const double v = (z_m - paint->area.center_m[1]) / paint->area.extent_m[1] + 0.5;
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) {
        return 1;
    }
    size_t columns[2];
    size_t rows[2];
    const float east = between_texels(u, paint->area.columns, columns);
    const float south = between_texels(v, paint->area.rows, rows);
    const uint8_t *upper = paint->values + rows[0] * paint->area.columns;
    const uint8_t *lower = paint->values + rows[1] * paint->area.columns;
    return wlk_lerpf(wlk_lerpf(upper[columns[0]], upper[columns[1]], east),
                     wlk_lerpf(lower[columns[0]], lower[columns[1]], east), south) /
           UINT8_MAX;
}

float wlk_paint_at(const wlk_world *world, double x_m, double z_m) {
    return wlk_paint_value(state_of(world), x_m, z_m);
}

wlk_status wlk_world_paint_clouds(wlk_world *world, const wlk_map_area *area, const float *values) {
    painting given = {.values = values};
    const wlk_status status = values ? WLK_READ_SIZED(wlk_map_area, &given.area, area) : WLK_OK;
    return status == WLK_OK ? wlk_command_run(world, &PAINT, &given) : status;
}
