#include "scenery.h"

#include "land.h"

#define HORIZON_M 9000.0f

enum {
    MOST_WAITING_LIMBS = 256
};

typedef struct limb {
    xyz foot, way;
    float length_m, radius_m;
} limb;

// Square rings that widen with distance. The first lies just under the edge of the hill's voxels.
static void add_far_land(mesh *scenery, float snow_depth_m, uint32_t side) {
    const uint32_t round = 4 * side;
    const float growth = 1 + 2.5f / (float)side;
    const uint32_t rings = (uint32_t)(logf(HORIZON_M / HILL_REACH_M) / logf(growth));
    for (uint32_t i = 0; i < rings * round; i++) {
        const uint32_t ring = i / round;
        const uint32_t edge = i % round / side;
        const float reach = (HILL_REACH_M - 0.6f) * powf(growth, (float)ring);
        const float aside = reach * (2 * (float)(i % side) / (float)side - 1);
        const float x = (edge & 1 ? reach : aside) * (edge & 2 ? -1.0f : 1.0f);
        const float z = (edge & 1 ? aside : -reach) * (edge & 2 ? -1.0f : 1.0f);
        const float step = reach / (float)side;
        const xyz normal = {land_height(x - step, z) - land_height(x + step, z), 2 * step,
                            land_height(x, z - step) - land_height(x, z + step)};
        const xyz place = {x, land_height(x, z) + snow_depth_m - (ring == 0 ? 0.1f : 0), z};
        mesh_add_vertex(scenery,
                        (vertex){place, unit(normal), ease(0, 0.05f, snow_depth_m), 1, 0.5f, MADE_OF_FAR_LAND});
        if (ring + 1 < rings) {
            const uint32_t next = ring * round + (i + 1) % round;
            mesh_add_quad(scenery, i, next, next + round, i + round);
        }
    }
}

static void add_stick(mesh *scenery, limb stick, float end_radius_m, vertex like) {
    const uint32_t sides = stick.radius_m > 0.03f ? 7 : 3;
    const xyz across = unit(crossed(stick.way, (xyz){1, 0.01f, 0}));
    const uint32_t first = scenery->vertex_count;
    for (uint32_t i = 0; i < sides; i++) {
        const float turn = 6.2832f * (float)i / (float)sides;
        like.normal = along(along((xyz){0, 0, 0}, across, cosf(turn)), crossed(stick.way, across), sinf(turn));
        like.position = along(stick.foot, like.normal, stick.radius_m);
        mesh_add_vertex(scenery, like);
        like.position = along(along(stick.foot, stick.way, 1.04f * stick.length_m), like.normal, end_radius_m);
        mesh_add_vertex(scenery, like);
        const uint32_t next = first + 2 * ((i + 1) % sides);
        mesh_add_quad(scenery, first + 2 * i, next, next + 1, first + 2 * i + 1);
    }
}

static xyz strayed(xyz way, float spread, int key, int step) {
    const xyz random = {dice(key, step, 1) - 0.5f, dice(key, step, 2) - 0.33f, dice(key, step, 3) - 0.5f};
    return unit(along(way, unit(random), spread));
}

// At each joint a limb shares its cross-section with a branch, until it is a twig.
static void add_plant(mesh *scenery, limb trunk, float twig_m, int key, float made_of) {
    limb waiting[MOST_WAITING_LIMBS] = {trunk};
    for (int count = 1, step = 0; count > 0; step++) {
        const limb own = waiting[--count];
        const float luck = dice(key, step, 4);
        const float share = step < 2 ? 0.02f : 0.06f + 0.4f * luck * luck;
        const xyz tip = along(own.foot, own.way, own.length_m);
        const float radius_m = own.radius_m * sqrtf(0.97f - share);
        add_stick(scenery, own, radius_m, (vertex){.open = 0.8f, .tint = dice(key, 0, 5), .made_of = made_of});
        if (own.radius_m > twig_m && count + 2 <= MOST_WAITING_LIMBS) {
            waiting[count++] =
                (limb){tip, strayed(own.way, 0.12f + 0.5f * share, key, 2 * step), 0.91f * own.length_m, radius_m};
            waiting[count++] = (limb){tip, strayed(own.way, 1, key, 2 * step + 1), (0.6f + 0.6f * share) * own.length_m,
                                      greater(own.radius_m * sqrtf(share), 0.9f * twig_m)};
        }
    }
}

static void add_trees(mesh *scenery, float detail) {
    // East, south, and the trunk's radius.
    static const xyz TREES[] = {{-7.5f, -4, 0.15f}, {8.5f, -2.5f, 0.17f}, {13, -9, 0.13f},    {-13, -9, 0.14f},
                                {-3, -15, 0.12f},   {-17, -2, 0.16f},     {17, -19, 0.15f},   {-10, -19, 0.13f},
                                {-20, -16, 0.15f},  {-15.5f, -22, 0.11f}, {4.5f, -3, 0.035f}, {-4.4f, -2.2f, 0.03f},
                                {-12, 19, 0.17f}};
    for (int i = 0; i < (int)(sizeof TREES / sizeof *TREES); i++) {
        const xyz foot = {TREES[i].x, land_height(TREES[i].x, TREES[i].y) - 0.1f, TREES[i].y};
        const limb trunk = {foot, strayed((xyz){0, 1, 0}, 0.1f, i, -1), 2 * sqrtf(TREES[i].z), TREES[i].z};
        add_plant(scenery, trunk, 0.0034f / lesser(detail, 1), i, MADE_OF_BARK);
    }
}

// A wood behind the crest, and scrub before it.
static void add_thickets(mesh *scenery, float detail) {
    for (int i = 0; i < (int)(46 * detail); i++) {
        const float x = -46 + 44 * dice(i, 0, 40);
        const float z = -19 - 22 * dice(i, 0, 41);
        const float radius_m = 0.07f + 0.1f * dice(i, 0, 42);
        const limb trunk = {
            {x, land_height(x, z), z}, strayed((xyz){0, 1, 0}, 0.1f, i, -2), 2.3f * sqrtf(radius_m), radius_m};
        add_plant(scenery, trunk, 0.007f / lesser(detail, 1), 500 + i, MADE_OF_BARK);
    }
    for (int i = 0; i < (int)(22 * 8 * detail); i++) {
        const int bush = i / 8;
        const float x = 34 * dice(bush, 0, 43) - 21 + 0.5f * dice(i, 0, 45);
        const float z = -2 - 13 * dice(bush, 0, 44) + 0.5f * dice(i, 0, 46);
        const limb stem = {
            {x, land_height(x, z), z}, strayed((xyz){0, 1, 0}, 0.6f, i, -3), 0.2f + 0.2f * dice(bush, 0, 47), 0.013f};
        add_plant(scenery, stem, 0.0042f, 900 + i, MADE_OF_BARK);
    }
}

// In patches, and off the track.
static void add_weeds(mesh *scenery, float detail) {
    for (int i = 0; i < (int)(1500 * detail); i++) {
        const float x = 32 * dice(i, 0, 30) - 16;
        const float z = 24 * dice(i, 0, 31) - 10;
        const bool grows = noise(x / 2.3f, z / 2.3f, 32) > 0.25f &&
                           (z < -1.2f || fabsf(x) > 2.3f + 0.1f * z + 1.2f * land_height(x, z));
        for (int stalk = 0; grows && stalk < (int)(3 + 14 * dice(i, 0, 33)); stalk++) {
            const int key = 100 * i + stalk;
            const xyz foot = {x + 0.2f * dice(key, 0, 34), land_height(x, z) + 0.1f, z + 0.2f * dice(key, 0, 35)};
            const limb stem = {foot, strayed((xyz){0.15f, 1, 0}, 0.45f, key, -1), 0.1f + 0.13f * dice(key, 0, 36),
                               0.003f};
            add_plant(scenery, stem, 0.0028f, key, MADE_OF_STRAW);
        }
    }
}

mesh scenery_build(float snow_depth_m, float detail) {
    mesh scenery = {0};
    add_far_land(&scenery, snow_depth_m, (uint32_t)(128 * detail));
    add_trees(&scenery, detail);
    add_thickets(&scenery, detail);
    add_weeds(&scenery, detail);
    return scenery;
}
