#include "render/air/haze.h"

#include <math.h>

#include "base/maths.h"
#include "base/tint.h"
#include "render/fog/rain.h"
#include "world/picture.h"

#define HAZE_STEP_PER_M 2.5e-7f
#define ALBEDO_STEP 0.002f
#define COLOUR_KEPT 0.25f

static float in_steps(float value, float step) {
    return roundf(value / step) * step;
}

// Air and clouds are lit from below by tens of kilometres, where fields, woods, rock and water mix to something greyer
// than the land nearby. The land's own colour would turn a cloud's base, and a rainy sky, green.
static vec3 regional_albedo(vec3 nearby) {
    const float grey = wlk_luminance(nearby);
    return (vec3){wlk_lerpf(grey, nearby.x, COLOUR_KEPT), wlk_lerpf(grey, nearby.y, COLOUR_KEPT),
                  wlk_lerpf(grey, nearby.z, COLOUR_KEPT)};
}

struct haze_block wlk_air_haze(const struct world_block *world) {
    const vec3 albedo = regional_albedo(world->ground_albedo);
    return (struct haze_block){
        .ground_albedo = {in_steps(albedo.x, ALBEDO_STEP), in_steps(albedo.y, ALBEDO_STEP),
                          in_steps(albedo.z, ALBEDO_STEP)},
        .floor_m = world->floor_m,
        .place_m = world->place_m,
        .extinction_per_m = in_steps(world->fog.haze_per_m, HAZE_STEP_PER_M),
    };
}

void wlk_air_describe_fog(render_frame *frame) {
    struct world_block *world = &frame->block;
    frame->extinction = wlk_extinction_of(frame->world, &frame->weather);
    world->fog = frame->extinction.model;
    world->fog_tint = wlk_tint_of(wlk_picture_settings_of(frame->world)->fog_tint);
    wlk_rain_describe(frame);
    if (world->omit_fog) {
        world->fog.ground.per_m = 0;
        world->fog.falling.per_m = 0;
    }
}
