#include "weather/clouds/thermals.h"

#include "base/maths.h"
#include "weather/clouds/tables.h"

enum {
    HEAPS_A_SIDE = 12, // about 0.9 to the square kilometre
    CELLS_A_SIDE = 15, // stratocumulus cells, 850 m across
    BUDS = 6,          // tried on each sphere
};

static const float SMALLEST_HEAP_M = 720.0f; // across, on the landscape's floor
static const float LARGEST_HEAP_M = 3600.0f;
static const float SMALLEST_BUD_M = 55.0f; // a smaller radius is lost between voxels, and left to the renderer's noise

typedef struct builder {
    wlk_random random;
    uint64_t draws;
    cloud_sphere *spheres;
    uint32_t count;
} builder;

static float draw(builder *b, float low, float high) {
    return wlk_lerpf(low, high, wlk_random_unit(b->random, b->draws++));
}

static void add(builder *b, cloud_sphere sphere) {
    if (b->count < MAX_CLOUD_SPHERES && sphere.y + sphere.radius < TABLE_HEIGHT_M - 4 * TABLE_VOXEL_M) {
        b->spheres[b->count++] = sphere;
    }
}

// Whether a bud would add little: it lies in the floor, or its centre lies deep in a sphere other than its parent.
static bool buried(const builder *b, cloud_sphere bud, uint32_t first, uint32_t end, uint32_t parent) {
    for (uint32_t i = first; i < end; i++) {
        const cloud_sphere other = b->spheres[i];
        const float x = bud.x - other.x;
        const float y = bud.y - other.y;
        const float z = bud.z - other.z;
        const float within = other.radius - 0.5f * bud.radius;
        if (i != parent && within > 0 && x * x + y * y + z * z < within * within) {
            return true;
        }
    }
    return bud.y < TABLE_FLOOR_M;
}

static cloud_sphere bud_of(builder *b, cloud_sphere parent) {
    const float rise = draw(b, -0.15f, 1.0f);
    const float heading = draw(b, 0, 2 * WLK_PI_F);
    const float out = parent.radius * draw(b, 0.75f, 1.0f);
    const float radius = parent.radius * draw(b, 0.3f, 0.62f);
    const float level = out * sqrtf(1 - rise * rise);
    return (cloud_sphere){parent.x + level * wlk_cosf(heading), parent.y + out * rise,
                          parent.z + level * wlk_sinf(heading), radius};
}

// Gives each sphere from `first` on its buds, and those theirs in turn.
static void add_buds(builder *b, uint32_t first) {
    const uint32_t end_of_thermals = b->count;
    for (uint32_t parent = first; parent < b->count; parent++) {
        for (int i = 0; i < BUDS; i++) {
            const cloud_sphere bud = bud_of(b, b->spheres[parent]);
            if (bud.radius > SMALLEST_BUD_M && !buried(b, bud, first, end_of_thermals, parent)) {
                add(b, bud);
            }
        }
    }
}

// A stack of spheres that hangs from its top, wider below and leaning a little.
static void add_thermal(builder *b, float x, float z, float top_m, float radius) {
    const float lean_x = draw(b, -0.3f, 0.3f);
    const float lean_z = draw(b, -0.3f, 0.3f);
    cloud_sphere sphere = {x, top_m - radius, z, radius};
    while (sphere.y + 0.6f * sphere.radius > TABLE_FLOOR_M) {
        add(b, sphere);
        sphere = (cloud_sphere){sphere.x + lean_x * sphere.radius, sphere.y - 0.9f * sphere.radius,
                                sphere.z + lean_z * sphere.radius, 1.06f * sphere.radius};
    }
}

// Thermals over an ellipse, tall in the middle and low at the rim.
static void add_heap(builder *b, float x, float z, float diameter) {
    const uint32_t first = b->count;
    const float heading = draw(b, 0, WLK_PI_F);
    const float east = wlk_cosf(heading);
    const float south = wlk_sinf(heading);
    const float height = 60.0f + diameter * draw(b, 0.25f, 0.54f);
    const int thermals = 4 + (int)(diameter / 200.0f);
    for (int i = 0; i < thermals; i++) {
        const float out = sqrtf((float)i / (float)thermals);
        const float turn = 2.4f * (float)i + draw(b, -0.7f, 0.7f); // about the golden angle
        const float along = 0.5f * diameter * out * wlk_cosf(turn);
        const float across = 0.32f * diameter * out * wlk_sinf(turn);
        const float share = (1 - 0.65f * out * sqrtf(out)) * draw(b, 0.45f, 1.0f);
        const float radius = (80.0f + diameter * draw(b, 0.065f, 0.13f)) * (1.1f - 0.35f * out);
        add_thermal(b, x + along * east - across * south, z + along * south + across * east,
                    TABLE_FLOOR_M + 100.0f + height * share, radius);
    }
    add_buds(b, first);
}

static void add_cell(builder *b, float x, float z) {
    const uint32_t first = b->count;
    const float radius = draw(b, 380.0f, 620.0f);
    add(b, (cloud_sphere){x, TABLE_FLOOR_M + draw(b, 150.0f, 290.0f) - radius, z, radius});
    for (int i = 0; i < 3; i++) {
        const float east = draw(b, -0.6f, 0.6f) * radius;
        const float south = draw(b, -0.6f, 0.6f) * radius;
        const float size = draw(b, 130.0f, 240.0f);
        add(b, (cloud_sphere){x + east, TABLE_FLOOR_M + draw(b, 150.0f, 330.0f) - size, z + south, size});
    }
    add_buds(b, first + 1);
}

// A random place along one axis, in or near the cell `index` of `cells`.
static float jittered(builder *b, int index, int cells, float spread) {
    return ((float)index + draw(b, -spread, spread)) * HEAP_PERIOD_M / (float)cells;
}

uint32_t wlk_cloud_thermals(wlk_random random, cloud_sphere spheres[MAX_CLOUD_SPHERES]) {
    builder b = {.random = random, .spheres = spheres};
    for (int i = 0; i < CELLS_A_SIDE * CELLS_A_SIDE; i++) {
        const float x = jittered(&b, i % CELLS_A_SIDE, CELLS_A_SIDE, 0.45f);
        add_cell(&b, x, jittered(&b, i / CELLS_A_SIDE, CELLS_A_SIDE, 0.45f));
    }
    // Sizes follow a power law. Every seed takes the same ones, so none lacks large clouds, and deals them anew.
    enum {
        HEAPS = HEAPS_A_SIDE * HEAPS_A_SIDE
    };
    int ranks[HEAPS] = {0};
    for (int i = 0; i < HEAPS; i++) {
        const int other = (int)(wlk_random_u32(random, b.draws++) % (uint32_t)(i + 1));
        ranks[i] = ranks[other];
        ranks[other] = i;
    }
    for (int i = 0; i < HEAPS; i++) {
        const float diameter = SMALLEST_HEAP_M * wlk_powf((float)(ranks[i] + 1) / HEAPS, -0.42f);
        const float x = jittered(&b, i % HEAPS_A_SIDE, HEAPS_A_SIDE, 0.7f);
        const float z = jittered(&b, i / HEAPS_A_SIDE, HEAPS_A_SIDE, 0.7f);
        add_heap(&b, x, z, wlk_minf(diameter, LARGEST_HEAP_M));
    }
    return b.count;
}
