#include "render/rocks/choice.h"

#include <welkin/terrain.h>

#include "base/maths.h"

enum {
    SIDE_PLANES = 4
};

// In diameters of the rock.
static const float WHOLE_TO = 90, GONE_AT = 125;
static const float BOUNDING_RADIUS = 0.85f;
// The diameters in pixels at which a rock takes each finer mesh. It has fully turned into it at MORPH times as many.
static const float LEVEL_PX[ROCK_LEVELS] = {0, 19, 64, 190};
static const float MORPH = 1.5f;
// An orthographic view counts as this share of its diagonal away, and distance from its middle for this much.
static const float ORTHOGRAPHIC_DISTANCE = 0.3f, ORTHOGRAPHIC_WEIGHT = 0.4f;
static const float LEAST_DESCENT = 0.2f;
static const float NEAREST_SLOPE = 0.6f; // the distance to a hillside, over the height above it

typedef struct chooser {
    const render_view *view;
    const rock_viewpoint *from;
    rock_choice *choice;
    vec4 planes[SIDE_PLANES];  // of unit normals, positive inside
    float margin[SIDE_PLANES]; // in diameters: how far outside each a rock may still shade the view
} chooser;

rock_viewpoint wlk_rock_viewpoint(const render_view *view) {
    const struct view_block *block = &view->block;
    double below_m = 0;
    (void)wlk_ground_height_at(view->frame->world, view->eye.x, view->eye.z, &below_m);
    const float above_m = (float)(view->eye.y - below_m);
    if (!block->orthographic) {
        const vec2 ahead = {block->ray_corner.x + 0.5f * (block->ray_u.x + block->ray_v.x),
                            block->ray_corner.z + 0.5f * (block->ray_u.z + block->ray_v.z)};
        return (rock_viewpoint){.ahead = ahead, .weights = {1, 1, 1}, .radius_m = INFINITY, .above_m = fabsf(above_m)};
    }
    const vec3 axis = block->ray_corner;
    const float diagonal_m = block->pixel_m * hypotf(block->size.x, block->size.y);
    const float descent = wlk_maxf(fabsf(axis.y), LEAST_DESCENT);
    const float weight = ORTHOGRAPHIC_WEIGHT * ORTHOGRAPHIC_WEIGHT;
    // The axis is followed down to the ground by halving steps, which also settle on a hillside.
    float along_m = 0;
    for (int step = 0; step < 12 && fabsf(axis.y) > LEAST_DESCENT; step++) {
        (void)wlk_ground_height_at(view->frame->world, view->eye.x + (double)(axis.x * along_m),
                                   view->eye.z + (double)(axis.z * along_m), &below_m);
        along_m -= 0.5f * ((float)(view->eye.y - below_m) / axis.y + along_m);
    }
    return (rock_viewpoint){.at = {axis.x * along_m, axis.y * along_m, axis.z * along_m},
                            .weights = {weight, 0, weight},
                            .least_m = ORTHOGRAPHIC_DISTANCE * diagonal_m,
                            .radius_m = diagonal_m / descent,
                            .above_m = ORTHOGRAPHIC_DISTANCE * diagonal_m};
}

static void set_planes(chooser *job) {
    const float *m = job->view->block.clip_from_eye.m;
    const vec3 sun = job->view->frame->block.light_direction;
    const float shadow = wlk_minf(0.6f / wlk_maxf(sun.y, 0.01f), 0.5f * LONGEST_SHADOW);
    for (int side = 0; side < SIDE_PLANES; side++) {
        const float *row = m + side / 2;
        const float sign = side % 2 ? -1.0f : 1.0f;
        const vec4 plane = {m[3] + sign * row[0], m[7] + sign * row[4], m[11] + sign * row[8], m[15] + sign * row[12]};
        const float scale = 1 / sqrtf(plane.x * plane.x + plane.y * plane.y + plane.z * plane.z);
        job->planes[side] = (vec4){plane.x * scale, plane.y * scale, plane.z * scale, plane.w * scale};
        const float inward = -scale * (plane.x * sun.x + plane.y * sun.y + plane.z * sun.z);
        job->margin[side] = 1.5f * BOUNDING_RADIUS + shadow * wlk_maxf(inward, 0);
    }
}

static float inside_m(vec4 plane, vec3 point) {
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}

static float distance_m2(const rock_viewpoint *from, vec3 point) {
    const vec3 gap = {point.x - from->at.x, point.y - from->at.y, point.z - from->at.z};
    return from->weights.x * gap.x * gap.x + from->weights.y * gap.y * gap.y + from->weights.z * gap.z * gap.z +
           from->least_m * from->least_m;
}

static void consider(const chooser *job, const lying_rock *rock, vec3 point, uint32_t tile_bits) {
    rock_choice *choice = job->choice;
    const float diameter_m = rock->diameter_m;
    const float away_m2 = distance_m2(job->from, point);
    if (away_m2 >= GONE_AT * GONE_AT * diameter_m * diameter_m || choice->count == MOST_CHOSEN) {
        return;
    }
    bool is_seen = true;
    for (int side = 0; side < SIDE_PLANES; side++) {
        const float outside_m = -inside_m(job->planes[side], point);
        if (outside_m > job->margin[side] * diameter_m) {
            return;
        }
        is_seen &= outside_m < 1.5f * BOUNDING_RADIUS * diameter_m;
    }
    const float away_m = sqrtf(away_m2);
    const float size_px = diameter_m / (job->view->block.pixel_m + job->view->block.pixel_angle * away_m + 1e-9f);
    uint32_t level = 0;
    while (level + 1 < ROCK_LEVELS && size_px > LEVEL_PX[level + 1]) {
        level++;
    }
    const float morph = level ? wlk_minf((size_px / LEVEL_PX[level] - 1) / (MORPH - 1), 1) : 1;
    level = is_seen ? level : UNSEEN_LEVEL;
    choice->counts[level]++;
    choice->levels[choice->count] = (uint8_t)level;
    choice->found[choice->count++] = (struct chosen_rock){
        {point.x, point.z, rock->lift_m, wlk_maxf(wlk_smoothstepf(GONE_AT, WHOLE_TO, away_m / diameter_m), 0.01f)},
        rock->rotation,
        {rock->half_m.x, rock->half_m.y, rock->half_m.z, morph},
        rock->slope,
        rock->shape,
        tile_bits + rock->cell};
}

static void visit(const chooser *job, const rock_cache *cache, const cached_tile *tile, vec2 corner) {
    const float eye_m = (float)job->view->eye.y;
    const float half_m = 0.5f * (float)rock_tile_m(tile->tile.size_class);
    const float rise_m = 0.5f * (tile->high_m - tile->low_m);
    const vec3 middle = {corner.x + half_m, tile->low_m + rise_m - eye_m, corner.y + half_m};
    for (int side = 0; side < SIDE_PLANES; side++) {
        const vec4 plane = job->planes[side];
        const float spread_m = (fabsf(plane.x) + fabsf(plane.z)) * half_m + fabsf(plane.y) * rise_m;
        if (inside_m(plane, middle) + spread_m + job->margin[side] * rock_cell_m(tile->tile.size_class) < 0) {
            return;
        }
    }
    const uint32_t bits = (uint32_t)rock_id(tile->tile, 0);
    for (uint32_t index = tile->first; index; index = cache->batches[index].next) {
        const rock_batch *batch = &cache->batches[index];
        for (const lying_rock *rock = batch->rocks; rock < batch->rocks + batch->count; rock++) {
            consider(job, rock, (vec3){corner.x + rock->east_m, rock->ground_m - eye_m, corner.y + rock->south_m},
                     bits);
        }
    }
}

// Tiles are listed all round the viewpoint, so that a turn finds them ready.
static void visit_class(const chooser *job, rock_cache *cache, int32_t size_class) {
    const rock_viewpoint *from = job->from;
    const wlk_point eye = job->view->eye;
    const float cell_m = rock_cell_m(size_class);
    const float reach_m = GONE_AT * cell_m;
    const float spare_m2 = reach_m * reach_m - from->least_m * from->least_m;
    if (spare_m2 <= 0 || NEAREST_SLOPE * from->above_m > reach_m) {
        return;
    }
    const double radius_m =
        (double)wlk_minf(sqrtf(spare_m2 / from->weights.x), from->radius_m + LONGEST_SHADOW * cell_m);
    const double tile_m = rock_tile_m(size_class);
    const double x = eye.x + (double)from->at.x;
    const double z = eye.z + (double)from->at.z;
    if (!(fabs(x) < FARTHEST_ROCK_M && fabs(z) < FARTHEST_ROCK_M)) {
        return;
    }
    for (int32_t row = (int32_t)floor((z - radius_m) / tile_m); row * tile_m < z + radius_m; row++) {
        const double off_m = wlk_max(fabs((row + 0.5) * tile_m - z) - 0.5 * tile_m, 0);
        const double chord_m = sqrt(wlk_max(radius_m * radius_m - off_m * off_m, 0));
        for (int32_t column = (int32_t)floor((x - chord_m) / tile_m); column * tile_m < x + chord_m; column++) {
            const vec2 corner = {(float)(column * tile_m - eye.x), (float)(row * tile_m - eye.z)};
            const bool is_ahead = corner.x * from->ahead.x + corner.y * from->ahead.y > -1.5f * (float)tile_m;
            const cached_tile *tile = wlk_rock_cache_tile(cache, (rock_tile){size_class, column, row}, is_ahead);
            if (tile && tile->first) {
                visit(job, cache, tile, corner);
            }
        }
    }
}

static void sort_by_level(rock_choice *choice) {
    uint32_t next[ROCK_LEVELS + 1] = {0};
    for (int level = 0; level < ROCK_LEVELS; level++) {
        next[level + 1] = next[level] + choice->counts[level];
    }
    for (uint32_t i = 0; i < choice->count; i++) {
        choice->sorted[next[choice->levels[i]]++] = choice->found[i];
    }
}

void wlk_choose_rocks(rock_cache *cache, const render_view *view, const rock_viewpoint *from, rock_choice *choice) {
    chooser job = {.view = view, .from = from, .choice = choice};
    set_planes(&job);
    choice->count = 0;
    memset(choice->counts, 0, sizeof choice->counts);
    for (int32_t size_class = ROCK_CLASSES - 1; size_class >= 0; size_class--) {
        visit_class(&job, cache, size_class);
    }
    sort_by_level(choice);
}
