#include "weather/clouds/tables.h"

#include "base/maths.h"
#include "weather/clouds/field.h"

enum {
    SPAN = 16,         // voxels that are carved together; a row is a whole number of spans
    HEIGHT_BINS = 512, // of the histogram from which cover is found
    COVER_SAMPLES = 65536,
};

static const float BYTES_PER_M = 255.0f / TABLE_RANGE_M;
static const float VOXELS_PER_M = 1.0f / TABLE_VOXEL_M;

typedef struct carve_args {
    cloud_tables *tables;
} carve_args;

FN int distance_byte(float distance_m) {
    LET scaled = clamped((distance_m - TABLE_INSIDE_M) * BYTES_PER_M + 0.5f, 0.0f, 255.0f);
    return TO_INT(scaled);
}

FN float voxel_centre_m(int index) {
    return (TO_FLOAT(index) + 0.5f) * TABLE_VOXEL_M;
}

// `east_m` is from the sphere's centre to the span's first voxel, and `off_axis_m2` its squared distance from the row.
FN void carve_span(uint8_t *restrict voxels, float east_m, float off_axis_m2, float radius) {
    uint8_t farthest = 0;
    for (int i = 0; i < SPAN; i++) {
        farthest = voxels[i] > farthest ? voxels[i] : farthest;
    }
    LET within_m = most(TO_FLOAT(farthest) * (1.0f / BYTES_PER_M) + TABLE_INSIDE_M + radius, 0.0f);
    LET gap_m = most(most(east_m, -east_m - (SPAN - 1) * TABLE_VOXEL_M), 0.0f);
    if (gap_m * gap_m + off_axis_m2 >= within_m * within_m) { // most spans are already nearer to something else
        return;
    }
    for (int i = 0; i < SPAN; i++) {
        LET x = east_m + TO_FLOAT(i) * TABLE_VOXEL_M;
        const int byte = distance_byte(square_root(x * x + off_axis_m2) - radius);
        voxels[i] = (uint8_t)(byte < voxels[i] ? byte : voxels[i]);
    }
}

// Far from a small sphere, the one that it grows on is nearly as close, so only its surroundings are carved.
FN float reach_m(float radius) {
    return radius + least(170.0f + 1.5f * radius, TABLE_INSIDE_M + TABLE_RANGE_M);
}

FN void carve_sphere(cloud_tables *tables, uint32_t row, cloud_sphere sphere, float south_m) {
    LET reach_m2 = reach_m(sphere.radius) * reach_m(sphere.radius) - south_m * south_m;
    LET half_height_m = square_root(reach_m2);
    const int lowest = TO_INT(most(sphere.y - half_height_m, 0.0f) * VOXELS_PER_M);
    const int highest = TO_INT(clamped((sphere.y + half_height_m) * VOXELS_PER_M, 0.0f, TABLE_LAYERS - 1));
    for (int layer = lowest; layer <= highest; layer++) {
        LET up_m = voxel_centre_m(layer) - sphere.y;
        LET half_width_m = square_root(most(reach_m2 - up_m * up_m, 0.0f));
        const int last = floor_to_int((sphere.x + half_width_m) * (VOXELS_PER_M / SPAN));
        for (int span = floor_to_int((sphere.x - half_width_m) * (VOXELS_PER_M / SPAN)); span <= last; span++) {
            carve_span(&tables->distance[layer][row * TABLE_SIDE + TO_UINT(span * SPAN) % TABLE_SIDE],
                       voxel_centre_m(span * SPAN) - sphere.x, up_m * up_m + south_m * south_m, sphere.radius);
        }
    }
}

// A row is one wall of voxels, from west to east and from the bottom to the top.
WLK_ALWAYS_INLINE void carve_row(const carve_args *args, uint32_t row) {
    for (int layer = 0; layer < TABLE_LAYERS; layer++) {
        memset(&args->tables->distance[layer][(size_t)row * TABLE_SIDE],
               distance_byte(layer == 0 ? TABLE_INSIDE_M : voxel_centre_m(layer) - TABLE_FLOOR_M), TABLE_SIDE);
    }
    for (uint32_t i = 0; i < args->tables->sphere_count; i++) {
        LET turns = (voxel_centre_m(TO_INT(row)) - args->tables->spheres[i].z) * (1.0f / HEAP_PERIOD_M);
        LET south_m = (turns - TO_FLOAT(floor_to_int(turns + 0.5f))) * HEAP_PERIOD_M;
        if (magnitude(south_m) < reach_m(args->tables->spheres[i].radius)) {
            carve_sphere(args->tables, row, args->tables->spheres[i], south_m);
        }
    }
}

extern const wlk_kernel wlk_cloud_carve_kernel;
WLK_KERNEL(wlk_cloud_carve_kernel, "cloud shapes", false, carve_args, carve_row);

static void find_tops(cloud_tables *tables) {
    const float surface = -TABLE_INSIDE_M * BYTES_PER_M;
    for (size_t column = 0; column < sizeof tables->tops; column++) {
        int layer = TABLE_LAYERS - 2;
        while (layer > 0 && (float)tables->distance[layer][column] > surface) {
            layer--;
        }
        const float inside = surface - (float)tables->distance[layer][column];
        const float outside = (float)tables->distance[layer + 1][column] - surface;
        const float top_m = voxel_centre_m(layer) + TABLE_VOXEL_M * inside / (inside + outside);
        tables->tops[column] = (uint8_t)(top_m * (255.0f / TABLE_HEIGHT_M) + 0.5f);
    }
}

// Tiling value noise of `cells` a side, from -0.5 to 0.5.
static float value_noise(uint32_t key, int x, int z, int cells) {
    const texel_pair east = repeating_texels((float)x / VIGOUR_SIDE, cells);
    const texel_pair south = repeating_texels((float)z / VIGOUR_SIDE, cells);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const int row = (int)(i ? south.second : south.first);
        rows[i] = blend(unit_of_bits(hash_cell(key, (int)east.first, row)),
                        unit_of_bits(hash_cell(key, (int)east.second, row)), eased(east.share));
    }
    return blend(rows[0], rows[1], eased(south.share)) - 0.5f;
}

static void map_vigour(cloud_tables *tables, wlk_random random) {
    static const struct {
        int cells;
        float weight;
    } OCTAVES[] = {{13, 0.22f}, {37, 0.4f}, {73, 0.38f}};
    for (int i = 0; i < (int)sizeof tables->vigour; i++) {
        float vigour = 0.5f;
        for (size_t octave = 0; octave < WLK_COUNT_OF(OCTAVES); octave++) {
            vigour +=
                OCTAVES[octave].weight * value_noise(wlk_random_u32(random, 2 * octave + (size_t)i % 2),
                                                     i / 2 % VIGOUR_SIDE, i / 2 / VIGOUR_SIDE, OCTAVES[octave].cells);
        }
        tables->vigour[i] = (uint8_t)(255.0f * vigour + 0.5f);
    }
}

// A column's top, over the level of the least vigour. The heaps of two bands and the vigour are independent, so pairing
// them at random gives their distribution.
static float random_column_m(const cloud_tables *tables, uint32_t i) {
    const float next = seam_share(unit_of_bits(hash_cell(0, (int)i, 0)));
    const float top_m = (float)tables->tops[i % sizeof tables->tops] * (TABLE_HEIGHT_M / 255.0f);
    const float next_top_m =
        (float)tables->tops[hash_cell(0, (int)i, 1) % sizeof tables->tops] * (TABLE_HEIGHT_M / 255.0f);
    const float vigour_m =
        (float)tables->vigour[hash_cell(0, (int)i, 2) % sizeof tables->vigour] * (VIGOUR_RANGE_M / 255.0f);
    return most(most(top_m - sinking_m(next), next_top_m - sinking_m(1 - next)) + vigour_m, 0);
}

static void measure_cover(cloud_tables *tables) {
    const float bin_m = (TABLE_HEIGHT_M + VIGOUR_RANGE_M) / HEIGHT_BINS;
    uint32_t counts[HEIGHT_BINS + 1] = {0};
    for (uint32_t i = 0; i < COVER_SAMPLES; i++) {
        counts[(int)(random_column_m(tables, i) / bin_m)]++;
    }
    int bin = HEIGHT_BINS;
    uint32_t above = 0;  // samples in the bins above `bin`
    double excess_m = 0; // the sum of their heights over it
    for (uint32_t step = 0; step <= COVER_STEPS; step++) {
        const uint32_t wanted = step ? step * (COVER_SAMPLES / COVER_STEPS) : 1;
        while (above + counts[bin] < wanted) {
            above += counts[bin--];
            excess_m += (double)above * (double)bin_m;
        }
        const float within = (float)(wanted - above) / (float)counts[bin];
        tables->level_m[step] = ((float)bin + 1 - within) * bin_m - 0.5f * VIGOUR_RANGE_M;
        tables->relief_m[step] = (float)(excess_m / wanted);
    }
}

void wlk_cloud_tables_bake(cloud_tables *tables, wlk_random random, wlk_executor *executor) {
    tables->key = random.key;
    tables->sphere_count = wlk_cloud_thermals(wlk_random_branch(random, 0), tables->spheres);
    wlk_kernel_run(executor, &wlk_cloud_carve_kernel, &(carve_args){tables}, TABLE_SIDE);
    find_tops(tables);
    map_vigour(tables, wlk_random_branch(random, 1));
    measure_cover(tables);
}
