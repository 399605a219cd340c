#include "model.h"

#include "tower.h"

#include "base/maths.h"

#include <stdlib.h>

#define FITTING
#define FITTED(name, value) static float name = value;
#include "render/clouds/fitted.h"
#include "render/volumes/fitted.h"
#undef FITTED

#define FITTED(name, value) {#name, &(name)},
static const model_constant OF_LAYERS[] = {
#include "render/clouds/fitted.h"
};
static const model_constant OF_TOWERS[] = {
#include "render/volumes/fitted.h"
};
const model_constants LAYER_CONSTANTS = {OF_LAYERS, WLK_COUNT_OF(OF_LAYERS)};
const model_constants TOWER_CONSTANTS = {OF_TOWERS, WLK_COUNT_OF(OF_TOWERS)};

#include "render/volumes/light.h"
#include "render/volumes/march.h"

enum {
    PICKS_A_RAY = 3
};

static const float TOWER_STEP_VOXELS = 0.7f; // its voxels are large: this is the renderer's step at 8 km

typedef struct model_pick {
    float share; // of the pixel
    float view_rise;
    float view_sun[SUNS];
    union {
        cloud_probes probes[SUNS];
        body_probes tower_probes[SUNS];
    };
} model_pick;

// For a jittered point of one of the equal shares of a ray's opacity.
static float threshold(int pick, float jitter) {
    return pick_depth(((float)pick + blend(0.04f, 0.96f, jitter)) / PICKS_A_RAY);
}

// Follows add_layer() in render/clouds/sight.glsl.
static void march(const study *picture, sight line, vec2 jitter, int rays, model_pick picks[PICKS_A_RAY]) {
    const cloud_field *field = &picture->clouds.field;
    // A layer has no shortest step here: it is marched as finely as its edges ask, with all its detail.
    const float step_m = picture->clouds.tower ? TOWER_STEP_VOXELS * picture->voxel_m : 0;
    const cloud_ray ray = {.start = line.start,
                           .direction = line.direction,
                           .length_m = line.length_m,
                           .step_m = step_m,
                           .longest_step_m = step_m,
                           .patience = picture->clouds.tower ? 30 : 55,
                           .footprint = 1 / TOWER_STEP_VOXELS,
                           .jitter = jitter.x,
                           .gain = 1,
                           .thresholds = {threshold(0, jitter.y), threshold(1, jitter.y), threshold(2, jitter.y)}};
    cached_tower *tower = picture->clouds.tower;
    const cloud_trace trace = tower ? body_march(&tower->field, ray) : cloud_march(field, ray);
    const float distances_m[PICKS_A_RAY] = {trace.picks.x, trace.picks.y, trace.picks.z};
    float along_m = trace.moment_m / most(trace.opacity, 1e-6f);
    for (int i = 0; i < PICKS_A_RAY && (float)i < PICKS_A_RAY * trace.opacity; i++) {
        along_m = distances_m[i] >= 0 ? distances_m[i] : along_m;
        picks[i].share = least(trace.opacity - (float)i / PICKS_A_RAY, 1.0f / PICKS_A_RAY) / (float)rays;
        const vec3 point = point_along(line.start, line.direction, 0, along_m);
        const float stretch = fmod(jitter.x + (float)i / PICKS_A_RAY, 1.0f);
        picks[i].view_rise = line.direction.y;
        for (int sun = 0; sun < SUNS; sun++) {
            picks[i].view_sun[sun] = dot(line.direction, study_sun(sun));
            if (tower) {
                tower->sun_index = sun;
                tower->sun = study_sun(sun);
                picks[i].tower_probes[sun] =
                    body_probes_at(&tower->field, point, line.direction, tower->sun, stretch, picture->voxel_m);
            } else {
                picks[i].probes[sun] =
                    cloud_probes_at(field, point, line.direction, study_sun(sun), stretch, picture->voxel_m);
            }
        }
    }
}

model model_make(const study *picture, int rays) {
    const size_t pixels = (size_t)picture->pixel_count;
    model drawn = {picture, rays * PICKS_A_RAY, allocate(pixels * (size_t)rays, PICKS_A_RAY * sizeof(model_pick)),
                   allocate(pixels, sizeof *drawn.radiance)};
    for (int i = 0; i < picture->pixel_count * rays; i++) {
        const vec2 jitter = {fmod(0.7548777f * (float)i, 1.0f), fmod(0.5698403f * (float)i, 1.0f)};
        if (is_cloudy(&picture->pixels[i / rays])) {
            march(picture, study_sight(picture, i / rays), jitter, rays, drawn.picks + (size_t)i * PICKS_A_RAY);
        }
    }
    model_shade(&drawn);
    return drawn;
}

void model_free(model *drawn) {
    free(drawn->picks);
    free(drawn->radiance);
}

void model_shade(model *drawn) {
    const study *picture = drawn->picture;
    float sun_rises[SUNS];
    for (int sun = 0; sun < SUNS; sun++) {
        sun_rises[sun] = study_sun(sun).y;
    }
    memset(drawn->radiance, 0, (size_t)picture->pixel_count * sizeof *drawn->radiance);
    for (int i = 0; i < picture->pixel_count * drawn->picks_a_pixel; i++) {
        const model_pick *pick = &drawn->picks[i];
        float *radiance = drawn->radiance[i / drawn->picks_a_pixel];
        for (int sun = 0; sun < SUNS && pick->share > 0; sun++) {
            const cloud_glow glow =
                picture->clouds.tower
                    ? body_glow_of(pick->tower_probes[sun], pick->view_sun[sun], pick->view_rise)
                    : cloud_glow_of(&picture->clouds.field, pick->probes[sun],
                                    (cloud_angles){sun_rises[sun], pick->view_rise, pick->view_sun[sun]});
            radiance[sun] += pick->share * glow.sun;
            radiance[SKY_LIGHT] += pick->share * glow.sky / SUNS;
            radiance[GROUND_LIGHT] += pick->share * glow.ground / SUNS;
        }
    }
}

model_error model_error_of(const model *drawn, int light) {
    model_error sums = {0};
    int count = 0;
    for (int i = 0; i < drawn->picture->pixel_count; i++) {
        const traced *pixel = &drawn->picture->pixels[i];
        if (is_cloudy(pixel)) {
            const double difference = drawn->radiance[i][light] - pixel->radiance[light];
            sums.mean += (double)pixel->radiance[light];
            sums.absolute += fabs(difference);
            sums.noise += sqrt(2 / WLK_PI * (double)most(pixel->variance[light], 0));
            sums.bias += difference;
            count++;
        }
    }
    return (model_error){sums.mean / count, sums.absolute / sums.mean, sums.noise / sums.mean, sums.bias / sums.mean};
}
