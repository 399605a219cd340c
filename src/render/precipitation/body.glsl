// Where a particle is in the world.
//
// A life starts at a new home, in a pattern that repeats through the world. The swarm's wind carries all alike, so the
// density stays even, and what the local wind adds is bounded.
#ifndef WLK_RENDER_PRECIPITATION_BODY_GLSL
#define WLK_RENDER_PRECIPITATION_BODY_GLSL

#include "render/precipitation/kinds.glsl"
#include "render/precipitation/landing.glsl"
#include "render/precipitation/plume.glsl"
#include "render/wind/wind.glsl"

const float BLOWING_BLUR_M = 2.0;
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

#endif
