#include "ground/rocks/shapes.h"

#include "base/maths.h"
#include "base/random.h"

enum {
    SIDES = 5,
    FIRST_SIDE = 2, // after the bed and the top
    FIRST_CHIP = FIRST_SIDE + SIDES,
    MOST_CORNERS = 64,
};

static const double GOLDEN_ANGLE = 2.399963229728653;

// Before it is fitted to its box. Each plane is its normal over its distance from the origin.
typedef struct cut_block {
    vec3 planes[ROCK_FACETS];
    int squarings; // which raise a number to the sharpness
} cut_block;

static vec3 plane_of(float bearing_turns, float rise, float distance) {
    const float bearing = 2 * WLK_PI_F * bearing_turns;
    return vec3_times((vec3){wlk_cosf(bearing), rise, wlk_sinf(bearing)}, 1 / (distance * sqrtf(1 + rise * rise)));
}

static float between(wlk_random *dice, float low, float high) {
    *dice = wlk_random_branch(*dice, 0);
    return wlk_lerpf(low, high, wlk_random_unit(*dice, 1));
}

// A flat bed, a sloping top, sides that lean in or overhang, and chips off the shoulders.
static cut_block cut(uint32_t index) {
    const float roundness = rock_roundness(index);
    cut_block block = {.planes = {{0, -1, 0}}, .squarings = roundness == 0 ? 6 : (roundness < 1 ? 4 : 3)};
    wlk_random dice = wlk_random_for(index, "rock shape");
    const float first = between(&dice, 0, 1);
    const float lean = 0.05f + 0.25f * sqrtf(roundness); // keeps a worn stone widest at the ground
    for (int facet = 1; facet < ROCK_FACETS; facet++) {
        const bool is_top = facet < FIRST_SIDE;
        const bool is_side = !is_top && facet < FIRST_CHIP;
        const float bearing = first + ((float)facet + between(&dice, -0.3f, 0.3f) + (is_side ? 0 : 0.5f)) / SIDES;
        const float rise = is_side ? between(&dice, -0.15f, 0.4f) + lean : between(&dice, 0.35f, 1.5f);
        const float distance = is_side ? between(&dice, 0.8f, 1.1f) : between(&dice, 0.85f, 1.3f);
        block.planes[facet] = is_top ? plane_of(3 * bearing, 3 * rise + 1, 0.9f) : plane_of(bearing, rise, distance);
    }
    return block;
}

static float farthest_plane(const cut_block *block, vec3 point) {
    float most = 0;
    for (int facet = 0; facet < ROCK_FACETS; facet++) {
        most = wlk_maxf(most, vec3_dot(block->planes[facet], point));
    }
    return most;
}

static vec3 on_surface(const cut_block *block, vec3 direction) {
    const vec3 point = vec3_times(direction, 1 / farthest_plane(block, direction));
    float sum = 0;
    for (int facet = 0; facet < ROCK_FACETS; facet++) {
        float term = vec3_dot(block->planes[facet], point);
        for (int i = 0; i < block->squarings; i++) {
            term = term > 1e-3f ? term * term : 0;
        }
        sum += term;
    }
    for (int i = 0; i < block->squarings; i++) {
        sum = sqrtf(sum);
    }
    return vec3_times(point, 1 / sum);
}

static uint32_t sample_corners(const cut_block *block, vec3 *samples) {
    const vec3 *planes = block->planes;
    uint32_t count = 0;
    for (int a = 0; a < ROCK_FACETS; a++) {
        for (int b = a + 1; b < ROCK_FACETS; b++) {
            for (int c = b + 1; c < ROCK_FACETS && count < MOST_CORNERS; c++) {
                const vec3 along = vec3_cross(vec3_less(planes[b], planes[a]), vec3_less(planes[c], planes[a]));
                const float volume = vec3_dot(planes[a], along);
                if (fabsf(volume) > 1e-4f && farthest_plane(block, vec3_times(along, 1 / volume)) < 1.001f) {
                    samples[count++] = on_surface(block, vec3_times(along, 1 / volume));
                }
            }
        }
    }
    return count;
}

static void sample_spiral(const cut_block *block, vec3 *samples, uint32_t count) {
    const vec2 step = {(float)wlk_cos(GOLDEN_ANGLE), (float)wlk_sin(GOLDEN_ANGLE)};
    vec2 bearing = {1, 0};
    for (uint32_t i = 0; i < count; i++) {
        const float y = 1 - (2 * (float)i + 1) / (float)count;
        const float radius = sqrtf(1 - y * y);
        samples[i] = on_surface(block, (vec3){radius * bearing.x, y, radius * bearing.y});
        bearing = (vec2){bearing.x * step.x - bearing.y * step.y, bearing.x * step.y + bearing.y * step.x};
    }
}

static void fit_to_box(const cut_block *block, rock_shape *shape) {
    vec3 low = {0};
    vec3 high = {0};
    for (int i = 0; i < ROCK_SAMPLES; i++) {
        const vec3 at = shape->samples[i];
        low = (vec3){wlk_minf(low.x, at.x), wlk_minf(low.y, at.y), wlk_minf(low.z, at.z)};
        high = (vec3){wlk_maxf(high.x, at.x), wlk_maxf(high.y, at.y), wlk_maxf(high.z, at.z)};
    }
    const vec3 half = vec3_times(vec3_less(high, low), 0.5f);
    for (int i = 0; i < ROCK_SAMPLES; i++) {
        const vec3 at = vec3_less(shape->samples[i], low);
        shape->samples[i] = (vec3){at.x / half.x - 1, at.y / half.y - 1, at.z / half.z - 1};
    }
    for (int facet = 0; facet < ROCK_FACETS; facet++) {
        const vec3 plane = block->planes[facet];
        shape->facets[facet] =
            (vec4){plane.x * half.x, plane.y * half.y, plane.z * half.z, vec3_dot(plane, vec3_less(high, half))};
    }
}

void wlk_rock_shape(uint32_t index, rock_shape *shape) {
    const cut_block block = cut(index);
    const uint32_t corners = sample_corners(&block, shape->samples);
    sample_spiral(&block, shape->samples + corners, ROCK_SAMPLES - corners);
    fit_to_box(&block, shape);
    shape->sharpness = (float)(1 << block.squarings);
}
