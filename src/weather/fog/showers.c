#include "weather/fog/showers.h"

#include "base/maths.h"
#include "weather/fog/shafts.h"

#define GRID_STEP_M 250.0f

enum {
    CHORD_STEPS = 6,
    MOST_GRID_STEPS = 16 // in a piece
};

const wlk_system wlk_showers_system = {.state_bytes = sizeof(wlk_shaft_list)};

wlk_showers wlk_showers_of(const wlk_world *world, steady_rain steady) {
    const wlk_shaft_list *list = wlk_system_state(world, &wlk_showers_system);
    const local_weather *local = wlk_local_weather_of(world);
    const bool on_grid = wlk_maxf(local->most_mm_h, -local->least_mm_h) > FAINTEST_MM_H;
    const bool painted = local->clearing && (on_grid || steady.even_mm_h > 0);
    return (wlk_showers){list->count > 0 ? list : NULL, on_grid ? &local->fields : NULL,
                         painted ? local->clearing : NULL, steady};
}

typedef struct piece {
    vec3 start, direction;
    float length_m;
} piece;

static vec3 point_on(const piece *line, float along_m) {
    return (vec3){line->start.x + along_m * line->direction.x, line->start.y + along_m * line->direction.y,
                  line->start.z + along_m * line->direction.z};
}

static float shaft_at(const rain_shaft *shaft, vec3 point) {
    const vec2 off = off_axis(*shaft, point);
    const float off_squared = off.x * off.x + off.y * off.y;
    return off_squared < 1 ? shaft_per_m(*shaft, off_squared, point.y) : 0;
}

static float shaft_mean_per_m(const rain_shaft *shaft, const piece *line) {
    const vec2 off = off_axis(*shaft, line->start);
    const float reach = 1 + (1 + fabsf(shaft->lean.x) + fabsf(shaft->lean.y)) * line->length_m * shaft->per_radius_m;
    if (off.x * off.x + off.y * off.y >= reach * reach) {
        return 0;
    }
    if (line->length_m < 1) {
        return shaft_at(shaft, line->start);
    }
    const vec2 chord_m = shaft_chord_m(*shaft, line->start, line->direction, 1);
    const float from_m = wlk_maxf(chord_m.x, 0);
    const float step_m = (wlk_minf(chord_m.y, line->length_m) - from_m) / CHORD_STEPS;
    float depth = 0;
    for (int i = 0; i < CHORD_STEPS && step_m > 0; i++) {
        depth += step_m * shaft_at(shaft, point_on(line, from_m + ((float)i + 0.5f) * step_m));
    }
    return depth / line->length_m;
}

static float steady_gain_at(const wlk_showers *showers, double x_m, double z_m) {
    float added_mm_h = 0;
    float gone = 0;
    if (showers->fields) {
        const vec4 uv = wlk_grid_place(showers->fields, x_m, z_m);
        added_mm_h = wlk_grid_value(showers->fields, showers->fields->precipitation_mm_h, uv.x, uv.y);
    }
    if (showers->clearing) {
        const vec4 uv = wlk_clearing_place(showers->clearing, x_m, z_m);
        gone = wlk_clearing_value(showers->clearing, uv.x, uv.y).x;
    }
    return fabsf(added_mm_h) > FAINTEST_MM_H || gone > 0 ? steady_gain_per_m(showers->steady, added_mm_h, gone) : 0;
}

static float steady_mean_per_m(const wlk_showers *showers, fog_layer falling, const piece *line) {
    const int steps = 1 + (int)wlk_minf(line->length_m / GRID_STEP_M, MOST_GRID_STEPS - 1);
    const float step_m = line->length_m / (float)steps;
    const float half_climb_m = 0.5f * step_m * line->direction.y;
    falling.per_m = 1;
    float sum = 0;
    for (int i = 0; i < steps; i++) {
        const vec3 point = point_on(line, ((float)i + 0.5f) * step_m);
        sum += steady_gain_at(showers, (double)point.x, (double)point.z) *
               fog_layer_mean_per_m(falling, point.y - half_climb_m, point.y + half_climb_m);
    }
    return sum / (float)steps;
}

float wlk_showers_mean_per_m(const wlk_showers *showers, fog_layer falling, wlk_point from, wlk_point to) {
    const vec3 run = {(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
    const float length_m = sqrtf(run.x * run.x + run.y * run.y + run.z * run.z);
    const float per_m = length_m > 1e-3f ? 1 / length_m : 0;
    const piece line = {
        {(float)from.x, (float)from.y, (float)from.z}, {run.x * per_m, run.y * per_m, run.z * per_m}, length_m};
    const float lowest_m = (float)wlk_min(from.y, to.y);
    const bool steady = showers->fields || showers->clearing;
    float sum = steady && lowest_m < falling.top_m ? steady_mean_per_m(showers, falling, &line) : 0;
    for (uint32_t i = 0; showers->list && lowest_m < showers->list->top_m && i < showers->list->count; i++) {
        sum += shaft_mean_per_m(&showers->list->shafts[i], &line);
    }
    return sum;
}
