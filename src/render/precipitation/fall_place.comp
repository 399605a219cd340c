#version 450
#extension GL_GOOGLE_include_directive : require

// Finds where each particle is now, and makes a sprite of it if it can be seen.
//
// A life starts at a new home, in a pattern that repeats through the world. The swarm's wind carries all alike, so the
// density stays even, and what the local wind adds is bounded.
#define PICTURE_ONLY
#include "render/precipitation/kinds.glsl"
#include "render/precipitation/landing.glsl"
#include "render/precipitation/light.glsl"
#include "render/precipitation/plume.glsl"
#include "render/precipitation/tiles.glsl"
#include "render/precipitation/wisp.glsl"
#include "render/wind/wind.glsl"

layout(local_size_x = FALL_GROUP) in;

layout(std430) writeonly buffer fall_sprites {
    packed_sprite sprites[];
};

// The daylight at the eye takes as long to find as a particle does. So the first group finds it for the next frame.
layout(std430) buffer fall_daylight {
    daylight at_eye[2];
};

const float EVENLY_LIT_M = 64.0; // a volume of no greater reach has that light throughout
const float NEAREST_M = 0.15, CLEAR_OF_LENS_M = 0.35;
const float APERTURE_M = 0.012, IN_FOCUS_M = 2.0;
const float WIDEST = 0.025, LONGEST = 0.15; // a sprite's radius and half length, in heights of the picture
const float BLOWING_BLUR_M = 2.0;
const float FAINTEST = 0.002;
const float GRIT_HEIGHT_M = 4.0;                                               // over which grains thin out by e
const vec3 WISP_AXES = vec3(13.0, 2.2, 0.8), PLUME_AXES = vec3(7.0, 2.6, 2.0); // half of each, in its sizes

// A particle in the world.
struct body {
    vec3 point;
    vec3 half_m; // from there to one end of its streak
    vec3 way;    // of its motion through the world
    float diameter_m;
    float extent_m; // the part of half_m that is no blur
    float opacity;
    float behind_m; // it is hidden by a surface that is less than this behind it
};

fall_swarm own_swarm(uint invocation) {
    uint index = 0;
    for (uint i = 1; i < fall.swarm_count; i++) {
        index = fall.swarms[i].first <= invocation ? i : index;
    }
    return fall.swarms[index];
}

vec4 four_draws(uint key) {
    uint bits = hash_bits(key);
    return vec4(unpackUnorm2x16(bits), unpackUnorm2x16(hash_bits(bits)));
}

// `home` is in periods. A splash's droplets share it, and their time.
fortune fortune_of(fall_swarm swarm, uint number, out vec4 home) {
    uint part = swarm.kind == FALL_SPLASH ? number % SPLASH_DROPLETS : 0;
    uint key = hash_bits(swarm.key + number - part);
    float lived = unit_of_bits(key) + swarm.life_share;
    key = hash_bits(key + swarm.lives + uint(lived));
    home = four_draws(key);
    float age_s = fract(lived) * swarm.life_s;
    return fortune(four_draws(key + 1), four_draws(key + 2 + part), age_s, age_s - 0.5 * swarm.life_s);
}

// What has landed is there at once.
float presence_of(fall_swarm swarm, uint number, fortune life) {
    float lived = life.age_s / swarm.life_s;
    return saturate((swarm.count - float(number)) / (FALL_FADE * swarm.count)) *
           saturate(min(swarm.kind >= FALL_SPLASH ? 1.0 : lived, 1.0 - lived) / FALL_FADE);
}

// The last of the three is metres forward, or 1 if orthographic.
vec3 in_picture(vec3 point) {
    vec4 clip = view.clip_from_eye * vec4(point, 1.0);
    return vec3((0.5 * clip.xy / max(clip.w, 1e-3) + 0.5) * view.size, clip.w);
}

// As view_distance has it.
float distance_to(vec3 point) {
    if (view.orthographic == 0) {
        return length(point);
    }
    vec3 normal = cross(view.start_u, view.start_v);
    return dot(point, normal) / dot(view.ray_corner, normal);
}

// The volume's share of the particles at a point.
float shell_share(fall_swarm swarm, vec3 point) {
    float distance_m = abs(distance_to(view.orthographic != 0 ? point - swarm.middle : point));
    float inner = swarm.inner_reach_m > 0.0 ? smoothstep(FALL_SHELL, 1.0, distance_m / swarm.inner_reach_m) : 1.0;
    return inner - smoothstep(FALL_SHELL, 1.0, distance_m / swarm.reach_m);
}

bool near_view(vec3 point, float within_m) {
    vec4 clip = view.clip_from_eye * vec4(point, 1.0);
    mat4 rows = transpose(view.clip_from_eye);
    vec2 slack = vec2(length(rows[0].xyz), length(rows[1].xyz)) + length(rows[3].xyz);
    return all(lessThan(abs(clip.xy) - clip.w, within_m * slack));
}

// Moves a particle by what the wind at its place adds to the swarm's, and returns that wind.
vec3 ride_wind(fall_swarm swarm, float gain, float seconds, inout vec3 point) {
    vec3 wind_ms = wind_at(point);
    vec3 strayed = (wind_ms - swarm.wind_ms) * (gain * seconds) / (FALL_MARGIN * swarm.period_m);
    point += FALL_MARGIN * swarm.period_m * strayed * inversesqrt(1.0 + dot(strayed, strayed));
    return gain * wind_ms;
}

// Both ends of its streak are in the open.
bool is_open(vec3 point, vec3 half_m) {
    vec3 head = point + half_m, tail = point - half_m;
    return head.y >= shelter_height(head) && tail.y >= shelter_height(tail);
}

// Drips keep to edges, grains to the lowest air, and blown snow to where the mantle has it.
float local_share(fall_swarm swarm, vec3 point, float ground_m) {
    float share = swarm.kind == FALL_DRIP ? drip_at(point) : 1.0;
    if (swarm.kind == FALL_GRIT) {
        share = exp(min(ground_m - point.y, 0.0) / (GRIT_HEIGHT_M * swarm.magnified));
    }
    if (fall.blowing > 0.0 && (swarm.kind == FALL_GRIT || swarm.kind == FALL_STREAM)) {
        share *= min(snow_relief_at(mantle_place(point), BLOWING_BLUR_M).w / fall.blowing, 1.0);
    }
    return share;
}

bool find_body(fall_swarm swarm, particle it, vec3 home, float from_prime_s, out body found) {
    const float LIFT_M = 0.01;
    float wind_gain = it.windy * fall.wind_scale * swarm.magnified;
    vec3 travel_m = swarm.magnified * it.travel_m + swarm.wind_ms * (wind_gain * from_prime_s);
    vec3 point = swarm.middle + swarm.period_m * (fract(home + travel_m / swarm.period_m - swarm.phase) - 0.5);
    bool airborne = swarm.kind < FALL_STREAM, landed = swarm.kind >= FALL_SPLASH;
    // A splash settles on the picture, which also hides what has fallen into the ground.
    float ground_m = ground_height(point.xz, !airborne && swarm.kind != FALL_SPLASH);
    if (!airborne) {
        point.y = max(ground_m, landed ? roof_height(point) : ground_m);
    }
    vec3 hop_m = swarm.magnified * it.hop_m;
    float scale = swarm.widened * swarm.magnified;
    float wisp_m = swarm.kind == FALL_STREAM ? WISP_AXES.x * scale * it.diameter_m : 0.0;
    if (!near_view(point + hop_m, FALL_MARGIN * swarm.period_m.x + wisp_m)) {
        return false;
    }
    vec3 site = point;
    point += hop_m;
    vec3 velocity_ms = swarm.magnified * it.velocity_ms;
    if (wind_gain > 0.0) {
        velocity_ms += ride_wind(swarm, wind_gain, from_prime_s, point);
        point.y = airborne ? point.y : site.y + hop_m.y;
    }
    vec3 extent_m = scale * it.extent_m;
    vec3 blur_m = 0.5 * fall.shutter_s * it.shutter * velocity_ms;
    found.half_m = blur_m + (dot(blur_m, extent_m) < 0.0 ? -extent_m : extent_m);
    found.extent_m = length(extent_m);
    found.diameter_m = scale * it.diameter_m;
    found.way = velocity_ms;
    found.opacity = it.opacity * shell_share(swarm, point) * local_share(swarm, point, ground_m);
    if (found.opacity <= 0.0 ||
        !is_open(point + vec3(0.0, landed ? LIFT_M : 0.0, 0.0), landed ? vec3(0.0) : found.half_m) ||
        (airborne && fall.solid_ground != 0 && point.y + abs(found.half_m.y) < ground_m)) {
        return false;
    }
    bool settled = landed && settle(site, in_picture(site).xy, swarm.reach_m);
    found.point = landed ? site + hop_m : point;
    found.behind_m = settled ? -found.diameter_m : found.diameter_m;
    // What lies still is as sharp as the ground that it lies on.
    found.half_m -= landed ? vec3(0.0) : 0.5 * fall.shutter_s * min(it.shutter, 1.0) * fall.eye_velocity_ms;
    return true;
}

// It leaves a crest, and swells as it trails off downwind.
bool find_plume(fall_swarm swarm, particle it, vec3 home, float age_s, out body found) {
    const float FARTHEST_M = 1200.0, LIFT = 0.06, DENSER = 1.2;
    vec3 point = swarm.period_m * (fract(home - swarm.phase) - 0.5), wind_ms = vec3(1.0, 0.0, 1.0) * swarm.wind_ms;
    point.y = ground.lowest_m - view.eye_height_m + rough_height(point.xz);
    if (!near_view(point, FARTHEST_M)) {
        return false;
    }
    vec3 way = normalize(wind_ms + vec3(1e-3, 0.0, 0.0));
    float share = climb_to_crest(point, way.xz), diameter_m = it.diameter_m * mix(0.4, 1.0, age_s / swarm.life_s);
    float run_m = 0.3 * PLUME_AXES.x * diameter_m + 0.4 * fall.wind_scale * it.windy * length(wind_ms) * age_s;
    way.y = LIFT * (it.hop_m.y / it.diameter_m - 1.0);
    point += run_m * way;
    found = body(point, vec3(0.0), way, diameter_m, 0.0, DENSER * it.opacity * share * shell_share(swarm, point), 0.0);
    return found.opacity > 0.0;
}

bool shows(sprite made) {
    vec2 beyond_px = abs(made.middle_px - 0.5 * view.size) - 0.5 * view.size - abs(made.half_px);
    return made.opacity > FAINTEST && max(beyond_px.x, beyond_px.y) < sprite_reach_px(made);
}

// Spreads a body's cover over its streak, its blur and at least a pixel.
bool project(body seen, particle it, bool landed, out sprite made) {
    vec3 middle = in_picture(seen.point);
    bool perspective = view.orthographic == 0;
    if (perspective && middle.z < NEAREST_M) {
        return false;
    }
    float pixel_m = pixel_size_m(middle.z);
    float distance_m = distance_to(seen.point);
    float drawn = perspective ? min(0.5 * middle.z / (length(seen.half_m) + 1e-6), 1.0) : 1.0;
    vec3 head = seen.point + drawn * seen.half_m, tail = seen.point - drawn * seen.half_m;
    vec2 head_px = in_picture(head).xy, tail_px = in_picture(tail).xy;
    float half_px = 0.5 * distance(head_px, tail_px);
    float own_px = 0.5 * seen.diameter_m / pixel_m;
    float true_px = max(own_px, 0.5 * fall.smallest_px);
    float defocus_px = perspective ? 0.5 * APERTURE_M * saturate(1.0 - distance_m / IN_FOCUS_M) / pixel_m : 0.0;
    float radius_px = max(length(vec2(true_px, defocus_px)), 0.5);
    float blurred = 1.0 - true_px / radius_px;
    float edge_px = max(2.0 * radius_px * mix(it.softness, 0.6, blurred), 1.0);
    // What the look enlarges keeps its opacity.
    float streak_px = 4.0 * half_px / drawn;
    float own_opacity = (PI * own_px + 4.0 * min(seen.extent_m / pixel_m, half_px)) / (PI * own_px + streak_px + 1e-9);
    float covered = own_opacity * true_px * (PI * true_px + streak_px);
    float spread = PI * (radius_px * radius_px + edge_px * edge_px / 12.0) + radius_px * streak_px;
    float shrunk = min(WIDEST * view.size.y / radius_px, 1.0);
    shrunk = max(shrunk, 1.0 / max(radius_px, 1.0));

    made.middle_px = 0.5 * (head_px + tail_px);
    made.half_px = 0.5 * (head_px - tail_px) * min(LONGEST * view.size.y / (half_px + 1e-6), 1.0);
    made.radius_px = shrunk * radius_px;
    made.edge_px = shrunk * edge_px;
    made.distance_m = max(distance_to(head), distance_to(tail)) + seen.behind_m + 2.0 * sign(seen.behind_m) * pixel_m;
    made.soft_m = landed ? seen.diameter_m + pixel_m : 0.05 + 3.0 * (seen.diameter_m + pixel_m);
    made.opacity = min(fall.opacity * it.denser * covered / spread, 1.0) * seen.opacity * shrunk;
    made.opacity *=
        perspective ? smoothstep(NEAREST_M, CLEAR_OF_LENS_M, middle.z) * exp(-fall.per_m * distance_m) : 1.0;
    made.outline = it.outline * (1.0 - blurred) * saturate(radius_px - 1.0);
    made.streaky = it.streaky * half_px / (half_px + 2.0 * radius_px);
    return shows(made);
}

// Seen end-on it is denser, but never more than a veil. It fades before the eye is so near that perspective bends it.
bool project_wisp(body seen, particle it, vec3 axes, out sprite made) {
    const float DEPTH = 0.22, THICKEST = 0.3; // optical, from above and from any side
    vec3 way = normalize(vec3(seen.way.x + 1e-3, 0.0, seen.way.z)), beside = vec3(-way.z, 0.0, way.x);
    mat3 axes_m = seen.diameter_m * mat3(axes.x * way, axes.y * beside, vec3(0.0, axes.z, 0.0));
    vec4 clip = view.clip_from_eye * vec4(seen.point, 1.0);
    bool perspective = view.orthographic == 0;
    float clear = perspective ? smoothstep(1.0, 2.0, clip.w / (axes.x * seen.diameter_m)) : 1.0;
    if (clear <= 0.0) {
        return false;
    }
    float area_px = outline_wisp(clip, axes_m, made);
    float depth_px = seen.diameter_m / pixel_size_m(clip.w);
    float depth = DEPTH * PI * axes.x * axes.y * depth_px * depth_px / area_px;
    float distance_m = distance_to(seen.point);
    float deep_m = length(view_direction(made.middle_px / view.size) * axes_m);
    made.distance_m = distance_m - deep_m;
    made.soft_m = 2.0 * deep_m;
    made.opacity = min(fall.opacity * it.denser * depth * THICKEST / (depth + THICKEST), 1.0) * seen.opacity * clear;
    made.opacity *= perspective ? exp(-fall.per_m * distance_m) : 1.0;
    return shows(made);
}

float sun_past_drifts(vec3 point) {
    if (weathering.land.deepest_m == 0.0 || weathering.land.cell_m >= WLK_FINE_CELL_M) {
        return 1.0;
    }
    float tangent = world.light_direction.y / max(length(world.light_direction.xz), 1e-3);
    return past_drifts(mantle_place(point), max(point.y - ground_height(point.xz, false), 0.0), tangent);
}

bool make_sprite(out sprite made) {
    uint first = (gl_WorkGroupID.x - 1u) * FALL_GROUP;
    fall_swarm swarm = own_swarm(first);
    uint number = first + gl_LocalInvocationIndex - swarm.first;
    vec4 home;
    fortune life = fortune_of(swarm, number, home);
    particle it = particle_of(swarm, life);
    it.opacity *= presence_of(swarm, number, life);
    body seen;
    bool wisp = swarm.kind == FALL_STREAM, plume = swarm.size_mm == PLUME_MM;
    bool found = plume ? find_plume(swarm, it, home.xyz, life.age_s, seen)
                       : find_body(swarm, it, home.xyz, life.from_prime_s, seen);
    if (!found || !(wisp ? project_wisp(seen, it, plume ? PLUME_AXES : WISP_AXES, made)
                         : project(seen, it, swarm.kind >= FALL_SPLASH, made))) {
        return false;
    }
    vec3 direction = view_direction(made.middle_px / view.size);
    daylight day = daylight(at_eye[fall.turn].beam, at_eye[fall.turn].sky);
    if (wisp || view.orthographic != 0 || swarm.reach_m > EVENLY_LIT_M) {
        day = daylight_at(seen.point);
    }
    vec3 light = it.color * particle_light(day, seen.point, direction, it.forward, sun_past_drifts(seen.point));
    light = wisp ? wisp_light(light, seen.point, direction, it.forward) : light;
    made.light = min(light * fall.tint * world.exposure, LARGEST_HALF);
    made.phase = fract(home.w + 0.3 * life.age_s);
    return true;
}

void main() {
    if (gl_WorkGroupID.x == 0u) {
        if (gl_LocalInvocationIndex == 0u) {
            at_eye[1u - fall.turn] = daylight_at(vec3(0.0));
        }
        return;
    }
    sprite made;
    footprint mark = footprint(vec4(0.0), 0.0, gl_GlobalInvocationID.x);
    bool shown = make_sprite(made);
    if (shown) {
        sprites[mark.index] = pack_sprite(made);
        mark.line_px = vec4(made.middle_px, made.half_px);
        mark.reach_px = sprite_reach_px(made);
    }
    list_sprite(shown, mark);
}
