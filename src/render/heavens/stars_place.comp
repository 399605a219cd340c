// Finds each star's place and peak in the picture, and links it into the lists of the tiles that it lights.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/heavens/stars.glsl"

layout(local_size_x = 64) in;

layout(std430) readonly buffer star_catalogue {
    uvec2 catalogue[];
};
layout(std430) writeonly buffer star_images {
    star_image images[];
};
layout(std430) writeonly buffer star_links {
    uint links[];
};
layout(std430) buffer star_tiles {
    uint first_links[];
};

const float MAGNITUDE_ZERO_LUX = 2.54e-6;

struct star {
    vec3 direction;
    float lux, color_index;
};

float lux_of(float magnitude) {
    return MAGNITUDE_ZERO_LUX * pow(10.0, -0.4 * magnitude);
}

vec3 direction_among(vec3 origin, vec3 pole, float longitude, float sine, float cosine) {
    return cosine * (cos(longitude) * origin + sin(longitude) * cross(pole, origin)) + sine * pole;
}

star planet(uint index) {
    const float MARS_INDEX = 1.36, OTHERS_INDEX = 0.85;
    vec4 seen = stars.planets[index];
    return star(seen.xyz, stars.brightness * lux_of(seen.w), index == 2U ? MARS_INDEX : OTHERS_INDEX);
}

star real_star(uint index) {
    uvec2 words = catalogue[index];
    // Both angles are kept within half a turn of zero, where a GPU's sine is exact.
    vec2 angles = 2.0 * PI * (vec2(words >> 8) / 16777216.0 - 0.5);
    vec2 steps = vec2(words & 255U);
    return star(direction_among(-stars.equinox, stars.pole, angles.x, sin(angles.y), cos(angles.y)),
                stars.brightness * lux_of(STAR_LEAST_MAG + steps.x / STAR_STEPS_A_MAG),
                STAR_LEAST_INDEX + steps.y / STAR_STEPS_AN_INDEX);
}

float random_unit(uint index, uint draw) {
    uint bits = (4U * index + draw) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float((bits ^ bits >> 16) >> 9) + 0.5) / 8388608.0;
}

// Invented stars, too faint to be picked out by eye. Some lie anywhere, and the rest crowd where the Milky Way is
// bright.
star faint_star(uint index) {
    const uint ANYWHERE = 49152U;
    const float THICKNESS = 0.085; // of the band that the rest are scattered over, in the sine of latitude
    const float CROWDED = 0.22;    // where the map is this bright on the equator, every place holds one
    const float FAINTEST = 3e-7;   // in lux for each cd/m2 of the brightest star cloud: magnitude 9.4
    const float MOST_TIMES = 13.0; // as bright as that, which is magnitude 6.6
    float longitude = 2.0 * PI * (random_unit(index, 0U) - 0.5);
    float below = random_unit(index, 1U);
    float chance = random_unit(index, 2U);
    float sine = 2.0 * below - 1.0;
    bool held = true;
    if (index >= uint(BRIGHT_STARS) + ANYWHERE) {
        sine = clamp(THICKNESS * log(below / (1.0 - below)), -GALAXY_TOP_SINE, GALAXY_TOP_SINE);
        held = chance * CROWDED * 4.0 * below * (1.0 - below) < galaxy_at(longitude, sine);
    }
    float times = 1.0 / mix(1.0 / MOST_TIMES, 1.0, random_unit(index, 3U));
    return star(direction_among(stars.galactic_centre, stars.galactic_pole, longitude, sine, sqrt(1.0 - sine * sine)),
                held ? stars.galaxy_cd_m2 * FAINTEST * times : 0.0, 0.1 + fract(64.0 * chance));
}

// A black body of the temperature that Ballesteros's formula gives, against the sun. Its luminance is 1.
vec3 star_color(float index) {
    const vec3 PLANCK_K = 1.4388e7 / vec3(610.0, 550.0, 465.0);
    const float SUN_K = 5772.0;
    float kelvin = 4600.0 * (1.0 / (0.92 * index + 1.7) + 1.0 / (0.92 * index + 0.62));
    vec3 color = (exp(PLANCK_K / SUN_K) - 1.0) / (exp(PLANCK_K / kelvin) - 1.0);
    return color / luminance(color);
}

// As wlk_refraction_deg().
vec3 refracted(vec3 direction) {
    float level = max(length(direction.xz), 1e-6);
    float elevation_deg = max(degrees(atan(direction.y, level)), -1.9);
    float lift_deg = 1.02 / 60.0 * tan(radians(90.0 - elevation_deg - 10.3 / (elevation_deg + 5.11)));
    vec3 up = vec3(-direction.y * direction.x / level, level, -direction.y * direction.z / level);
    return normalize(direction + stars.refraction * radians(max(lift_deg, 0.0)) * up);
}

// Where a ray meets the picture, as uv and the inverse of its forward part. There is no jitter: the images are smooth
// already, and it would only make them flicker.
vec3 place_in_picture(vec3 direction) {
    vec3 normal = cross(view.ray_u, view.ray_v);
    vec3 ray = direction * (dot(view.ray_corner, normal) / dot(direction, normal));
    vec3 offset = ray - view.ray_corner;
    vec2 uv =
        vec2(dot(cross(offset, view.ray_v), normal), dot(cross(view.ray_u, offset), normal)) / dot(normal, normal);
    return vec3(uv, dot(ray, direction));
}

// The exchanges are all begun before any is waited for.
void link(uint index, vec2 place_px, float reach_px) {
    bool faint = index >= uint(BRIGHT_STARS);
    int split = faint ? 2 : 1;
    float side_px = float(stars.tile_px / split);
    ivec2 first = max(ivec2(floor((place_px - reach_px) / side_px)), 0);
    ivec2 span = min(ivec2(floor((place_px + reach_px) / side_px)), split * stars.tiles - 1) - first + 1;
    uint next[BRIGHT_STAR_TILES];
    for (int i = 0; i < BRIGHT_STAR_TILES; i++) {
        ivec2 offset = ivec2(i % 3, i / 3);
        ivec2 cell = first + offset;
        next[i] = 0U;
        if (all(lessThan(offset, span))) {
            int list = faint ? first_list_of(cell >> 1) + list_of_quarter(cell) : first_list_of(cell);
            next[i] = atomicExchange(first_links[list], index * LINKS_A_STAR + uint(1 + offset.x + offset.y * span.x));
        }
    }
    for (int i = 0; i < BRIGHT_STAR_TILES; i++) {
        ivec2 offset = ivec2(i % 3, i / 3);
        if (all(lessThan(offset, span))) {
            links[slot_of(index * LINKS_A_STAR + uint(1 + offset.x + offset.y * span.x))] = next[i];
        }
    }
}

void main() {
    const float LEAST_PEAK = 16.0, LEAST_SEEN = 8.0; // quanta
    const float GREATEST_EDGE = 2e-3;
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(ALL_STARS)) {
        return;
    }
    star one = index < uint(PLANETS)        ? planet(index)
               : index < uint(BRIGHT_STARS) ? real_star(index - uint(PLANETS))
                                            : faint_star(index);
    if (one.lux == 0.0) {
        return;
    }
    vec3 place = place_in_picture(refracted(one.direction));
    if (!(place.z > 0.0 && all(lessThan(abs(place.xy - 0.5), 0.5 + float(stars.tile_px) / view.size)))) {
        return;
    }
    float pixel_sr = length(cross(view.ray_u, view.ray_v)) / (view.size.x * view.size.y * pow(place.z, 3.0));
    float core_sr = 0.5 * PI * stars.core_px * stars.core_px * pixel_sr;
    float peak = one.lux / core_sr * world.exposure * QUANTA_IN_WHITE;
    if (peak < LEAST_PEAK) {
        return;
    }
    float widest = (index < uint(BRIGHT_STARS) ? 1.0 : 0.25) * (float(stars.tile_px) - 0.5) / stars.core_px;
    float least = min(LEAST_SEEN / peak, GREATEST_EDGE);
    least = max(least, pow(1.0 + widest * widest, -3.0));
    // Rounded up to what a byte holds, so that the image ends within the tiles that list it.
    float root = ceil(255.0 * sqrt(least) / SHAPE_RANGE.x) * SHAPE_RANGE.x / 255.0;
    float fall = pow(root, 2.0 / 3.0);
    float kept = 1.0 - fall * fall * (3.0 - 2.0 * fall); // of the light, once the edge's value is taken off
    vec2 place_px = place.xy * view.size;
    images[index] =
        star_image(place_px, peak / kept, packUnorm4x8(vec4(root, star_color(one.color_index)) / SHAPE_RANGE));
    link(index, place_px, sqrt(1.0 / fall - 1.0) * stars.core_px);
}
