// What the trails do to the water on the ground: a film follows their relief, and water stands in their floors.
#ifndef WLK_RENDER_TRAILS_COAT_GLSL
#define WLK_RENDER_TRAILS_COAT_GLSL

#include "render/surfaces/state.glsl"
#include "render/trails/trails.glsl"

// `bare` is the share of the pixel that can carry a film, and `word` its trail_word_of().
void coat_trail(inout wlk_coat coat, wlk_spot spot, wlk_weathering weather, float bare, uint word) {
    const float SMEARED_ROUGHNESS = 0.36, STILL_ROUGHNESS = 0.035, SMEARED_FILM = 0.55;
    if (word == 0u) {
        return;
    }
    wlk_print print = print_from(word);
    float distinct = print.water * weather.rain_mm_h * spot.open > 0.0 ? wlk_resolved(spot, 24.0) : 0.0;
    vec2 rings = distinct > 0.0 ? distinct * wlk_rings(spot, weather.time_s, weather.rain_mm_h * spot.open) : vec2(0.0);
    vec3 smeared = wlk_tilted(spot.normal, -print.normal.xz / print.normal.y);
    float film = mix(coat.film, SMEARED_FILM * coat.wetness * coat.wetness * bare, print.soil);
    coat.normal = normalize(mix(mix(coat.normal, smeared, print.touched), vec3(-rings.x, 1.0, -rings.y), print.water));
    coat.roughness = mix(mix(coat.roughness, SMEARED_ROUGHNESS, print.touched), STILL_ROUGHNESS, print.water);
    coat.film = mix(film, bare, print.water) * print.mirror;
    coat.puddle = max(coat.puddle * (1.0 - print.touched), print.water * coat.film);
    coat.wetness = max(coat.wetness, print.water);
}

// Mud and puddles outlast the film on the ground around them.
float wetness_in_trail(uint word) {
    return word != 0u ? max(print_from(word).mud, print_from(word).water) : 0.0;
}

// The share of the sun that reaches the film.
float sunlit_in_trail(uint word) {
    return word != 0u ? print_from(word).sunlit : 1.0;
}

#endif
