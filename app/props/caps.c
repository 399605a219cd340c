#include "props/caps.h"

#include "props/vector.h"
#include <stdbool.h>
#include <stdlib.h>

#define MOST_VERTICES 450000U
#define STEEPEST 0.52f    // a normal's height; as in the surfaces' pass, deep snow holds to about 60 degrees,
#define HOLDS_ALL 0.68f   // and all of it to 47
#define LEVEL 0.97f       // a face that is steeper has a ridge
#define LOWEST_M 0.35f    // a lower face is left to the ground's snow, which buries it
#define NARROWEST_M 0.07f // a rail's snow is left to the pass
#define DEEPEST_M 0.6f
#define TALLNESS 0.8f // a cap's greatest depth, in the widths of its face
#define SPACING_M 0.6f
#define CLEARANCE_M 0.01f
#define SUNKEN (-0.05f) // where there is no snow, the cap dips into its face

enum {
    RINGS = 4,
    MOST_SPANS = 12,
    MOST_LINES = 2 * RINGS + MOST_SPANS,
};

// A line of a cap's grid. How far it draws in from an edge and how high it rises are in depths of the snow.
typedef struct ring {
    float inset, height, lean;
} ring;

// Snow creeps out over a free edge, rounds a ridge together with that of the other slope, and runs on over a hip.
static const ring FREE_EDGE[RINGS] = {{0, 0, 30}, {-0.2f, 0.3f, 8}, {-0.08f, 0.8f, 0.9f}, {0.5f, 1, 0.1f}};
static const ring RIDGE[RINGS] = {{-0.3f, 0, 2}, {-0.5f, 0.6f, 1.2f}, {-0.15f, 0.85f, 0.6f}, {0.4f, 1, 0.2f}};
static const ring HIP[RINGS] = {{0, 0, 0.4f}, {0, 1, 0.4f}, {0, 1, 0.4f}, {0, 1, 0.4f}};

typedef struct line {
    float share; // of the way across the face
    ring shape;  // its inset is toward the far edge, and its lean too
} line;

typedef struct face {
    vector corners[4]; // in order round it
    vector ways[2];    // level, from the first corner toward the second and toward the last
    vector normal, anchor;
    float deepest_m, held;
} face;

static int lay_lines(line lines[MOST_LINES], float length_m, const ring *near_edge, const ring *far_edge) {
    const int spans = (int)fminf(ceilf(length_m / SPACING_M), MOST_SPANS);
    int count = 0;
    for (int i = 0; i < RINGS; i++) {
        lines[count++] = (line){0, {near_edge[i].inset, near_edge[i].height, -near_edge[i].lean}};
    }
    for (int i = 1; i < spans; i++) {
        const float share = (float)i / (float)spans;
        lines[count++] =
            (line){share, {(1 - share) * near_edge[RINGS - 1].inset - share * far_edge[RINGS - 1].inset, 1, 0}};
    }
    for (int i = RINGS - 1; i >= 0; i--) {
        lines[count++] = (line){1, {-far_edge[i].inset, far_edge[i].height, far_edge[i].lean}};
    }
    return count;
}

static float unevenness(vector at) {
    return 1 + 0.16f * vector_swell(vector_times(at, 1.1f)) + 0.1f * vector_swell(vector_times(at, 3.7f));
}

static vertex cap_vertex(const face *on, const line *u, const line *v) {
    const float NEAR_M = 0.1f;
    const vector base = vector_mix(vector_mix(on->corners[0], on->corners[1], u->share),
                                   vector_mix(on->corners[3], on->corners[2], u->share), v->share);
    const float creep = 1 + 0.7f * vector_swell(vector_times(base, 2.9f));
    const float depth = unevenness(base);
    vector lift = {0, fminf(u->shape.height, v->shape.height) * depth, 0};
    vector normal = on->normal;
    for (int i = 0; i < 2; i++) {
        const line *own = i ? v : u;
        const bool is_outside = own->shape.inset * own->shape.lean > 0;
        const float slope = on->deepest_m * (unevenness(vector_step(base, on->ways[i], NEAR_M)) - depth) / NEAR_M;
        const float corner = (i ? u : v)->shape.height; // which is cut round
        const float inset = own->shape.inset * (is_outside ? creep * sqrtf(corner) : 1);
        lift = vector_step(lift, on->ways[i], inset);
        lift.y -= inset * (on->ways[i].x * on->normal.x + on->ways[i].z * on->normal.z) / on->normal.y *
                  (is_outside && own->shape.height > 0 ? 0.0f : 1.0f);
        normal = vector_step(normal, on->ways[i], own->shape.lean - 0.5f * slope);
    }
    vertex made = {.texel = {on->anchor.x, on->anchor.z, NO_TEXTURE},
                   .color = {0.82f, 0.83f, 0.85f, 1},
                   .finish = {1, 0, 0.2f, 1},
                   .change[3] = on->deepest_m};
    vector_store(base, made.position);
    vector_store(vector_unit(normal), made.normal);
    vector_store(vector_times(lift, on->held), made.change);
    return made;
}

// `sides` is the shape of those edges that run up a slope.
static const ring *edge_of(const face *on, vector outward, const ring *sides) {
    const float downhill = outward.x * on->normal.x + outward.z * on->normal.z;
    const float steepness = hypotf(on->normal.x, on->normal.z);
    if (on->normal.y > LEVEL || downhill > 0.7f * steepness) {
        return FREE_EDGE;
    }
    return downhill < -0.7f * steepness ? RIDGE : sides;
}

static wlk_status add_cap(geometry *caps, face *on, const ring *sides) {
    const vector *at = on->corners;
    const vector spans[2] = {vector_between(vector_mix(at[0], at[3], 0.5f), vector_mix(at[1], at[2], 0.5f)),
                             vector_between(vector_mix(at[0], at[1], 0.5f), vector_mix(at[3], at[2], 0.5f))};
    const float width_m = fminf(vector_length(spans[0]), vector_length(spans[1]));
    if (width_m < NARROWEST_M) {
        return WLK_OK;
    }
    on->deepest_m = fminf(TALLNESS * width_m, DEEPEST_M);
    on->held = fminf((on->normal.y - STEEPEST) / (HOLDS_ALL - STEEPEST), 1);
    line lines[2][MOST_LINES];
    int counts[2];
    for (int i = 0; i < 2; i++) {
        on->ways[i] = vector_unit((vector){spans[i].x, 0, spans[i].z});
        counts[i] = lay_lines(lines[i], vector_length(spans[i]), edge_of(on, vector_times(on->ways[i], -1), sides),
                              edge_of(on, on->ways[i], sides));
    }
    vertex nodes[MOST_LINES][MOST_LINES];
    for (int i = 0; i < counts[0] * counts[1]; i++) {
        nodes[i % counts[0]][i / counts[0]] = cap_vertex(on, &lines[0][i % counts[0]], &lines[1][i / counts[0]]);
    }
    const int columns = counts[0] - 1;
    const int count = 6 * columns * (counts[1] - 1);
    vertex *added = NULL;
    const wlk_status status = geometry_extend(caps, (size_t)count, &added);
    for (int i = 0; i < count && status == WLK_OK; i++) {
        added[i] = nodes[i / 6 % columns + QUAD_CORNERS[i % 6][0]][i / 6 / columns + QUAD_CORNERS[i % 6][1]];
    }
    return status;
}

wlk_status caps_add(geometry *caps, const wlk_placed_box *box, const double center[3]) {
    const double WITHIN_ROUND = 0.78;
    if (box->weathering < 1 || caps->count > MOST_VERTICES) {
        return WLK_OK;
    }
    wlk_placed_box square = *box;
    square.half_extents[0] *= box->shape == WLK_BOX_ROUND ? WITHIN_ROUND : 1;
    square.half_extents[2] *= box->shape == WLK_BOX_ROUND ? WITHIN_ROUND : 1;
    geometry faces = {0};
    wlk_status status = geometry_add_box(&faces, &square, center);
    const bool has_hips = box->top[0] < 1 && box->top[1] < 1;
    for (uint32_t i = 0; i < faces.count && status == WLK_OK; i += 6) {
        const vertex *quad = &faces.vertices[i];
        face on = {.corners = {vector_of(quad[0].position), vector_of(quad[1].position), vector_of(quad[2].position),
                               vector_of(quad[5].position)},
                   .normal = vector_of(quad->normal),
                   .anchor = {(float)center[0], 0, (float)center[2]}};
        if (on.normal.y > STEEPEST && fmaxf(quad[0].wear[1], quad[2].wear[1]) > LOWEST_M) {
            status = add_cap(caps, &on, has_hips ? HIP : FREE_EDGE);
        }
    }
    geometry_release(&faces);
    return status;
}

// Where a vertex of a cap stands.
typedef struct footing {
    vector at;
    uint32_t index;
} footing;

static int compare_footings(const void *left, const void *right) {
    const float a = ((const footing *)left)->at.x;
    const float b = ((const footing *)right)->at.x;
    return (a > b) - (a < b);
}

static uint32_t first_east_of(const footing *sorted, uint32_t count, float x) {
    uint32_t first = 0;
    while (first < count) {
        const uint32_t middle = first + (count - first) / 2;
        if (sorted[middle].at.x < x) {
            first = middle + 1;
        } else {
            count = middle;
        }
    }
    return first;
}

static void shelter_under(geometry *caps, const footing *sorted, const vertex corners[3]) {
    const vector a = vector_of(corners[0].position);
    const vector b = vector_between(a, vector_of(corners[1].position));
    const vector c = vector_between(a, vector_of(corners[2].position));
    const float area = b.x * c.z - b.z * c.x;
    if (fabsf(area) <= 1e-3f * vector_length(vector_cross(b, c))) {
        return; // it is upright
    }
    const float east = a.x + fmaxf(fmaxf(b.x, c.x), 0);
    for (uint32_t i = first_east_of(sorted, caps->count, a.x + fminf(fminf(b.x, c.x), 0));
         i < caps->count && sorted[i].at.x <= east; i++) {
        const vector at = vector_between(a, sorted[i].at);
        const float u = (at.x * c.z - at.z * c.x) / area;
        const float v = (b.x * at.z - b.z * at.x) / area;
        if (u >= 0 && v >= 0 && u + v <= 1 && u * b.y + v * c.y > at.y + CLEARANCE_M) {
            vector_store((vector){0, SUNKEN, 0}, caps->vertices[sorted[i].index].change);
        }
    }
}

static void drop_sunken(geometry *caps) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < caps->count; i += 3) {
        const vertex *corners = &caps->vertices[i];
        if (corners[0].change[1] > 0 || corners[1].change[1] > 0 || corners[2].change[1] > 0) {
            for (int corner = 0; corner < 3; corner++) {
                caps->vertices[kept++] = corners[corner];
            }
        }
    }
    caps->count = kept;
}

wlk_status caps_shelter(geometry *caps, const geometry *solids) {
    footing *sorted = wlk_allocate(NULL, caps->count, sizeof *sorted);
    if (!sorted) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < caps->count; i++) {
        sorted[i] = (footing){vector_of(caps->vertices[i].position), i};
    }
    qsort(sorted, caps->count, sizeof *sorted, compare_footings);
    for (uint32_t i = 0; i < solids->count; i += 3) {
        shelter_under(caps, sorted, &solids->vertices[i]);
    }
    wlk_release(NULL, sorted);
    drop_sunken(caps);
    return WLK_OK;
}
