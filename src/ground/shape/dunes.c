// Dunes are drawn from their forms: transverse ridges where sand is plentiful, and barchans on a bare floor where it is
// scarce. Their lee sides start too steep, and then slip to the angle of repose.
#include "ground/shape/shape.h"

#include "ground/land.h"
#include "ground/noise.h"
#include "ground/shape/repose.h"

#include <math.h>

enum {
    SIZES = 3
};

// A train of ridges. Lengths are in features.
typedef struct train {
    float wavelength, height;
    vec2 downwind;
} train;

static const train TRAINS[SIZES] = {
    {1, 0.135f, {1, 0}}, {3.3f, 0.23f, {0.9659f, 0.2588f}}, {0.4f, 0.04f, {0.9063f, -0.4226f}}};
static const float BARCHAN_SPACINGS[SIZES] = {1.5f, 2.6f, 0.8f};

static const float REPOSE = 0.6494f;     // the tangent of 33 degrees
static const float OVERSTEEP = 1.1f;     // of a lee side before it slips
static const float FLOOR_SAND_M = 0.25f; // between the dunes
static const float CORRIDOR_SPACING = 15;
static const float FLOOR_SWELL = 0.035f;

// With x downwind.
static vec2 turned(vec2 place, vec2 downwind) {
    return (vec2){place.x * downwind.x + place.y * downwind.y, place.y * downwind.x - place.x * downwind.y};
}

// The angle of a vector in turns, to 0.0003.
static float turns_of(float x, float y) {
    const float ratio = least(magnitude(x), magnitude(y)) / most(most(magnitude(x), magnitude(y)), 1e-20f);
    const float octant = ratio * (0.125f + (1 - ratio) * (0.03895f + 0.01055f * ratio));
    const float quadrant = magnitude(y) > magnitude(x) ? 0.25f - octant : octant;
    const float half = x < 0 ? 0.5f - quadrant : quadrant;
    return y < 0 ? -half : half;
}

typedef struct ridge {
    float height;
    float exposure; // 0 in the lee and the trough, and 1 high on the stoss side
} ridge;

// The phase is shifted by the angle of a random vector. Round each of its zeros a ridge forks or ends, and sinks to
// nothing. A crest is lower where it runs ahead, as a small dune outruns a large one.
static ridge ridge_at(uint32_t key, vec2 place, const train *of, float vigour) {
    const vec2 along = turned(place, of->downwind);
    const vec2 at = {along.x / of->wavelength, along.y / of->wavelength};
    const float real = fractal(key, at, 3.4f, 1);
    const float imaginary = fractal(key + 1, (vec2){at.y + 1.3f, at.x + 2.1f}, 3.4f, 1);
    const float lobe = fractal(key + 2, (vec2){0.55f * at.x, at.y}, 0.55f, 1);
    const float phase = at.x + turns_of(real, imaginary) + 0.42f * lobe + 0.9f * fractal(key + 3, at, 1.9f, 1);
    const float share = phase - rounded_down(phase);
    const float strength = real * real + imaginary * imaginary;
    const float crest = vigour * of->height * strength / (strength + 0.022f) * (1 + 0.55f * lobe);
    const float lee = least(crest / (OVERSTEEP * of->wavelength), 0.5f);
    const float climb = share / (1 - lee);
    const float stoss = crest * climb * climb * (2.35f - 1.35f * climb);
    const float slip = OVERSTEEP * of->wavelength * (1 - share);
    return (ridge){climb < 1 ? stoss : least(slip, crest), eased(2.5f * climb - 0.3f) * eased(4 * (1 - climb))};
}

// From 0 on the bare floor to 1 in the sand sea. The floor shows in corridors along the wind, one just south of the
// origin.
static float supply_at(const land_form *form, vec2 place) {
    const float drift = fractal(form->key + 64, place, 5, 2) - fractal(form->key + 64, (vec2){0, 0}, 5, 2);
    const float corridor = land_wave((place.y - 3.4f + 2.6f * drift) / CORRIDOR_SPACING);
    return saturated(0.7f + 0.9f * corridor + 3.4f * (form->ridges - 0.5f));
}

// A dome, swept back at its sides, with a bay cut into its lee. What is left beside the bay are the horns.
static float barchan_height(vec2 from_middle, float radius, float skew) {
    const vec2 at = {from_middle.x / radius, from_middle.y / radius};
    const float swept = at.x - 1.2f * at.y * at.y * (1 + skew * at.y);
    const float dome = most(1 - 0.85f * swept * swept - 1.1f * at.y * at.y, 0);
    const float from_foot = (0.3f + 1.9f * at.y * at.y - at.x) / sqrtf(1 + 9 * at.y * at.y);
    return radius * clamped(OVERSTEEP * from_foot, 0, 0.22f * dome * dome * (1.4f - 0.4f * dome));
}

// One may stand in each cell of a lattice, and reaches no farther than half a cell from its own.
static float barchans_at(uint32_t key, vec2 place, float spacing) {
    const vec2 at = {place.x / spacing, place.y / spacing};
    const ivec2 first = {floor_to_int(at.x - 0.5f), floor_to_int(at.y - 0.5f)};
    float height = 0;
    for (int near = 0; near < 4; near++) {
        const ivec2 cell = {first.x + near % 2, first.y + near / 2};
        const uint32_t bits = hash_cell(key, cell.x, cell.y);
        if (bits % 8 < 4) {
            const vec2 from_middle = {at.x - (float)cell.x - 0.9f * unit_of_bits(bits),
                                      at.y - (float)cell.y - unit_of_bits(bits << 12)};
            const uint32_t more = hash_bits(bits);
            height = most(height, barchan_height(from_middle, blend(0.2f, 0.36f, unit_of_bits(more)),
                                                 unit_of_bits(more << 12) - 0.5f));
        }
    }
    return spacing * height;
}

// In features. Smaller ridges ride on the backs of larger ones.
static float sand_at(const land_form *form, vec2 place) {
    const uint32_t sizes = form->octaves && form->octaves < SIZES ? form->octaves : SIZES;
    const float supply = supply_at(form, place);
    float sand = 0;
    if (supply > 0) {
        const ridge great =
            sizes > 1 ? ridge_at(form->key + 8, place, &TRAINS[1], eased(1.6f * supply - 0.6f)) : (ridge){0, 1};
        const float shelter = blend(1, blend(0.25f, 1, great.exposure), saturated(12 * great.height));
        const ridge main = ridge_at(form->key, place, &TRAINS[0], eased(1.5f * supply) * shelter);
        const float patch = eased(0.45f + 2 * fractal(form->key + 24, place, 2.5f, 1)) * eased(2 * supply);
        sand = great.height + main.height;
        if (sizes > 2 && patch * main.exposure > 0) {
            sand += ridge_at(form->key + 16, place, &TRAINS[2], patch * main.exposure).height;
        }
    }
    const float scarcity = eased(1.6f - 3 * supply);
    if (scarcity > 0) {
        const vec2 bent = {place.x + 0.1f * fractal(form->key + 32, place, 0.5f, 1), place.y};
        float barchans = 0;
        for (uint32_t size = 0; size < sizes; size++) {
            barchans = most(barchans, barchans_at(form->key + 40 + size, bent, BARCHAN_SPACINGS[size]));
        }
        sand += scarcity * barchans;
    }
    return sand;
}

// Leaves the whole height in the grid, and the floor's in `loose_m`.
static void lay_rows(void *context, uint32_t first, uint32_t end) {
    const shaping *job = context;
    const float feature_m = job->form.feature_m;
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t column = 0; column < job->grid->width; column++) {
            const vec2 place_m = grid_place(job->grid, column, row);
            const vec2 place = turned((vec2){place_m.x / feature_m, place_m.y / feature_m}, DUNES_DOWNWIND);
            const uint32_t cell = row * job->grid->width + column;
            job->loose_m[cell] = feature_m * FLOOR_SWELL * fractal(job->form.key + 80, place, 6, 2);
            job->grid->heights_m[cell] = job->loose_m[cell] + feature_m * sand_at(&job->form, place);
        }
    }
}

// Sweeps from each corner in turn.
static void slip(height_grid *grid) {
    const float step_m = REPOSE * grid_cell_m(grid).x;
    const int32_t side = (int32_t)grid->width;
    for (int corner = 0; corner < 4; corner++) {
        for (int32_t down = 0; down < side; down++) {
            const int32_t row = corner / 2 ? side - 1 - down : down;
            for (int32_t across = 0; across < side; across++) {
                const int32_t column = corner % 2 ? side - 1 - across : across;
                float *height_m = &grid->heights_m[row * side + column];
                *height_m = least(*height_m, grid_highest_stable_m(grid, column, row, step_m));
            }
        }
    }
}

wlk_status wlk_heap_dunes(const shaping *job) {
    height_grid *grid = job->grid;
    shaping laying = *job;
    wlk_parallel_for(job->executor, lay_rows, &laying, grid->height);
    wlk_grid_measure(grid);
    const float datum_m = job->form.relief_m > 0 ? grid->lowest_m : 0;
    const float factor = wlk_stretch_relief(grid, job->form.relief_m);
    for (int pass = 0; pass < 2; pass++) {
        wlk_grid_soften(grid, 0.25f); // a sharp foot between cells would flute the face above it
    }
    slip(grid);
    wlk_grid_soften(grid, 0.12f); // a brink sharper than a cell would be drawn as a saw
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        job->loose_m[cell] = FLOOR_SAND_M + most(grid->heights_m[cell] - (job->loose_m[cell] - datum_m) * factor, 0);
    }
    return WLK_OK;
}
