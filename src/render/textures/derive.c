// What can be told from a picture of the ground alone. It rests on one guess: what is dark lies deep.
#include "render/textures/texture.h"

#include "base/maths.h"
#include "render/blocks.h"

#include <string.h>

// Radii, in texels.
enum {
    GRAIN = 1,
    HOLLOW = 12,
    SHADING = 96, // what is broader is taken for light, and not for ground
};

static const float DARKEST = 0.002f;
static const float SHADOW_LIFT = 0.35f; // the power by which darkness is eased
static const float HEIGHT_SPREAD = 0.15f;
static const float RELIEF_TEXELS = 14; // from the lowest height to the highest
static const float HOLLOW_DARKENING = 1.5f;
static const float ROUGHEST = 1, SMOOTHEST = 0.9f; // what stands out is worn

static float luminance_at(plane *planes, size_t i) {
    return wlk_maxf(wlk_luminance((vec3){planes[PLANE_RED][i], planes[PLANE_GREEN][i], planes[PLANE_BLUE][i]}),
                    DARKEST);
}

// Into the first scratch plane.
static const float *blurred(plane *planes, plane_name name, int radius, bool wraps) {
    memcpy(planes[PLANE_SCRATCH], planes[name], sizeof(plane));
    wlk_plane_blur(planes[PLANE_SCRATCH], planes[PLANE_MORE_SCRATCH], radius, wraps);
    return planes[PLANE_SCRATCH];
}

// Each channel loses its own broad shading, since shade is blue. Small shadows are only lifted.
void wlk_maps_delight(plane *planes) {
    float means[3];
    for (plane_name name = PLANE_RED; name <= PLANE_BLUE; name++) {
        means[name] = wlk_plane_mean(planes[name]);
        const float *broad = blurred(planes, name, SHADING / 2, false);
        for (size_t i = 0; i < PLANE_TEXELS; i++) {
            planes[name][i] *= means[name] / wlk_maxf(broad[i], DARKEST);
        }
    }
    const float usual = wlk_maxf(wlk_luminance((vec3){means[0], means[1], means[2]}), DARKEST);
    for (size_t i = 0; i < PLANE_TEXELS; i++) {
        const float lift = powf(wlk_maxf(usual / luminance_at(planes, i), 1), SHADOW_LIFT);
        for (plane_name name = PLANE_RED; name <= PLANE_BLUE; name++) {
            planes[name][i] *= lift;
        }
    }
}

static void derive_height(plane *planes) {
    float *height = planes[PLANE_HEIGHT];
    for (size_t i = 0; i < PLANE_TEXELS; i++) {
        height[i] = sqrtf(luminance_at(planes, i));
    }
    wlk_plane_blur(height, planes[PLANE_SCRATCH], GRAIN, true);
    const float *broad = blurred(planes, PLANE_HEIGHT, SHADING, true);
    double squares = 0;
    for (size_t i = 0; i < PLANE_TEXELS; i++) {
        height[i] -= broad[i];
        squares += (double)(height[i] * height[i]);
    }
    const float gain = HEIGHT_SPREAD / wlk_maxf((float)sqrt(squares / PLANE_TEXELS), 0.02f); // even stays level
    for (size_t i = 0; i < PLANE_TEXELS; i++) {
        const float rise = 2 * gain * height[i];
        height[i] = 0.5f + 0.5f * rise / sqrtf(1 + rise * rise);
    }
}

static void derive_normals(plane *planes) {
    const float *height = planes[PLANE_HEIGHT];
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        for (int x = 0; x < TEXTURE_SIDE; x++) {
            const float right = 0.5f * RELIEF_TEXELS * (height[plane_index(x - 1, y)] - height[plane_index(x + 1, y)]);
            const float down = 0.5f * RELIEF_TEXELS * (height[plane_index(x, y - 1)] - height[plane_index(x, y + 1)]);
            const float length = sqrtf(1 + right * right + down * down);
            planes[PLANE_RIGHT][plane_index(x, y)] = right / length;
            planes[PLANE_DOWN][plane_index(x, y)] = down / length;
        }
    }
}

static void derive_occlusion(plane *planes) {
    const float *around = blurred(planes, PLANE_HEIGHT, HOLLOW, true);
    for (size_t i = 0; i < PLANE_TEXELS; i++) {
        planes[PLANE_OCCLUSION][i] = wlk_clampf(1 - HOLLOW_DARKENING * (around[i] - planes[PLANE_HEIGHT][i]), 0, 1);
    }
}

void wlk_maps_derive(plane *planes, uint32_t given) {
    if (!(given >> PLANE_HEIGHT & 1)) {
        derive_height(planes);
    }
    if (!(given >> PLANE_RIGHT & 1)) {
        derive_normals(planes);
    }
    if (!(given >> PLANE_OCCLUSION & 1)) {
        derive_occlusion(planes);
    }
    for (size_t i = 0; !(given >> PLANE_ROUGHNESS & 1) && i < PLANE_TEXELS; i++) {
        planes[PLANE_ROUGHNESS][i] = wlk_lerpf(ROUGHEST, SMOOTHEST, planes[PLANE_HEIGHT][i]);
    }
}
