// Fits the weights of the blurs, for each window and depth, so that a step turns a wave's phase as Airy's relation
// does.
#include "base/maths.h"
#include "ground/waves/state.h"
#include "ground/waves/step_kernels.h"

static const double TENSION_M3_S2 = 7.29e-5; // over the density, at 20 C

// In cells. The finest window has no finer one to leave its shortest waves to.
static const double SHORTEST[WAVE_WINDOWS] = {2.98, 3.8, 3.8};
static const double LONGEST = 28;

enum {
    LENGTHS = 20,
    HEADINGS = 3, // from along an axis to along a diagonal
    SWEEPS = 60,
};

typedef struct fitted_wave {
    double wavenumber;
    double responses[HEADINGS][BLURS]; // of L and each blur
} fitted_wave;

double wlk_wave_pace(double cell_m) {
    return sqrt(WAVE_GRAVITY_MS2 / cell_m) * WAVE_STEP_S;
}

// Multiplies by what the kernels' own blurs make of a cosine along one axis.
static void blur_cosine(double wavenumber, double responses[BLURS]) {
    float line[2 * DRY_ROWS + 1];
    for (int i = 0; i <= DRY_ROWS; i++) {
        line[DRY_ROWS - i] = line[DRY_ROWS + i] = (float)wlk_cos(wavenumber * i);
    }
    const grid_cell cell = {.at = DRY_ROWS, .words = line};
    responses[1] *= (double)near_blur(cell, 0, 1);
    responses[2] *= (double)middle_blur(cell, 0, 1);
    responses[3] *= (double)far_blur(cell, 0, 1);
}

static fitted_wave wave_of(double wavelength, double pace) {
    fitted_wave wave = {.wavenumber = 2 * WLK_PI / wavelength};
    for (int i = 0; i < HEADINGS; i++) {
        const double heading = 0.25 * WLK_PI * i / (HEADINGS - 1);
        const double east = wave.wavenumber * wlk_cos(heading);
        const double south = wave.wavenumber * wlk_sin(heading);
        const double links = 2 * (double)SIDE_LINK * (2 - wlk_cos(east) - wlk_cos(south)) +
                             4 * (double)CORNER_LINK * (1 - wlk_cos(east) * wlk_cos(south));
        // The loss is taken from a rise that is half a step old, which quickens the wave.
        const double loss = (double)GRID_LOSS * pace * links * 2 * (2 - wlk_cos(east) - wlk_cos(south));
        for (int blur = 0; blur < BLURS; blur++) {
            wave.responses[i][blur] = links * (1 + 0.5 * loss);
        }
        blur_cosine(east, wave.responses[i]);
        blur_cosine(south, wave.responses[i]);
    }
    return wave;
}

// What L S must be. The sine makes up for the leapfrog's step.
static double wanted_response(double wavenumber, double depth, double cell_m) {
    const double per_m = wavenumber / cell_m;
    const double fall = wlk_exp(-2 * wavenumber * depth);
    const double turn = sqrt((WAVE_GRAVITY_MS2 + TENSION_M3_S2 * per_m * per_m) * per_m * (1 - fall) / (1 + fall));
    const double root = 2 * wlk_sin(0.5 * turn * WAVE_STEP_S) / wlk_wave_pace(cell_m);
    return root * root;
}

// For least squares of the relative error.
typedef struct normal_equations {
    double products[BLURS][BLURS], sums[BLURS];
} normal_equations;

static normal_equations equations_of(const fitted_wave waves[LENGTHS], double depth, double cell_m) {
    normal_equations made = {0};
    for (const fitted_wave *wave = waves; wave < waves + LENGTHS; wave++) {
        const double scale = 1 / wanted_response(wave->wavenumber, depth, cell_m);
        for (int i = 0; i < HEADINGS * BLURS; i++) {
            const double *responses = wave->responses[i / BLURS];
            made.sums[i % BLURS] += scale * responses[i % BLURS];
            for (int other = 0; other < BLURS; other++) {
                made.products[i % BLURS][other] += scale * scale * responses[i % BLURS] * responses[other];
            }
        }
    }
    return made;
}

static double lack_of(const normal_equations *equations, const double weights[BLURS], int blur) {
    double lack = equations->sums[blur];
    for (int other = 0; other < BLURS; other++) {
        lack -= equations->products[blur][other] * weights[other];
    }
    return lack;
}

// Coordinate descent from the weights that are given, with none below 0.
static void descend(const normal_equations *equations, double weights[BLURS]) {
    for (int i = 0; i < SWEEPS * BLURS; i++) {
        const int blur = i % BLURS;
        weights[blur] = wlk_max(weights[blur] + lack_of(equations, weights, blur) / equations->products[blur][blur], 0);
    }
}

// Tries every way of rounding the four roots, lest all err to one side.
static void round_roots(const normal_equations *equations, const double weights[BLURS], float bytes[BLURS]) {
    double best = -INFINITY;
    for (int ups = 0; ups < 1 << BLURS; ups++) {
        float tried[BLURS];
        double rounded[BLURS];
        for (int blur = 0; blur < BLURS; blur++) {
            tried[blur] =
                floorf((float)sqrt(weights[blur]) / weight_step(blur)) + (float)(weights[blur] > 0 && ups >> blur & 1);
            rounded[blur] = (double)(tried[blur] * weight_step(blur) * tried[blur] * weight_step(blur));
        }
        double merit = 0;
        for (int blur = 0; blur < BLURS; blur++) {
            merit += rounded[blur] * (equations->sums[blur] + lack_of(equations, rounded, blur));
        }
        if (merit > best) {
            best = merit;
            memcpy(bytes, tried, sizeof tried);
        }
    }
}

void wlk_waves_fit(double finest_m, float weights[WEIGHT_WORDS]) {
    for (int window = 0; window < WAVE_WINDOWS; window++) {
        const double cell_m = finest_m / (double)fineness_of(window);
        fitted_wave waves[LENGTHS];
        for (int i = 0; i < LENGTHS; i++) {
            waves[i] = wave_of(SHORTEST[window] * wlk_pow(LONGEST / SHORTEST[window], i / (LENGTHS - 1.0)),
                               wlk_wave_pace(cell_m));
        }
        double fitted[BLURS] = {0};
        for (int knot = 0; knot < DEPTH_KNOTS; knot++, weights += BLURS) {
            const double share = wlk_clamp(knot * knot / ((DEPTH_KNOTS - 1.0) * (DEPTH_KNOTS - 1.0)), 1e-5, 0.99);
            const normal_equations equations = equations_of(waves, (double)HALFWAY_DEPTH * share / (1 - share), cell_m);
            descend(&equations, fitted);
            round_roots(&equations, fitted, weights);
        }
    }
}
