// Colours and lights the pixels that the rocks won, and marks them as the ground's.
#define WRITES_STANDING
#include "render/distance/depth.glsl"
#include "render/ground/light.glsl"
#include "render/ground/marks.glsl"
#include "render/ground/standing.glsl"
#include "render/lightning/lamp.glsl"
#include "render/rocks/grass.glsl"
#include "render/rocks/outline.glsl"
#include "render/rocks/shadow.glsl"
#include "render/rocks/skin.glsl"
#include "render/stone/grade.glsl"
#ifdef WEATHERED
#include "render/surfaces/state.glsl"
#endif

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430) readonly buffer rocks_placed {
    placed_rock placed[];
};
uniform sampler2D rock_ids;
layout(r32f) uniform image2D ground_marks;
layout(rgba16f) uniform image2D host_color;

const float SCREE_ALBEDO = 0.16, OLD_SNOW_ALBEDO = 0.6;
const float SHADED_GRASS = 0.25; // of its light in the sun
const float MOST_RELIT = 1.8;    // shaded grass is too blue to be brightened more
const vec3 SOIL_STAIN = vec3(0.62, 0.56, 0.46);

vec3 middle_of(placed_rock rock) {
    return vec3(rock.rows[0].w, rock.rows[1].w, rock.rows[2].w);
}

rock_spot spot_on(placed_rock rock, vec3 point, float footprint_m) {
    mat3 axes = transpose(mat3(rock.rows[0].xyz, rock.rows[1].xyz, rock.rows[2].xyz));
    vec3 half_m = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    mat3 turn = mat3(axes[0] / half_m.x, axes[1] / half_m.y, axes[2] / half_m.z);
    return rock_spot((point - middle_of(rock)) * turn / half_m, half_m / rock.shrink, turn, rock.ground.w,
                     footprint_m / rock.shrink, rock.shape, hash_bits(rock.bits));
}

// The beam is followed on down to the ground, where the map tells whether a rock nearer the sun has shaded it.
float past_neighbours(placed_rock rock, vec3 point, float above_m) {
    vec4 beam = beam_over(rock.ground.xy, world.light_direction);
    vec3 foot = point - beam.xyz * (max(above_m, 0.0) / beam.w);
    float texel_m;
    float nearer_m = rock_shadows_at(foot.xz, texel_m).z - dot(middle_of(rock) - foot, beam.xyz);
    return 1.0 - smoothstep(0.25, 0.5, nearer_m / (rock.ground.w * rock.shrink));
}

#ifdef WEATHERED
// Snow lies on what faces up, and banks against the foot.
void lay_snow(inout skin stone, placed_rock rock, site here, float above_m, ivec2 pixel) {
    const float POROSITY = 0.65;
    weathering_here = wlk_under_snow(weathering_at_focus(), rock.snow.x);
    weathering_here.snow_albedo = rock.snow.y;
    wlk_weathering weather = weathering_now();
    float snow = 0.0;
    if (weather.snow_cover > 0.0) {
        float banked = 1.0 - smoothstep(0.1, 0.35, above_m / min(weather.snow_depth_m + 0.01, 0.3));
        stone.normal = normalize(mix(stone.normal, normal_of(here.slope), banked * weather.snow_cover));
        float height = 2.0 * (luminance(stone.albedo) - 0.17);
        snow = wlk_snow_share(weather, spot_at(here.point, stone.normal, here.footprint_m),
                              wlk_relief(height, vec2(0.0), vec2(0.0)));
        stone.albedo = mix(stone.albedo, vec3(wlk_snow_whiteness(weather.snow_albedo)), snow);
        stone.open = mix(stone.open, 1.0, snow);
    }
    imageStore(surface_state, pixel, vec4(snow, 1.0 - snow, 0.0, POROSITY * (1.0 - snow)));
}
#endif

vec3 rock_radiance(placed_rock rock, site here, float above_m, ivec2 pixel) {
    float raised = saturate(above_m / (0.3 * rock.ground.w * rock.shrink));
    skin stone = skin_at(spot_on(rock, here.point, here.footprint_m));
    stone.albedo = graded(stone.albedo * mix(SOIL_STAIN, vec3(1.0), smoothstep(0.0, 0.35, raised)));
#ifdef WEATHERED
    lay_snow(stone, rock, here, above_m, pixel);
#endif
    daylight light = daylight_at(here, here.slope, 0.0);
    float open = stone.open * mix(0.55, 1.0, sqrt(raised));
    float land_seen = 1.0 - here.sky * (0.5 + 0.5 * stone.normal.y);
    vec3 around = 0.5 * (light.glare + light.sky + light.beam * max(dot(normal_of(here.slope), light.sun), 0.0));
    vec3 nearby = mix(max(world.ground_albedo, vec3(SCREE_ALBEDO * here.scree)), vec3(OLD_SNOW_ALBEDO),
                      smoothstep(0.4, 0.6, here.cover.w));
    vec3 diffuse = here.sky * air_ambient(here.point, stone.normal) + land_seen * nearby * around;
    float facing = max(dot(stone.normal, light.sun), 0.0) * past_neighbours(rock, here.point, above_m);
    return stone.albedo * (light.beam * facing + open * diffuse + flash_lux(here.point, stone.normal)) / PI;
}

// The ground's pixel was lit for a place behind the rock, and its grass stands before it.
float grass_light(vec3 point, float footprint_m) {
    vec2 left = past_rocks(point, footprint_m);
    return mix(left.x, 0.5 + 0.5 * left.y, SHADED_GRASS);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), texel = view.corner + pixel;
    float number = in_view(pixel) ? texelFetch(rock_ids, texel, 0).x : 0.0;
    if (number > 0.0) {
        vec2 uv = pixel_uv(pixel);
        site here = site_at(uv, depth_distance_m(texelFetch(host_depth, texel, 0).x, uv));
        placed_rock rock = placed[uint(number) - 1];
        float above_m = here.point.y - rock.ground.z - dot(rock.ground.xy, here.point.xz - middle_of(rock).xz);
        vec3 color = min(rock_radiance(rock, here, above_m, pixel) * view.pre_exposure, LARGEST_HALF);
        float hidden = behind_grass(here, here.point.xz - middle_of(rock).xz, above_m, rock.ground.w * rock.shrink,
                                    hash_bits(rock.bits));
#ifdef WEATHERED
        hidden *= 1.0 - weathering_now().snow_cover;
#endif
        float mark = hidden > 0.0 ? imageLoad(ground_marks, texel).x : NO_GROUND;
        if (mark != NO_GROUND) {
            vec3 roots = here.point + 0.25 * rock.ground.w * rock.shrink * here.to_eye;
            float relit = grass_light(roots, here.footprint_m) /
                          grass_light(view_point(uv, marked_distance_m(mark, uv)), here.footprint_m);
            color = mix(color, min(min(relit, MOST_RELIT) * imageLoad(host_color, texel).rgb, LARGEST_HALF), hidden);
        }
        float rock_m = length(here.point); // the grass that hides it is the picture of that behind it
        standings[standing_index(pixel)] =
            mark != NO_GROUND && hidden > 0.3 ? standing_of(rock_m, standing_distance_m(pixel, mark)) : 0u;
        imageStore(host_color, texel, vec4(color, 1.0));
        imageStore(ground_marks, texel, vec4(mark_of(here.point)));
    }
}
