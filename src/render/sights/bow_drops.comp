// Fills the tables of bow_table.glsl. Each thread lights the stretch that ends at its slice, and then adds up the
// stretches before it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/air/air.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"
#include "render/sights/bow_table.glsl"
#include "render/sights/profiles.h"

const int COLUMNS = 8;
const int SAMPLES = 4;          // of the shadows, in a stretch
const float FORCED_SUN = 0.5;   // what a cloud leaves to a forced bow
const float HIDDEN_DEPTH = 9.0; // optical
const float RAGGED_TOP = 0.35;  // drops thin out over this share of their depth

layout(local_size_x = COLUMNS, local_size_y = BOW_SLICES) in;
layout(rgba16f) uniform writeonly image3D bow_rain;
layout(rgba16f) uniform writeonly image3D bow_fog;

shared vec3 rain_light[BOW_SLICES][COLUMNS];
shared vec3 fog_light[BOW_SLICES][COLUMNS];
shared float air_depths[BOW_SLICES][COLUMNS]; // optical, from the eye

// Means along a stretch, for the rain and the fog: of how much is there, and of how much of that the beam reaches.
struct stretch {
    vec2 present, past_land, past_clouds;
};

stretch sample_stretch(vec3 direction, float from_m, float to_m) {
    vec2 fade_m = max(RAGGED_TOP * (bows.top_m - world.place_m), 1.0);
    stretch mean = stretch(vec2(0.0), vec2(0.0), vec2(0.0));
    for (int i = 0; i < SAMPLES; i++) {
        vec3 point = direction * mix(from_m, to_m, (float(i) + 0.5) / SAMPLES);
        vec2 here = smoothstep(0.0, 1.0, (bows.top_m - height_of(point)) / fade_m) / SAMPLES;
        mean.present += here;
        here *= land_shadow_aloft(point);
        mean.past_land += here;
        mean.past_clouds += here * cloud_shadow(point);
    }
    return mean;
}

// Half of what a drop takes from the beam it only diffracts, by less than the bow's own width.
float past_drops(float transmittance) {
    return sqrt(transmittance);
}

// The optical depth of the local rain in a stretch, and the share of the beam that the rain lets in so far. A bow's
// light comes in by about the way that it goes out.
vec2 shower_in(vec3 direction, float from_m, float to_m) {
    if (!has_local_rain()) {
        return vec2(0.0);
    }
    vec2 passed = max(vec2(rain_along(direction, from_m).a, rain_along(direction, to_m).a), RAIN_LEAST_PASSED);
    return vec2(max(log(passed.x / passed.y), 0.0), past_drops(mix(passed.x, passed.y, 0.5)));
}

// The optical depths of sunlit rain and fog in a stretch over which the air has `whole_depth`.
vec2 sunlit_depths(vec3 direction, float from_m, float to_m, float whole_depth) {
    const float DENSEST_PATCH = 4.0; // over the fog's mean
    stretch mean = sample_stretch(direction, from_m, to_m);
    float length_m = to_m - from_m;
    vec2 real = bows.extinction_per_m * length_m;
    vec2 shower = shower_in(direction, from_m, to_m);
    real.x += bows.showers * shower.x * shower.y;
    // Fog is patchy and has no level top, so it is found by what it hides.
    real.y = clamp(whole_depth - shower.x - bows.other_per_m * length_m, 0.0, DENSEST_PATCH * real.y) /
             max(mean.present.y, 1e-3);
    vec2 forced = bows.forced_per_m * length_m * exp(-bows.forced_per_m * (0.5 * (from_m + to_m) - bow_start_m()));
    return real * mean.past_clouds + forced * max(mean.past_clouds, FORCED_SUN * mean.past_land);
}

// Whether any pixel within a bow's reach reads this column.
bool near_bows(vec3 direction) {
    float margin = view.pixel_angle * length(view.size / vec2(imageSize(bow_rain).xy));
    return -dot(direction, world.light_direction) > cos(min(radians(RAINBOW_TO_DEG) + 2.0 * margin, PI));
}

// The light of the rain and of the fog in a slice's stretch. `depths` are the air's, from the eye to its two ends.
mat2x3 light_stretch(vec3 direction, float from_m, float to_m, vec2 depths, vec3 passed) {
    float own_depth = max(depths.y - depths.x, 1e-4);
    vec3 middle = direction * 0.5 * (from_m + to_m);
    vec3 reaching = pow(passed, vec3(depths.x / max(depths.y, 1e-9)));
    vec3 light = view.pre_exposure * air_sunlight(middle) * past_drops(air_fog_sunlight(middle)) * reaching *
                 (1.0 - exp(-own_depth)) / own_depth;
    return outerProduct(light, sunlit_depths(direction, from_m, to_m, own_depth));
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xzy);
    uint lane = gl_LocalInvocationID.x;
    int last = max(texel.z - 1, 0);
    vec3 direction = view_direction((vec2(texel.xy) + 0.5) / vec2(imageSize(bow_rain).xy));
    float from_m = bow_distance_m(last);
    float to_m = bow_distance_m(texel.z);
    bool read = near_bows(direction);
    vec3 passed = read ? max(air_between(direction, to_m).transmittance, 1e-20) : vec3(1.0);
    air_depths[texel.z][lane] = -log(passed.g);
    barrier();

    vec2 depths = vec2(air_depths[last][lane], air_depths[texel.z][lane]);
    bool seen = read && depths.x < HIDDEN_DEPTH;
    mat2x3 own = seen ? light_stretch(direction, from_m, to_m, depths, passed) : mat2x3(0.0);
    rain_light[texel.z][lane] = own[0];
    fog_light[texel.z][lane] = own[1];
    barrier();

    vec3 rain = vec3(0.0);
    vec3 mist = vec3(0.0);
    for (int i = 1; i <= texel.z; i++) {
        rain += rain_light[i][lane];
        mist += fog_light[i][lane];
    }
    if (texel.x < imageSize(bow_rain).x) {
        imageStore(bow_rain, texel, vec4(min(rain, LARGEST_HALF), 0.0));
        imageStore(bow_fog, texel, vec4(min(mist, LARGEST_HALF), 0.0));
    }
}
