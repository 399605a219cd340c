#include "render/rocks/meshes.h"

#include "base/maths.h"
#include "ground/rocks/hull.h"

enum {
    COARSEST = 10,
    COARSE = OUTLINE_CORNERS,
    FINE = 52,
    FINEST = MOST_HULL_CORNERS,
    ALL_VERTICES = ROCK_SHAPES * 6 * (COARSEST + COARSE + FINE + FINEST - 2 * ROCK_LEVELS),
};

static const uint32_t CORNERS[ROCK_LEVELS] = {COARSEST, COARSE, FINE, FINEST};

_Static_assert(SHAPE_FACETS == ROCK_FACETS, "the shaders know each facet");

typedef struct workshop {
    struct rock_vertex vertices[ALL_VERTICES];
    struct shape_planes planes[ROCK_SHAPES];
    rock_shape shape;
    rock_hull hull, coarser;
} workshop;

struct rock_draw_block wlk_rock_level(uint32_t level) {
    struct rock_draw_block block = {0};
    for (uint32_t each = 0; each <= level; each++) {
        block.first_vertex += ROCK_SHAPES * block.vertices;
        block.vertices = 6 * (CORNERS[each] - 2);
    }
    return block;
}

// Toward the middle of the box, as far as a hull.
static vec4 drawn_in(vec3 point, const rock_hull *hull) {
    float beyond = 1;
    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        beyond = wlk_maxf(beyond, vec3_dot(face->normal, point) / wlk_maxf(face->distance, 0.1f));
    }
    return (vec4){point.x / beyond, point.y / beyond, point.z / beyond, 1};
}

// A hull with fewer faces than its level allows leaves triangles of no size.
static void make_shape(workshop *shop, uint32_t index) {
    wlk_rock_shape(index, &shop->shape);
    shop->hull = (rock_hull){0};
    for (uint32_t level = 0; level < ROCK_LEVELS; level++) {
        const struct rock_draw_block draw = wlk_rock_level(level);
        struct rock_vertex *vertices = &shop->vertices[draw.first_vertex + index * draw.vertices];
        shop->coarser = shop->hull;
        wlk_hull_grow(&shop->hull, &shop->shape, CORNERS[level]);
        for (uint32_t i = 0; i < draw.vertices && i < 3 * shop->hull.face_count; i++) {
            const vec3 at = shop->shape.samples[shop->hull.faces[i / 3].corners[i % 3]];
            vertices[i] = (struct rock_vertex){{at.x, at.y, at.z, 1}, drawn_in(at, &shop->coarser)};
        }
    }
    struct shape_planes *planes = &shop->planes[index];
    memcpy(planes->facets, shop->shape.facets, sizeof planes->facets);
    for (uint32_t i = 0; i < OUTLINE_CORNERS; i++) {
        const vec3 at = shop->shape.samples[shop->hull.corners[i % shop->hull.corner_count]];
        planes->corners[i] = (vec4){at.x, at.y, at.z, 1};
    }
    planes->form = (vec4){shop->shape.sharpness, rock_roundness(index), 0, 0};
}

wlk_status wlk_rock_meshes_upload(const render_frame *frame) {
    workshop *shop = wlk_allocate(frame->allocator, 1, sizeof *shop);
    if (!shop) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t index = 0; index < ROCK_SHAPES; index++) {
        make_shape(shop, index);
    }
    wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "rock_vertices", sizeof shop->vertices), shop->vertices,
                          sizeof shop->vertices);
    wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "rock_shapes", sizeof shop->planes), shop->planes,
                          sizeof shop->planes);
    wlk_release(frame->allocator, shop);
    return WLK_OK;
}
