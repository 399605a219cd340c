// What the water mirrors.
//
// Clouds and haze come from the last frame's finished picture, and from the sky probe beyond its edges.
#ifndef WLK_RENDER_WATER_MIRROR_GLSL
#define WLK_RENDER_WATER_MIRROR_GLSL

#include "render/water/fan.glsl"
#include "render/water/outlook.glsl"
#include "render/water/probe.glsl"

uniform sampler2D water_last;

const float AGREED = 1.4; // two ranges within this ratio are of the same thing
const float DOUBT = 1.15; // in a climb of the outlook

// Interleaved gradient noise (Jimenez 2014), moved on in each frame. It shifts the steps and the rays.
vec2 dice_of(ivec2 pixel) {
    vec2 noise = 52.982918 * fract(vec2(pixel) * mat2(0.06711056, 0.00583715, 0.00583715, 0.06711056));
    return fract(noise + float(view.age & 255U) * vec2(0.7548777, 0.618034));
}

// A crest may have stood between two steps. It is sought by halves, a little behind the highest land that they met.
void find_skyline(inout ray_fan fan) {
    const float BEHIND = 1.1;
    vec2 bounds = fan.climb + vec2(-fan.reach, fan.reach);
    for (int i = 0; i < 3 && fan.skyline.x > 0.3 * bounds.x && fan.skyline.x < bounds.y; i++) {
        float before = fan.skyline.x, tried = mix(max(before, bounds.x), bounds.y, 0.55);
        look_at(fan, uv_of(clip_at(fan, tried, BEHIND * fan.skyline.y)));
        bounds.y = fan.skyline.x > before ? bounds.y : tried;
    }
}

// Brings the middle ray's end nearer to the truth. If nothing is there, it has passed under a bridge or a bough.
void confirm(inout ray_fan fan) {
    const float PASSED = 1.3;
    float range_m = fan.range_m, found_m = look_at(fan, uv_of(clip_at(fan, fan.climb, range_m)));
    if (found_m > PASSED * range_m + 1.0 && fan.skyline.x > fan.climb + fan.reach) {
        fan.range_m = FAR_M;
        fan.skyline.x = -1.0;
        fan.nearest_m = PASSED * range_m;
        look_at(fan, uv_of(clip_at(fan, fan.climb + fan.reach, 3.0 * range_m)));
    }
}

// Where a ripple has turned the rays aside, they see what level water does at another place.
vec2 place_aside(ray_fan fan, vec2 uv, float range_m) {
    float out_m = length(fan.point.xz);
    vec3 aside = fan.clip_point + out_m * fan.clip_heading - fan.point.x * view.clip_from_eye[0].xyw -
                 fan.point.z * view.clip_from_eye[2].xyw;
    return mix(uv, uv_of(aside), range_m / (range_m + out_m));
}

// Finds how far off the land is, from a guess. False if the rays have passed under what makes the skyline.
bool meets_skyline(inout ray_fan fan, float range_m) {
    float limit_m = AGREED * fan.skyline.y, found_m = range_m;
    for (int i = 0; i < 2 && fan.skyline.x > fan.climb; i++) {
        found_m = look_at(fan, uv_of(clip_at(fan, fan.climb, range_m)));
        bool is_settled = found_m > limit_m || found_m < AGREED * range_m;
        range_m = found_m > fan.nearest_m && found_m <= limit_m ? found_m : range_m;
        fan.range_m = range_m;
        if (is_settled) {
            break;
        }
    }
    return found_m <= limit_m || fan.skyline.x < fan.climb + fan.reach;
}

// A pixel marches only if the blocks round it disagree on the skyline, as they do at an edge or beside a bank, or if
// it mirrors something near.
void find_land(inout ray_fan fan, ivec2 pixel) {
    const float NEAR_M = 40.0, ROUGH = 0.08; // calm water shows the shape of what is so near
    vec2 uv = pixel_uv(pixel);
    vec2 own = outlook_uv(uv * view.size);
    vec4 ranges_m = textureGather(water_outlook, own, 2);
    float steepest = greatest_of(textureGather(water_outlook, own, 1)), farthest_m = greatest_of(ranges_m);
    vec4 aside = textureLod(water_outlook, outlook_uv(place_aside(fan, uv, farthest_m) * view.size), 0.0);
    fan.skyline = vec2(aside.y > 0.0 ? aside.y : -1.0, aside.z);
    if (DOUBT * max(steepest, aside.y) <= max(fan.climb - fan.reach, 0.0)) {
        return;
    }
    float nearest_m = min(least_of(textureGather(water_outlook, own, 3)), aside.z > 0.0 ? aside.z : FAR_M);
    if ((nearest_m > NEAR_M || fan.reach > ROUGH) &&
        max(farthest_m, aside.z) < AGREED * min(least_of(ranges_m), aside.z) && meets_skyline(fan, nearest_m)) {
        return;
    }
    fan.skyline = vec2(-1.0, 1.0);
    fan.range_m = FAR_M;
    look_at(fan, uv_of(clip_at(fan, fan.climb, nearest_m)));
    march(fan, uv, run_of(fan), water_view.mirror_steps, dice_of(pixel).x);
    find_skyline(fan);
    for (int i = 0; i < 2 && fan.range_m < FAR_M; i++) {
        confirm(fan);
    }
}

// 1 within the picture, and 0 some way beyond its edges. What is drawn at its sides is taken to go on.
float in_picture(vec2 uv) {
    vec2 off = abs(uv - 0.5);
    return saturate(3.0 - 4.0 * off.x) * (1.0 - smoothstep(0.4, 0.53, off.y));
}

// The rays between two climbs, where they reach a range: a line in the last picture.
struct streak {
    vec3 middle; // from the eye
    vec2 uv, shift;
    vec2 stride; // a third of it
    float level;
};

streak streak_of(ray_fan fan, vec2 climbs, float range_m, ivec2 pixel) {
    vec3 middle = fan.point + range_m * vec3(fan.heading.x, 0.5 * (climbs.x + climbs.y), fan.heading.z);
    vec3 last = (view.last_from_eye * vec4(middle, 1.0)).xyw, up = view.last_from_eye[1].xyw;
    float per_w = 1.0 / max(last.z, 1e-6);
    vec2 uv = last.z > 0.0 ? last.xy * per_w : vec2(-9.0);
    vec2 stride = (up.xy - uv * up.z) * ((climbs.y - climbs.x) * (1.0 / 3.0) * range_m * per_w),
         px = stride * view.size;
    float level = 0.5 * log2(0.16 * dot(px, px) + 1e-6), unblurred = saturate(level - (PICTURE_LEVELS - 1.5));
    vec2 shift = stride * (unblurred * (dice_of(pixel).y - 0.5));
    return streak(middle, uv + shift, shift, stride, level);
}

// Of a picture that the view fills only a corner of.
vec4 mean_along(sampler2D picture, vec2 size, vec2 uv, vec2 stride, float level) {
    level = clamp(level, 0.0, float(PICTURE_LEVELS - 1));
    vec2 filled = size * water_view.picture_per_px, most = filled - exp2(level + 1.0) * water_view.picture_per_px;
    uv *= filled;
    stride *= filled;
    return (textureLod(picture, min(uv - stride, most), level) + textureLod(picture, min(uv, most), level) +
            textureLod(picture, min(uv + stride, most), level)) *
           (1.0 / 3.0);
}

vec3 last_along(streak line) {
    return view.history_gain * mean_along(water_last, view.last_size, line.uv, line.stride, line.level).rgb;
}

// The last picture has the haze from the eye to the land. Only that beyond the water belongs in the mirror, since the
// sky's stage will add the rest. Alpha is the share that the pictures know, and the colour has been weighted by it.
vec4 land_along(ray_fan fan, vec2 climbs, ivec2 pixel) {
    float range_m = fan.range_m < FAR_M ? fan.range_m : fan.skyline.y;
    streak line = streak_of(fan, climbs, range_m, pixel);
    vec2 uv = uv_of((view.clip_from_eye * vec4(line.middle, 1.0)).xyw) + line.shift;
    bool has_last = water_view.has_last != 0;
    float clear = has_last ? 1.0 - range_m / (range_m + length(fan.point)) : exp(-3.0 * range_m / world.visibility_m);
    vec4 now = mean_along(water_scene, view.size, uv, line.stride, max(line.level, 1.0));
    return in_picture(vec2(uv.x, 0.5)) * mix(has_last ? vec4(last_along(line), 1.0) : vec4(0.0),
                                             vec4(now.rgb / max(now.a, 1e-3), 1.0), clear * saturate(4.0 * now.a));
}

// Likewise.
vec4 clouds_along(ray_fan fan, vec2 climbs, ivec2 pixel) {
    vec3 middle = vec3(fan.heading.x, 0.5 * (climbs.x + climbs.y), fan.heading.z);
    float seen = water_view.has_last != 0 ? in_picture(last_uv(fan.point + FAR_M * middle)) : 0.0;
    return seen > 0.0 ? seen * vec4(last_along(streak_of(fan, climbs, FAR_M, pixel)), 1.0) : vec4(0.0);
}

// `spread` is the deviation of the rays' elevation. `skyline` becomes the steepest climb of the land that they met, but
// may stay as it is if that is less than `watched`.
vec3 mirrored(vec3 point, ivec2 pixel, vec3 direction, float spread, float watched, inout float skyline) {
    const float STEEPEST = 0.75;
    vec4 known = vec4(0.0);
    if (direction.y < STEEPEST) {
        ray_fan fan = fan_of(point, direction, spread);
        if (DOUBT * open_above(pixel) > min(fan.climb - fan.reach, watched)) {
            find_land(fan, pixel);
        }
        skyline = fan.skyline.x;
        vec2 climbs = vec2(max(fan.climb - fan.reach, 0.0), fan.climb + fan.reach);
        float land = 0.0, split = clamp(skyline, climbs.x, climbs.y);
        if (skyline > climbs.x) {
            land = smoothstep(climbs.x, climbs.y, skyline);
            known = land * land_along(fan, vec2(mix(climbs.x, split, 0.1), split), pixel);
        }
        if (land < 1.0) {
            known += (1.0 - land) * clouds_along(fan, vec2(split, mix(climbs.y, split, 0.1)), pixel);
        }
        known *= 1.0 - smoothstep(STEEPEST - 0.15, STEEPEST, direction.y);
    }
    return known.rgb +
           (known.a < 0.999 ? (1.0 - known.a) * sky_along(direction, min(sqrt(0.7 * spread), 1.0)) : vec3(0.0));
}

#endif
