// The uniform blocks that every pass may read, in C and GLSL.
//
// Shaders work relative to the eye, in metres, with x east, y up and z south. The planet's centre lies straight below
// the eye, so level ground falls away from it by the Earth's curve.
#ifndef WLK_RENDER_BLOCKS_H
#define WLK_RENDER_BLOCKS_H

#include "astro/constants.h"
#include "render/block.h"
#include "weather/fog/layers.h"

#define SKY_DISTANCE_M 1e9f   // the distance of a pixel that shows no surface
#define LARGEST_HALF 65504.0f // what a half float holds

// In the order in which they draw.
#define BACKDROP_HEAVENS 1U
#define BACKDROP_SIGHTS 2U

// The same for all views in a frame. Heights are above sea level.
BLOCK(world) {
    vec3 light_direction; // toward what casts the beam: the sun, the moon at night, or the key light
    float sun_distance_au;
    vec3 ground_albedo; // of the land as a whole
    float floor_m;      // no ground lies below this
    float place_m;      // where the regional weather holds
    float visibility_m;
    float dust;
    float precipitation_mm_h;
    // The clouds on average, for the light of the air and the ground beneath them.
    float deck_base_m;
    float deck_top_m;
    float deck_cover;
    float deck_direct;  // the share of the sun's beam that passes unscattered
    float deck_diffuse; // the share of the sun's light on level ground that arrives scattered by cloud
    float deck_sky;     // the share of the clear sky's light that gets through
    float deck_albedo;  // the share of light from below that comes back down
    float exposure;     // wlk_renderer_exposure()
    uint backdrop;      // BACKDROP_*: the passes that draw behind the air and the clouds in this frame
    float cirrus_m;     // its height; 0 for none
    uint omit;          // WLK_OMIT_*
    float summit_m;     // no ground lies above this
    // The host's key light, which takes the place of the sun and the clear sky if `keyed`.
    vec3 key_lux;
    uint keyed;
    vec3 key_ambient_lux;
    float unused_key;
    // The flags of `omit` that shaders obey, each as 0 or not.
    uint omit_sky, omit_fog, omit_exposure, omit_tone_map;
    // Spectra above the air, in the units of air/spectrum.glsl.
    vec4 beam_strength;    // of the beam: with distance, phase, eclipse and the moon's fading in
    vec4 sky_strength;     // of the same body, as it lights the air
    vec4 other_strength;   // of the body that lights only the air: the moon at dusk, the sun after the handover
    vec4 umbra_strength;   // what lights the air in a solar eclipse, from beyond the shadow
    vec4 airglow_strength; // over that of a plain night
    vec4 aurora_light;     // the irradiance that the aurora sends down
    vec4 town_light;       // the irradiance that a town sends up
    vec3 other_direction;
    uint two_lights; // 0 while the other body is not drawn
    vec3 cloud_tint;
    uint by_moon;       // the beam is the moon's
    float shafts;       // how far the beam's own shadows count in the haze: 0 at the handover
    float eclipse;      // the share of the sun's disc that is covered
    float night_vision; // camera.night_vision
    float unused_night;
    fog_model fog; // without its layers under WLK_OMIT_FOG
    vec3 fog_tint;
    float rain_range_m; // of the volumes of local precipitation; 0 if there is none
    // The brightest lightning, as a round lamp.
    vec3 flash_from_focus;
    float flash_radius_m;
    vec3 flash_cd;      // 0 between flashes
    float flash_unrest; // the least share of a pixel that is this frame's, so that a flash is neither lost nor kept
}
AS(world);

// A place in the picture is `uv`, from 0 to 1, with (0, 0) at the corner of the image's first texel.
BLOCK(view) {
    mat4 clip_from_eye; // jittered; z from 0 to 1, in the host's order
    mat4 last_from_eye; // to the last frame's picture, without jitter: uv is xy / w
    // A ray runs along ray_corner + u * ray_u + v * ray_v, whose forward part is 1.
    vec3 ray_corner;
    float eye_height_m; // above sea level
    vec3 ray_u;
    float pixel_angle; // radians across a pixel in the middle of the picture; 0 if orthographic
    vec3 ray_v;
    float pre_exposure;
    // It starts likewise from these, which are zero unless the view is orthographic. A surface may then lie behind it.
    vec3 start_corner;
    float pixel_m; // across a pixel, at the start
    vec3 start_u;
    uint orthographic;
    vec3 start_v;
    float behind_m; // from the eye back to the host's orthographic camera
    // With d a depth texel less dot(depth_at_zero, (u, v, 1)), a surface is depth_scale / d forward, or depth_scale * d
    // if orthographic.
    vec3 depth_at_zero;
    float depth_scale;
    vec2 size;      // in pixels
    vec2 last_size; // of the last frame's picture
    ivec2 corner;   // of the picture in the host's images. The view's own start at zero, and may be larger than it.
    vec2 jitter_px;
    vec3 eye_from_focus;
    float clear_depth;  // the depth texel of a pixel that shows no surface
    float history_gain; // this frame's pre-exposure over the last frame's
    uint age;           // frames since the cut; 0 where there is no history
    uint still;         // WLK_CAMERA_STILL, or reference quality
    uint reversed_depth;
}
AS(view);

#ifndef GL_core_profile
// Of linear Rec. 709.
static inline float wlk_luminance(vec3 color) {
    return 0.2126f * color.x + 0.7152f * color.y + 0.0722f * color.z;
}
#endif

#endif
