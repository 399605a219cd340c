#include "render/paths/pieces.h"

#include "render/ground/ground_blocks.h"

static const double LONGEST_CELLS = 8;
static const double STRAY_CELLS = 1.0 / 128; // by which a coarse level may cut a corner: under a fifth of a pixel
static const double FINEST_STRAY_M = 0.002;
static const double SHORTEST_M = 1e-3;

typedef struct cutter {
    const route *path;
    uint32_t label;
    double cell_m, stray_m;
    double along_m;
    piece_visitor *visit;
    void *context;
} cutter;

// The farthest point that a chord can reach. A curve of length L strays at most sqrt(L² - c²) / 2 from its chord c.
static uint32_t chord_end(const cutter *cut, uint32_t first) {
    const path_point *points = cut->path->points;
    double curve_m = 0;
    double last_chord_m = 0;
    uint32_t end = first;
    for (; end + 1 < cut->path->point_count; end++) {
        const double chord_m = path_length_m(path_run(points[first], points[end + 1]));
        curve_m += path_length_m(path_run(points[end], points[end + 1]));
        if (last_chord_m > SHORTEST_M && curve_m * curve_m - chord_m * chord_m > 4 * cut->stray_m * cut->stray_m) {
            break;
        }
        last_chord_m = chord_m;
    }
    return end;
}

static path_point way_between(const cutter *cut, uint32_t first, uint32_t end) {
    const path_point run = path_run(cut->path->points[first], cut->path->points[end]);
    const double length_m = path_length_m(run);
    return length_m > 0 ? (path_point){run.x / length_m, run.z / length_m} : (path_point){1, 0};
}

static uint32_t mitre_between(path_point before, path_point after) {
    const double tangent =
        (before.x * after.z - before.z * after.x) / wlk_max(1 + before.x * after.x + before.z * after.z, 1e-9);
    return (uint16_t)(int)(INT16_MAX * wlk_clamp(tangent / (double)CHART_MITRE, -1, 1));
}

static void cut_chord(cutter *cut, path_point from, path_point to, path_point way, const uint32_t mitres[2],
                      uint32_t ends) {
    const double chord_m = path_length_m(path_run(from, to));
    const uint32_t count = 1 + (uint32_t)(chord_m / (LONGEST_CELLS * cut->cell_m));
    const double length_m = chord_m / count;
    for (uint32_t i = 0; i < count; i++) {
        const path_point start = {from.x + i * length_m * way.x, from.z + i * length_m * way.z};
        const leg course = leg_between(start, (path_point){start.x + length_m * way.x, start.z + length_m * way.z});
        const path_piece piece = {
            .near_start = {(float)fmod(start.x, NEAR_PERIOD_M), (float)fmod(start.z, NEAR_PERIOD_M)},
            .way = {(float)way.x, (float)way.z},
            .start = {(float)start.x, (float)start.z},
            .length_m = (float)length_m,
            .half_width_m = cut->path->half_width_m,
            .mitres = (i == 0 ? mitres[0] : 0) | (i + 1 == count ? mitres[1] << 16 : 0),
            .along_m = (float)fmod(cut->along_m, (double)CHART_ALONG_PERIOD_M),
            .rut_depth_m = cut->path->rut_depth_m,
            .label = cut->label | (i == 0 ? ends & CHART_FIRST : 0) | (i + 1 == count ? ends & CHART_LAST : 0)};
        cut->visit(cut->context, &piece, &course);
        cut->along_m += length_m;
    }
}

static void cut_route(cutter *cut) {
    uint32_t end = chord_end(cut, 0);
    uint32_t mitres[2] = {0, 0};
    for (uint32_t first = 0; first < end;) {
        const uint32_t next_end = chord_end(cut, end);
        const path_point way = way_between(cut, first, end);
        mitres[0] = mitres[1];
        mitres[1] = next_end > end ? mitre_between(way, way_between(cut, end, next_end)) : 0;
        cut_chord(cut, cut->path->points[first], cut->path->points[end], way, mitres,
                  (first == 0 ? CHART_FIRST : 0) | (next_end == end ? CHART_LAST : 0));
        first = end;
        end = next_end;
    }
}

void wlk_paths_cut(const route_list *routes, uint32_t level, piece_visitor *visit, void *context) {
    const double cell_m = chart_cell_m(level);
    for (uint32_t i = 0; i < routes->count; i++) {
        const route *path = &routes->all[i];
        cut_route(&(cutter){.path = path,
                            .label = i << CHART_ROUTE_SHIFT | (uint32_t)path->kind,
                            .cell_m = cell_m,
                            .stray_m = level > 0 ? STRAY_CELLS * cell_m : FINEST_STRAY_M,
                            .along_m = (double)(hash_bits((uint32_t)path->id - 1) % 512),
                            .visit = visit,
                            .context = context});
    }
}
