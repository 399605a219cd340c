#include "props/plants.h"

#include "picture/angle.h"
#include "props/sprig.h"

#define TURN ((float)(2 * PI))
#define GOLDEN_ANGLE 2.39996f
#define FINE_WITHIN_M 22.0f
#define COARSEST 4.5f
#define LEAF_M 0.14f
#define MOST_LEAVES 12000.0f

static float roll(sprout *plant, float lowest, float highest) {
    return dice_between(&plant->dice, lowest, highest);
}

static vector strayed(sprout *plant, vector way, float by) {
    return vector_unit(vector_step(way, dice_vector(&plant->dice), by));
}

// Leaves vary by the clump, and one by one.
static vector tint_at(sprout *plant, vector at) {
    const float clump = vector_swell(vector_times(at, 1.9f));
    const vector color = vector_times(plant->color, roll(plant, 0.7f, 1.3f) * (1 + 0.2f * clump));
    return (vector){color.x * (1 + 0.2f * clump), color.y, color.z};
}

static void add_leaf(sprout *plant, vector at, vector facing, float length_m, float fate) {
    const vector way = sprig_aside(facing, roll(plant, 0, TURN));
    const vector color = tint_at(plant, at);
    sprig_leaf(plant, &(leaf){at, vector_times(way, length_m), vector_times(vector_cross(way, facing), 0.4f * length_m),
                              color, fate});
}

// ---- A broad-leaved tree: a trunk, limbs, branches, twigs and sprigs.

typedef struct bough {
    joint foot;
    vector way;
    float length_m;
    int order;
} bough;

static const struct {
    int joints, sides, children;
    float bare;          // the share of its length before the first child
    float wander, climb; // at each joint
} ORDERS[] = {{7, 7, 12, 0.26f, 0.09f, 0.1f},
              {4, 4, 6, 0.25f, 0.25f, 0.2f},
              {2, 3, 5, 0.2f, 0.3f, 0.1f},
              {1, 1, 7, 0.15f, 0, 0},
              {1, 1, 0, 0, 0, 0}};

enum {
    SPRIG = sizeof ORDERS / sizeof ORDERS[0] - 1,
    MOST_JOINTS = 8,
    MOST_WAITING = 32, // the sum of the children, and more
};

// A clump of leaves turns and falls at about one time.
static void clothe(sprout *plant, vector foot, vector tip) {
    const float size = fmaxf(plant->coarseness, sqrtf(plant->reach.x * plant->reach.z) / 3.5f);
    const float wanted = 0.55f * plant->reach.x * plant->reach.z / (size * size);
    const int count = (int)(wanted + roll(plant, 0, 1));
    const float lateness = 0.5f + 0.3f * vector_swell(vector_times(tip, 0.9f));
    for (int i = 0; i < count; i++) {
        const vector on = vector_mix(foot, tip, roll(plant, 0.1f, 1.1f));
        const vector at = vector_step(on, dice_vector(&plant->dice), 0.2f);
        const vector facing = strayed(plant, UPWARD, 1.5f);
        add_leaf(plant, at, facing, LEAF_M * size, -(lateness + roll(plant, -0.19f, 0.19f)));
    }
}

static bough child_of(sprout *plant, const bough *parent, const joint *joints, float share, float angle) {
    const float along = share * (float)ORDERS[parent->order].joints;
    const joint *from = &joints[(int)along];
    const vector way = vector_unit(vector_between(from[0].at, from[1].at));
    const float is_limb = parent->order == 0 ? 1.0f : 0.0f;
    const float spread = roll(plant, 0.7f, 1.2f) * (is_limb > 0 ? 2.6f - 2.3f * share : 1.3f - 0.7f * share);
    const float length_m =
        is_limb > 0 ? plant->reach.x * (1.25f - 0.7f * share) : parent->length_m * (0.62f - 0.2f * share);
    return (bough){{vector_mix(from[0].at, from[1].at, along - floorf(along)),
                    fmaxf(0.52f * from->radius_m, 0.0009f * fminf(plant->reach.y, 12) * plant->coarseness)},
                   vector_unit(vector_step(way, sprig_aside(way, angle), spread)),
                   length_m * roll(plant, 0.75f, 1.2f),
                   parent->order + 1};
}

static void trace(sprout *plant, const bough *own, joint joints[MOST_JOINTS]) {
    const int count = ORDERS[own->order].joints;
    vector way = own->way;
    joints[0] = own->foot;
    for (int i = 1; i <= count; i++) {
        joints[i] = (joint){vector_step(joints[i - 1].at, way, own->length_m / (float)count),
                            own->foot.radius_m * powf(1 - (float)i / (float)count, 0.8f)};
        sprig_tube(plant, joints[i - 1], joints[i], ORDERS[own->order].sides);
        way = strayed(plant, vector_step(way, UPWARD, ORDERS[own->order].climb), ORDERS[own->order].wander);
    }
}

static void grow_tree(sprout *plant) {
    bough waiting[MOST_WAITING] = {{{{0, -0.3f, 0}, 0.027f * plant->reach.y}, UPWARD, 0.8f * plant->reach.y, 0}};
    for (int count = 1; count > 0;) {
        const bough own = waiting[--count];
        joint joints[MOST_JOINTS] = {0};
        trace(plant, &own, joints);
        if (own.order == SPRIG) {
            clothe(plant, joints[0].at, joints[1].at);
        }
        const float angle = roll(plant, 0, TURN);
        const float bare = ORDERS[own.order].bare;
        for (int i = 0; i < ORDERS[own.order].children; i++) {
            const float share =
                bare + (0.97f - bare) * ((float)i + roll(plant, 0, 1)) / (float)ORDERS[own.order].children;
            waiting[count++] = child_of(plant, &own, joints, share, angle + GOLDEN_ANGLE * (float)i);
        }
    }
}

// ---- A spruce: boughs that droop and turn up at their ends, with sprays to either side and hanging beneath.

static void add_spruce_bough(sprout *plant, vector at, vector out, float length_m, float droop, float spray_m) {
    const int count = (int)ceilf(length_m / (0.42f * spray_m));
    const vector side = vector_cross(out, UPWARD);
    for (int i = 0; i < count; i++) {
        const float share = ((float)i + 0.5f) / (float)count;
        const vector way = vector_unit(vector_step(out, UPWARD, 0.5f * share * share - droop));
        const float size_m = fminf(spray_m, 0.8f * length_m) * (1.25f - 0.65f * share);
        const vector color = vector_times(tint_at(plant, at), 0.55f + 0.7f * share);
        const vector ways[] = {vector_step(vector_step(way, side, 1.1f), UPWARD, -0.35f),
                               vector_step(vector_step(way, side, -1.1f), UPWARD, -0.35f),
                               i + 1 < count ? vector_step(way, UPWARD, -3) : way};
        for (int j = 0; j < 3; j++) {
            const vector tip = vector_times(strayed(plant, vector_unit(ways[j]), 0.25f), size_m);
            sprig_leaf(plant, &(leaf){at, tip, vector_times(j == 2 && i + 1 == count ? side : way, 0.27f * size_m),
                                      color, EVERGREEN});
        }
        at = vector_step(at, way, length_m / (float)count);
    }
}

static void grow_spruce(sprout *plant) {
    const float height_m = plant->reach.y;
    const float spray_m =
        fmaxf(0.105f * sqrtf(height_m) * sqrtf(plant->coarseness), fmaxf(height_m, 4 * plant->reach.x) / 40);
    const int count = (int)(9 * height_m / spray_m);
    sprig_tube(plant, (joint){{0, -0.3f, 0}, 0.016f * height_m}, (joint){{0, height_m, 0}, 0}, 5);
    for (int i = 0; i < count; i++) {
        const float share = (float)i / (float)count;
        const float angle = GOLDEN_ANGLE * (float)i + roll(plant, -0.5f, 0.5f);
        const float tier = floorf(share * (float)count / 7) * 7 / (float)count;
        const float length_m = plant->reach.x * (1.04f - share) * roll(plant, 0.6f, 1.1f);
        add_spruce_bough(plant, (vector){0, height_m * (0.13f + 0.84f * tier), 0}, sprig_aside(UPWARD, angle), length_m,
                         0.7f - 0.9f * share * share + roll(plant, -0.12f, 0.12f), spray_m);
    }
}

// ---- A bush: leaves over a dark, lumpy core. A long one is a hedge.

static vector on_bush(const sprout *plant, float along, float over, float lumps) {
    const vector reach = plant->reach;
    const float long_m = fmaxf(reach.x, reach.z);
    const float short_m = fminf(reach.x, reach.z);
    const float run_m = long_m * sinf((along - 0.5f) * (float)PI);
    const float end = fmaxf(fabsf(run_m) - (long_m - short_m), 0) / short_m;
    const float girth = sqrtf(fmaxf(1 - end * end, 0));
    const float aside_m = girth * short_m * cosf(over * (float)PI);
    const float up_m = sqrtf(girth) * reach.y * powf(fmaxf(sinf(over * (float)PI), 0), 0.6f);
    const vector at = reach.x >= reach.z ? (vector){run_m, up_m, aside_m} : (vector){aside_m, up_m, -run_m};
    const vector place = vector_step(vector_times(at, 2.2f / short_m), UPWARD, lumps);
    const float swollen = 0.84f + 0.1f * vector_swell(place) + 0.1f * vector_swell(vector_times(place, 0.37f));
    return (vector){at.x * (reach.x >= reach.z ? 0.95f : swollen), at.y * swollen,
                    at.z * (reach.x >= reach.z ? swollen : 0.95f)};
}

static vector out_of_bush(const sprout *plant, float along, float over, float lumps) {
    const float NEAR = 0.01f;
    return vector_unit(vector_cross(
        vector_between(on_bush(plant, along - NEAR, over, lumps), on_bush(plant, along + NEAR, over, lumps)),
        vector_between(on_bush(plant, along, over - NEAR, lumps), on_bush(plant, along, over + NEAR, lumps))));
}

static void grow_bush(sprout *plant) {
    const int ROWS = 8;
    const float long_m = fmaxf(plant->reach.x, plant->reach.z);
    const float short_m = fminf(plant->reach.x, plant->reach.z);
    const float lumps = roll(plant, 0, 100);
    const int columns = (int)fminf(6 + 4 * long_m / short_m, 100);
    for (int i = 0; i < 6 * columns * ROWS; i += 3) {
        vector corners[3];
        vector normals[3];
        for (int j = 0; j < 3; j++) {
            const int column = i / 6 % columns + QUAD_CORNERS[(i + j) % 6][0];
            const int row = i / 6 / columns + QUAD_CORNERS[(i + j) % 6][1];
            corners[j] = on_bush(plant, (float)column / (float)columns, (float)row / (float)ROWS, lumps);
            normals[j] = out_of_bush(plant, (float)column / (float)columns, (float)row / (float)ROWS, lumps);
        }
        sprig_patch(plant, corners, normals, vector_times(plant->color, 0.35f));
    }
    const float area_m2 = 4 * long_m * (plant->reach.y + short_m);
    const float leaf_m =
        fmaxf(fminf(0.1f * plant->coarseness * plant->coarseness, 0.3f * short_m), sqrtf(2.5f * area_m2 / MOST_LEAVES));
    const int count = (int)(2.5f * area_m2 / (leaf_m * leaf_m));
    for (int i = 0; i < count; i++) {
        const float along = 0.5f + asinf(roll(plant, -1, 1)) / (float)PI;
        const float side = roll(plant, -1, 1);
        const float over = 0.5f + 0.5f * sinf(0.5f * (float)PI * side);
        const vector out = out_of_bush(plant, along, over, lumps);
        const float stray = roll(plant, 0, 1);
        const vector at = vector_step(on_bush(plant, along, over, lumps), out, leaf_m * (0.1f + 1.3f * stray * stray));
        add_leaf(plant, at, strayed(plant, vector_step(out, UPWARD, 0.5f), 0.9f), leaf_m, EVERGREEN);
    }
}

// ---- Fallen leaves, on the box's top. They gather in drifts, and thin out toward its edges.

static void scatter_litter(sprout *plant) {
    const float PER_M2 = 120;
    const float LENGTH_M = 0.06f;
    const int count = (int)fminf(4 * PER_M2 * plant->reach.x * plant->reach.z, 2 * MOST_LEAVES);
    for (int i = 0; i < count; i++) {
        const vector share = dice_vector(&plant->dice);
        const vector at = {share.x * plant->reach.x, plant->reach.y, share.z * plant->reach.z};
        const float drift =
            0.5f + 0.3f * vector_swell(vector_times(at, 1.3f)) + 0.2f * vector_swell(vector_times(at, 4));
        if (share.y > 0 && share.y < drift * drift * drift * 2 * (1 - share.x * share.x) * (1 - share.z * share.z)) {
            const vector facing = strayed(plant, UPWARD, 0.3f);
            const vector way = vector_times(sprig_aside(facing, roll(plant, 0, TURN)), LENGTH_M);
            leaf half = {at, way, vector_times(vector_cross(way, facing), 0.6f), tint_at(plant, at), FALLEN};
            half.color.y *= roll(plant, 0.55f, 1.3f);
            sprig_leaf(plant, &half);
            half.to_tip = vector_step(vector_times(way, -0.7f), UPWARD, 0.2f * LENGTH_M);
            sprig_leaf(plant, &half);
        }
    }
}

// Stretches a tree, which has grown freely, to touch its box.
static void fit(sprout *plant) {
    float grown[3] = {1e-6f, 1e-6f, 1e-6f};
    float reach[3];
    vector_store(plant->reach, reach);
    for (uint32_t i = 0; i < 3 * plant->shape.count; i++) {
        grown[i % 3] = fmaxf(grown[i % 3], fabsf(plant->shape.vertices[i / 3].position[i % 3]));
    }
    geometry *parts[] = {&plant->shape, &plant->shade};
    for (int part = 0; part < 2; part++) {
        for (uint32_t i = 0; i < 3 * parts[part]->count; i++) {
            parts[part]->vertices[i / 3].position[i % 3] *= reach[i % 3] / grown[i % 3];
            parts[part]->vertices[i / 3].change[i % 3] *= reach[i % 3] / grown[i % 3];
        }
    }
}

wlk_status plants_add(geometry *shapes, geometry *shades, const wlk_placed_box *box, const double center[3]) {
    static void (*const GROWERS[])(sprout *) = {[WLK_BOX_TREE] = grow_tree,
                                                [WLK_BOX_SPRUCE] = grow_spruce,
                                                [WLK_BOX_BUSH] = grow_bush,
                                                [WLK_BOX_LITTER] = scatter_litter};
    const double *half = box->half_extents;
    sprout plant = {.reach = {(float)half[0], (float)(2 * half[1]), (float)half[2]},
                    .color = {(float)box->color[0], (float)box->color[1], (float)box->color[2]},
                    .coarseness = fminf(fmaxf((float)hypot(center[0], center[2]) / FINE_WITHIN_M, 1), COARSEST),
                    .dice = (uint32_t)(int64_t)(7919 * box->center[0] + 104729 * box->center[2])};
    GROWERS[box->shape](&plant);
    if (box->shape == WLK_BOX_TREE || box->shape == WLK_BOX_SPRUCE) {
        fit(&plant);
    }
    const placement where = {{center[0], center[1] - half[1], center[2]}, box->heading_deg, 1};
    wlk_status status = plant.status ? plant.status : geometry_place(shapes, &plant.shape, &where);
    status = status ? status : geometry_place(shades, &plant.shade, &where);
    geometry_release(&plant.shape);
    geometry_release(&plant.shade);
    return status;
}
