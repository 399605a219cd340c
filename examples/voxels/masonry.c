#include "masonry.h"

#define COURSE_M 0.24f
#define STONE_M 0.44f
#define HALF_WALL_M 0.33f
#define JOINT_M 0.013f
#define ARCH_M 0.5f // the depth of its stones

// The height to which a wall still stands, at a place along it.
typedef float skyline(const body *self, float x);

// The start of one in a row of things of uneven sizes, whose mean is 1.
static float border(int index, int row, int key) {
    return (float)index + 0.6f * (dice(index, row, key) - 0.5f);
}

// Each is a little askew, and worn to its own degree.
static float stone_distance(xyz from_middle, xyz half, float luck) {
    const float worn = lesser(0.015f + 0.04f * luck * luck, 0.8f * half.y);
    const float tilt = 0.12f * (dice((int)(luck * 9999), 0, 1) - 0.5f);
    const float lean = 0.3f * (dice((int)(luck * 9999), 0, 2) - 0.5f);
    const xyz at = {from_middle.x + 3 * tilt * from_middle.y, from_middle.y - tilt * from_middle.x,
                    from_middle.z + lean * from_middle.y + tilt * from_middle.x};
    return box_distance(fabsf(at.x) - half.x + JOINT_M + worn, fabsf(at.y) - half.y + JOINT_M + worn,
                        fabsf(at.z) - half.z + worn) -
           worn;
}

static float roughness(xyz at) {
    return 0.009f * noise((at.x + at.z) / 0.17f, at.y / 0.1f, 20) +
           0.003f * noise((at.x - at.z) / 0.06f, (at.y + at.z) / 0.06f, 21);
}

// The nearest of four stones, or the mortar between them. z is from the wall's middle.
static float courses_distance(const body *self, skyline *stands_to, xyz at, float *tint) {
    if (fabsf(at.z) > HALF_WALL_M + 0.2f) {
        return fabsf(at.z) - HALF_WALL_M - 0.06f;
    }
    at.y += 0.05f * noise(at.x / 1.1f, at.y / 0.9f, self->key);
    const float mortar_top = lesser(stands_to(self, at.x - 0.3f), stands_to(self, at.x + 0.3f)) - 0.2f;
    float nearest = lesser(greater(fabsf(at.z) - HALF_WALL_M + 0.07f, 0.5f * (at.y - mortar_top)), 0.2f);
    *tint = -1;
    const int upper = whole_part(at.y / COURSE_M + 0.5f);
    for (int row = upper - 1; row <= upper; row++) {
        const float low = COURSE_M * border(row, 0, self->key + 50);
        const float high = COURSE_M * border(row + 1, 0, self->key + 50);
        const float shift = dice(row, 1, self->key);
        const int later = whole_part(at.x / STONE_M - shift + 0.5f);
        for (int index = later - 1; index <= later; index++) {
            const float start = STONE_M * (shift + border(index, row, self->key));
            const float end = STONE_M * (shift + border(index + 1, row, self->key));
            const float luck = dice(index, row, self->key + 100);
            const xyz middle = {0.5f * (start + end), 0.5f * (low + high), 0.07f * (dice(index, row, 7) - 0.5f)};
            const xyz half = {0.5f * (end - start), 0.5f * (high - low), HALF_WALL_M};
            const float distance =
                middle.y < stands_to(self, middle.x) ? stone_distance(along(at, middle, -1), half, luck) : 1;
            *tint = distance < nearest ? dice(index, row, 9) : *tint;
            nearest = lesser(nearest, distance);
        }
    }
    return nearest + roughness(at);
}

static float broken_skyline(const body *self, float x) {
    const float from_end = lesser(1.9f * (x - 0.2f), 1.1f * (self->size.x - 0.3f - x));
    return lesser(from_end, self->tall_m * (0.9f + 0.22f * noise(x / 1.2f, 0, self->key)));
}

float wall_distance(const body *self, xyz at, float *tint) {
    return courses_distance(self, broken_skyline, (xyz){at.x, at.y, at.z - WALL_MIDDLE_M}, tint);
}

float ruin_distance(const body *self, xyz at, float *tint) {
    const float course = 0.07f * dice(whole_part(at.y / COURSE_M), at.x > 2.6f, 3);
    const float window = box_distance(fabsf(at.x - 2.6f) - 0.27f - course, fabsf(at.y - 1.85f) - 0.42f, -1);
    const xyz from_lintel = {at.x - 2.62f, at.y - 2.4f, at.z - WALL_MIDDLE_M};
    const float lintel = stone_distance(from_lintel, (xyz){0.68f, 0.15f, HALF_WALL_M + 0.05f}, 0.5f) + roughness(at);
    const float wall = greater(wall_distance(self, at, tint), roughness(at) - window);
    *tint = lintel < wall ? 0.8f : *tint;
    return lesser(wall, lintel);
}

static float portal_skyline(const body *self, float x) {
    const float aside = fabsf(x - 0.5f * self->size.x);
    return lesser(self->tall_m + 0.2f * noise(x / 0.9f, 0, 3) - 0.3f * greater(aside - 2.8f, 0), 9 * (6.7f - aside));
}

// Rings of wedges, from the face inward. The arch's own y runs round it from its crown.
static float arch_distance(xyz at, float *tint) {
    const float round_m =
        at.y > SPRING_M ? BORE_M * atan2f(at.x, at.y - SPRING_M) : copysignf(1.5708f * BORE_M + SPRING_M - at.y, at.x);
    const int wedge = whole_part(round_m / 0.33f + 0.5f);
    const float length = 0.55f + 0.25f * dice(wedge, 0, 11);
    const int ring = (int)greater((0.1f - at.z) / length, 0);
    const float luck = dice(wedge, ring, 12);
    const float deep = ARCH_M * (0.85f + 0.25f * luck + (wedge & 1 ? 0.2f : 0));
    const float out = bore_distance(at.x, at.y);
    const xyz from_middle = {out - 0.5f * deep - 0.03f * luck, round_m - 0.33f * (float)wedge,
                             at.z - 0.1f + length * ((float)ring + 0.5f)};
    const float stone = stone_distance(from_middle, (xyz){0.5f * deep, 0.165f, 0.5f * length - JOINT_M}, 0.6f * luck);
    const float mortar = greater(fabsf(out - 0.25f) - 0.19f, at.z - 0.02f);
    *tint = stone < mortar ? 0.4f + 0.6f * dice(wedge, ring, 13) : -1;
    return lesser(stone, mortar) + 0.7f * roughness(at);
}

float portal_distance(const body *self, xyz at, float *tint) {
    const xyz place = along(at, self->corner, 1);
    const float out = bore_distance(place.x, place.y);
    const float face =
        greater(courses_distance(
                    self, portal_skyline,
                    (xyz){at.x, at.y, greater(place.z + HALF_WALL_M, lesser(place.z + 0.95f - HALF_WALL_M, 0))}, tint),
                0.3f - out);
    float arch_tint = 0;
    const float arch = fabsf(out - 0.35f) > 0.55f ? fabsf(out - 0.35f) - 0.35f : arch_distance(place, &arch_tint);
    *tint = arch < face ? arch_tint : *tint;
    return lesser(face, arch);
}
