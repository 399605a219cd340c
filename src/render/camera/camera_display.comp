#version 450
#extension GL_GOOGLE_include_directive : require

// The anti-aliased picture for a display: with the lens's glare, exposed, tone-mapped and dithered.
#include "render/camera/antialias.glsl"
#include "render/camera/glare.glsl"
#include "render/camera/tone.glsl"

layout(rgba8) uniform writeonly image2D host_output;

vec3 developed(ivec2 pixel, vec3 light) {
    float exposure = world.omit_exposure != 0 ? view.pre_exposure : film.exposure;
    if (world.omit_tone_map != 0) {
        return srgb_encoded(clamp(light * exposure, 0.0, 1.0));
    }
    if (world.omit_sky == 0) {
        light += glare(pixel);
    }
    if (world.night_vision > 0.0) {
        light = mix(seen_by_night(light, exposure), light, moon_in_color(pixel, light));
    }
    return srgb_encoded(tone_map(light * exposure)) + dither(pixel);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 light = antialiased(pixel);
    if (in_view(pixel)) {
        imageStore(host_output, view.corner + pixel, vec4(developed(pixel, light), 1.0));
    }
}
