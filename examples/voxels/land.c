#include "land.h"

#include "masonry.h"

#define RADIANS_PER_DEGREE 0.017453293f

static float mountains(float x, float z) {
    float height = 0;
    float wavelength = 2600;
    float weight = 1;
    for (int octave = 0; octave < 6; octave++) {
        const float ridge = 1 - fabsf(noise(x / wavelength, z / wavelength, 40 + octave));
        const float turned = 0.8f * x + 0.6f * z;
        height += 0.17f * wavelength * weight * ridge * ridge;
        weight = 0.3f + 0.7f * ridge;
        z = 0.8f * z - 0.6f * x;
        x = turned;
        wavelength *= 0.47f;
    }
    return height;
}

float land_height(float x, float z) {
    const float u = 0.8f * x + 0.6f * z;
    const float v = 0.8f * z - 0.6f * x;
    const float rise = ease(7, -24, z + 0.12f * x + 2 * noise(u / 11, v / 11, 1)) * ease(34, -4, x);
    const float hill = 3.6f * ease(5, -3, z + 0.012f * x * x) * ease(24, 2, x) + 7.5f * rise;
    const float hummocks =
        0.45f * noise(u / 5, v / 5, 2) + 0.15f * noise(x / 1.9f, z / 1.9f, 3) + 0.05f * noise(u / 0.7f, v / 0.7f, 4);
    const float away = length_of((xyz){x, 0, z});
    const float far = away > 40 ? ease(300, 3500, away) * mountains(x, z) - 70 * ease(40, 500, away) : 0;
    return 0.2f + hill + hummocks * (0.5f + 0.1f * hill) + far;
}

// The hill, with a cutting in which a rutted track leads to the tunnel.
static float smooth_hill(xyz at) {
    const float land = 0.85f * (at.y - land_height(at.x, at.z));
    const float aside = fabsf(at.x - 0.008f * at.z * greater(at.z, 0));
    const float flank = greater(aside - 2.3f - 0.1f * greater(at.z, 0), 0);
    const float lumps = (0.04f + 0.14f * ease(0, 1, flank)) * noise(at.x / 1.1f, at.z / 1.4f, 5);
    const float rut = 0.1f * ease(0.35f, 0.05f, fabsf(aside - 0.8f));
    const float cutting = lesser(0.75f * (at.y - 0.75f * flank + lumps + rut), at.z + 0.8f);
    return -blended(-land, -cutting, 0.3f);
}

// How far ledges of bedded rock stand out of the slope. They keep away from the tunnel.
static float crags_m(xyz at) {
    const float crag = ease(0.15f, 0.55f, noise(at.x / 4.3f, at.z / 3.1f, 6)) * ease(1.5f, 4, at.y) *
                       ease(6.5f, 9, length_of((xyz){at.x, 0, 1.3f * at.z}));
    if (crag == 0) {
        return 0;
    }
    const float beds = 1.3f * at.y + 0.25f * at.x + 0.5f * noise(at.x / 1.5f, at.z / 1.5f, 7);
    const float within = beds - (float)whole_part(beds);
    return crag * (0.3f + 0.8f * within * ease(1, 0.8f, within) + 0.15f * noise(at.x / 0.6f, (at.z + at.y) / 0.6f, 8));
}

static float hill_distance(const body *self, xyz at, float *tint) {
    at = along(at, self->corner, 1);
    *tint = 0.4f;
    const float ground = smooth_hill(at);
    return greater(ground < 3 ? ground - crags_m(at) : ground - 1.25f,
                   -greater(bore_distance(at.x, at.y) - 0.25f, -at.y));
}

const body SCENE_BODIES[BODIES] = {
    {hill_distance, {-HILL_REACH_M, -2.4f, -HILL_REACH_M}, {2 * HILL_REACH_M, 19.2f, 2 * HILL_REACH_M}, 0, 0.2f, 0, 0},
    {portal_distance, {-7.04f, -0.3f, -4.6f}, {14.08f, 6.4f, 5.1f}, 0, 0.04f, 1, 5},
    {ruin_distance, {-7.6f, -0.3f, 8.2f}, {6.4f, 4.8f, 1.1f}, -12, 0.04f, 2, 4.1f},
    {wall_distance, {-9.6f, -0.3f, 5.9f}, {5.12f, 3.6f, 1.1f}, 52, 0.04f, 3, 2.6f},
    {wall_distance, {3.3f, -0.1f, 8.9f}, {5.76f, 2.6f, 1.1f}, -12, 0.04f, 4, 1.7f},
    {wall_distance, {-1.6f, -0.3f, 11.3f}, {3.2f, 2, 1.1f}, 14, 0.04f, 5, 1.1f},
};

xyz body_turned(const body *self, xyz way) {
    const float sine = sinf(RADIANS_PER_DEGREE * self->heading_deg);
    const float cosine = cosf(RADIANS_PER_DEGREE * self->heading_deg);
    return (xyz){cosine * way.x - sine * way.z, way.y, sine * way.x + cosine * way.z};
}

// Hollows see less of it. Walls hide it as upright slabs would, and the tunnel as a tube.
float land_openness(xyz at, xyz normal) {
    const float hollow = 1.1f - smooth_hill(along(at, normal, 1.2f)) + smooth_hill(at);
    float open = at.z < 0 && bore_distance(at.x, at.y) < 0.6f ? 1 : 1 - 0.45f * ease(0, 1.2f, hollow);
    for (const body *wall = SCENE_BODIES + 1; wall < SCENE_BODIES + BODIES; wall++) {
        const xyz from = along(along(at, normal, 0.15f), wall->corner, -1);
        const xyz own = body_turned(wall, (xyz){from.x, from.y, -from.z}); // mirrored, and so turned back
        const float across = -own.z - (wall->size.z - WALL_MIDDLE_M);
        const float beside = greater(fabsf(own.x - 0.5f * wall->size.x) - 0.4f * wall->size.x, 0);
        const float above = greater(0.7f * wall->tall_m - own.y, 0);
        const float facing = body_turned(wall, (xyz){normal.x, normal.y, -normal.z}).z * (across > 0 ? 1.0f : -1.0f);
        open *=
            1 - 0.35f * lesser(1 + facing, 1) * above / (length_of((xyz){beside * 2, above, across * 1.5f}) + 1e-3f);
    }
    const float depth = greater(0.6f - at.z, 0) * ease(0.6f, 0.35f, bore_distance(at.x, at.y));
    const float far_depth = greater(at.z + HILL_REACH_M, 0);
    return open / (1 + 0.5f * lesser(depth, far_depth) + 0.12f * lesser(depth * depth, far_depth * far_depth));
}
