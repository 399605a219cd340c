// Draws the stars, the planets and the Milky Way, behind the air and the clouds.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/air/air_blocks.h"
#include "render/backdrop.glsl"
#include "render/heavens/stars.glsl"

layout(local_size_x = LEAST_TILE_PX, local_size_y = LEAST_TILE_PX / STAR_ROWS) in;

layout(std430) readonly buffer star_images {
    star_image images[];
};
layout(std430) readonly buffer star_links {
    uint links[];
};
layout(std430) buffer star_tiles {
    uint first_links[];
};

shared uint lists[LISTS_A_TILE];

// As round(), which some GPUs do at an eighth of the speed.
vec3 whole(vec3 quanta) {
    const float NO_FRACTIONS = 8388608.0;
    precise vec3 rounded = (quanta + NO_FRACTIONS) - NO_FRACTIONS;
    return rounded;
}

// Adds a list's stars to a column of pixels. Following it is slow, so they share the work.
void gather(uint link, ivec2 top, inout vec3 quanta[STAR_ROWS]) {
    float cores_a_px = 1.0 / stars.core_px;
    while (link != 0U) {
        star_image image = images[link / LINKS_A_STAR];
        link = links[slot_of(link)];
        vec4 shape = SHAPE_RANGE * unpackUnorm4x8(image.shape);
        vec3 peak = image.peak * shape.yzw;
        vec2 offset = (vec2(top) + 0.5 - image.place_px) * cores_a_px;
        for (int row = 0; row < STAR_ROWS; row++) {
            float down = offset.y + float(row) * cores_a_px;
            float fall = 1.0 / (1.0 + offset.x * offset.x + down * down);
            quanta[row] += whole(peak * max(fall * fall * fall - shape.x * shape.x, 0.0));
        }
    }
}

// Young stars make the arms white. Old ones make the bulge cream, and brown where dust dims it.
vec3 milky_way(vec3 direction) {
    const vec3 ARMS = vec3(1.02, 0.98, 1.14), BULGE = vec3(1.24, 0.94, 0.86), DUST = vec3(1.4, 0.92, 0.66);
    float sine = dot(direction, stars.galactic_pole);
    if (abs(sine) >= GALAXY_TOP_SINE) {
        return vec3(0.0);
    }
    float inward = dot(direction, stars.galactic_centre);
    float longitude = atan(dot(direction, cross(stars.galactic_pole, stars.galactic_centre)), inward);
    float light = galaxy_at(longitude, sine);
    return stars.galaxy_cd_m2 * light *
           mix(ARMS, mix(DUST, BULGE, saturate(2.0 * light)), smoothstep(0.4, 1.0, inward));
}

// The share of a pixel that the moon leaves open.
float beside_moon(vec3 direction) {
    vec3 away = direction - discs.moon_direction;
    float near = 1.1 * discs.moon_radius + view.pixel_angle;
    if (discs.moon_radius == 0.0 || dot(away, away) > near * near) {
        return 1.0;
    }
    float radii = length(direction * mat2x3(discs.moon_right, discs.moon_up));
    return saturate((radii - 1.0) * discs.moon_radius / view.pixel_angle + 0.5);
}

// The Milky Way is smooth, and is found only at the column's ends.
void draw_column(ivec2 top, int list) {
    bvec4 sky;
    vec3 quanta[STAR_ROWS];
    for (int row = 0; row < STAR_ROWS; row++) {
        sky[row] = shows_sky(top + ivec2(0, row));
        quanta[row] = vec3(0.0);
    }
    if (!any(sky)) {
        return;
    }
    vec3 first = view_direction(pixel_uv(top));
    vec3 last = view_direction(pixel_uv(top + ivec2(0, STAR_ROWS - 1)));
    vec3 first_glow = milky_way(first);
    vec3 last_glow = milky_way(last);
    gather(lists[0], top, quanta);
    gather(lists[list], top, quanta);
    float cd_m2_a_quantum = 1.0 / (QUANTA_IN_WHITE * world.exposure);
    for (int row = 0; row < STAR_ROWS; row++) {
        float down = float(row) / float(STAR_ROWS - 1);
        vec3 direction = mix(first, last, down);
        vec3 light = quanta[row] * cd_m2_a_quantum + mix(first_glow, last_glow, down);
        if (sky[row]) {
            draw_backdrop(top + ivec2(0, row), BACKDROP_HEAVENS,
                          direction.y > air_eye.horizon.y ? light * beside_moon(direction) : vec3(0.0));
        }
    }
}

void main() {
    ivec2 tile = ivec2(gl_WorkGroupID.xy);
    if (gl_LocalInvocationIndex < uint(LISTS_A_TILE)) {
        int list = first_list_of(tile) + int(gl_LocalInvocationIndex);
        lists[gl_LocalInvocationIndex] = first_links[list];
        first_links[list] = 0U;
    }
    barrier();
    for (int y = STAR_ROWS * int(gl_LocalInvocationID.y); y < stars.tile_px; y += LEAST_TILE_PX) {
        for (int x = int(gl_LocalInvocationID.x); x < stars.tile_px; x += LEAST_TILE_PX) {
            ivec2 quarter = ivec2(greaterThanEqual(2 * ivec2(x, y), ivec2(stars.tile_px)));
            draw_column(tile * stars.tile_px + ivec2(x, y), list_of_quarter(quarter));
        }
    }
}
