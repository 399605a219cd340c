// From a lamp's lumens to what the display shows, and back.
#include <welkin/light.h>

#include "base/maths.h"
#include "render/camera/response.h"
#include "render/renderer.h"

// The tone map's inputs that give the display's black and its white, as powers of two.
#define BLACK_STOPS (-24.0f)
#define WHITE_STOPS 6.0f
#define HALVINGS 24

float wlk_display_value(float exposure, float luminance_cd_m2) {
    if (!(exposure > 0 && luminance_cd_m2 > 0)) {
        return 0;
    }
    return fminf(srgb_level(film_response(exposure * luminance_cd_m2)), 1);
}

// The curve has no inverse in closed form, but it rises all the way.
float wlk_display_luminance(float exposure, float display_value) {
    if (!(exposure > 0 && display_value > 0)) {
        return 0;
    }
    float low = BLACK_STOPS;
    float high = WHITE_STOPS;
    for (int i = 0; i < HALVINGS; i++) {
        const float middle = 0.5f * (low + high);
        *(wlk_display_value(1, exp2f(middle)) < display_value ? &low : &high) = middle;
    }
    return wlk_finite_light(exp2f(high) / exposure);
}

float wlk_lamp_lumens(float exposure, float distance_m, float albedo, float display_value) {
    if (!(distance_m > 0 && albedo > 0)) {
        return 0;
    }
    const float lux = WLK_PI_F * wlk_display_luminance(exposure, display_value) / albedo;
    return wlk_finite_light(4 * WLK_PI_F * distance_m * distance_m * lux);
}
