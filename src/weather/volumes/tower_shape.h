// The envelope of a convective cell, for C and GLSL: turrets on turrets, and an anvil.
//
// Points are east, up and south from the middle of its floor. The file that includes this one defines TOWER and SHAPE.
#ifndef WLK_WEATHER_VOLUMES_TOWER_SHAPE_H
#define WLK_WEATHER_VOLUMES_TOWER_SHAPE_H

#include "base/dialect.h"
#include "weather/clouds/elementary.h"
#include "weather/volumes/tower_types.h"

#define BUDS 16       // on each turret
#define BUDLETS 7     // on each bud
#define BUD_SINK 0.9f // where its middle lies, as a share of its parent's radius
#define SMALLEST_BUD 0.2f
#define LARGEST_BUD 0.46f
#define BUD_REACH (BUD_SINK + LARGEST_BUD - 1.0f)
#define TURRET_REACH (BUD_REACH * (1.0f + LARGEST_BUD)) // how far all that grows on a turret stands out of it

FN float outside_sphere_m(vec4 sphere, vec3 point) {
    const float x = point.x - sphere.x;
    const float y = point.y - sphere.y;
    const float z = point.z - sphere.z;
    return ROOT(x * x + y * y + z * z) - sphere.w;
}

FN float byte_of(uint bits, int index) {
    return TO_FLOAT(TO_INT((bits >> (8 * index)) & 255U)) * (1.0f / 255.0f);
}

// Buds favour their parent's upper side, and most are small.
FN vec4 bud_on(vec4 parent, uint bits) {
    const float x = byte_of(bits, 0) - 0.5f;
    const float y = byte_of(bits, 1) * 0.8f - 0.3f;
    const float z = byte_of(bits, 2) - 0.5f;
    const float size = byte_of(bits, 3);
    const float out_m = BUD_SINK * parent.w / ROOT(x * x + y * y + z * z);
    const vec4 bud = {parent.x + out_m * x, parent.y + out_m * y, parent.z + out_m * z,
                      parent.w * blend(SMALLEST_BUD, LARGEST_BUD, size * size)};
    return bud;
}

FN float nearest_bud_m(vec4 turret, uint key, vec3 point, float nearest_m) {
    for (int i = 0; i < BUDS; i++) {
        const uint bits = hash_bits(key + TO_UINT(i));
        const vec4 bud = bud_on(turret, bits);
        const float bud_m = outside_sphere_m(bud, point);
        if (bud_m - BUD_REACH * bud.w < nearest_m) {
            nearest_m = least(nearest_m, bud_m);
            for (int j = 0; j < BUDLETS; j++) {
                nearest_m = least(nearest_m, outside_sphere_m(bud_on(bud, hash_bits(bits + TO_UINT(j))), point));
            }
        }
    }
    return nearest_m;
}

// Far from the surface the buds are left out, and the distance errs on the near side.
FN float outside_turrets_m(TOWER tower, vec3 point) {
    float nearest_m = 1e9f;
    float safe_m = 1e9f;
    for (int i = 0; i < TURRETS; i++) {
        const float turret_m = outside_sphere_m(SHAPE.turrets[i], point);
        nearest_m = least(nearest_m, turret_m);
        safe_m = least(safe_m, turret_m - TURRET_REACH * SHAPE.turrets[i].w);
    }
    const float far = saturated(safe_m * (2.0f / SHAPE.skin_m) - 1.0f);
    if (far >= 1.0f || nearest_m < -SHAPE.skin_m) {
        return far >= 1.0f ? safe_m : nearest_m;
    }
    for (int i = 0; i < TURRETS; i++) {
        const vec4 turret = SHAPE.turrets[i];
        if (outside_sphere_m(turret, point) - TURRET_REACH * turret.w < nearest_m) {
            nearest_m = nearest_bud_m(turret, SHAPE.key + TO_UINT(i * BUDS), point, nearest_m);
        }
    }
    return blend(nearest_m, safe_m, far);
}

// A rounded wave from -1 to 1, with a period of 1.
FN float ripple(float turns) {
    const float ramp = magnitude(2.0f * (turns - rounded_down(turns)) - 1.0f);
    return ramp * ramp * (6.0f - 4.0f * ramp) - 1.0f;
}

// The anvil is a lens that flares from the tower's head, and waves ring its top. Its rim is an ellipse that has the
// head at a focus, so it overhangs a little upwind and trails far downwind.
FN body_envelope anvil_at(TOWER tower, vec3 point) {
    const float x = point.x - SHAPE.head_m.x;
    const float z = point.z - SHAPE.head_m.z;
    const float apart_m = ROOT(x * x + z * z) + 1.0f;
    const float east = x / apart_m;
    const float south = z / apart_m;
    const float phase = byte_of(SHAPE.key, 0);
    const float lobes = 0.5f * ripple(0.7f * east + 0.4f * south + phase) +
                        0.32f * ripple(1.6f * south - 0.9f * east - phase) +
                        0.18f * ripple(3.1f * east + 2.3f * south + 0.6f * apart_m / SHAPE.anvil_width_m);
    const float rim_m =
        SHAPE.anvil_width_m * (1.0f + ANVIL_LOBES * lobes) / (1.0f - east * SHAPE.blown.x - south * SHAPE.blown.y);
    const float out_share = apart_m / rim_m;
    const float within = most(1.0f - out_share, 0.0f);
    const float neck = SHAPE.neck_m * SHAPE.neck_m / (SHAPE.neck_m * SHAPE.neck_m + apart_m * apart_m);
    const float fresh = SHAPE.density * saturated(2.2f * neck - 0.3f); // near the updraught, it still has billows
    const float waves = within * (1.0f - neck) * (0.5f + 0.5f * ripple(1.3f * apart_m / SHAPE.neck_m + 0.6f * lobes));
    const float top_m = SHAPE.head_m.y - SHAPE.anvil_depth_m * (0.2f * least(out_share * out_share, 1.0f) +
                                                                0.27f * (1.0f - neck) + 0.13f * waves);
    const float thick_m = SHAPE.anvil_depth_m * within * (0.3f * (2.0f - within) + 0.9f * neck) +
                          0.3f * SHAPE.anvil_depth_m * fresh * ROOT(within);
    const float beneath = saturated((top_m - point.y) / (0.25f * SHAPE.anvil_depth_m)); // where pouches hang
    body_envelope anvil;
    anvil.distance_m = most(most(point.y - top_m, 0.75f * (top_m - thick_m - point.y)), 0.25f * (apart_m - rim_m)) +
                       SHAPE.anvil_lack_m;
    anvil.ice = 1.0f - 0.5f * fresh - 0.2f * SHAPE.density * saturated(2.5f * within - 0.5f) * beneath;
    anvil.density = SHAPE.anvil_density * blend(0.06f + 0.94f * within * within, 1.0f, 0.7f * fresh);
    return anvil;
}

// The floor is left to the caller.
FN body_envelope tower_envelope(TOWER tower, vec3 point) {
    const body_envelope anvil = anvil_at(tower, point);
    const float turrets_m = outside_turrets_m(tower, point);
    const float joined = saturated(0.5f + 0.5f * (turrets_m - anvil.distance_m) / SHAPE.fillet_m);
    const float frozen = SHAPE.glaciated * eased((point.y - SHAPE.freezing_m) / (0.3f * SHAPE.head_m.y));
    body_envelope found;
    found.distance_m = blend(turrets_m, anvil.distance_m, joined) - SHAPE.fillet_m * joined * (1.0f - joined);
    found.ice = blend(frozen, anvil.ice, eased(joined));
    found.density = blend(SHAPE.density * (1.0f - 0.6f * frozen), anvil.density, eased(1.1f * joined));
    return found;
}

#endif
