#include "picture/panorama.h"

#include "picture/angle.h"
#include "picture/pixels.h"
#include <math.h>

// Pixels beyond each edge of the cube: one for the interpolation, and one because a picture's own edge is filtered
// from one side only.
#define MARGIN_PX 2u

// Samples along each side of a panorama's pixel. At the cube's corners a face's pixel is a third as long as at its
// middle, and a lone bright one keeps its energy only if two samples cross it.
#define FINE_SAMPLES 6u
// On a face where the sun's disc is as wide as a pixel, fewer samples do.
#define COARSE_SAMPLES 3u
#define LIT_SIDE_PX 320u
#define DISC_REACH_PX 2.5 // of one that is spread

typedef struct direction {
    double x, y, z;
} direction;

typedef struct cube_face {
    double heading_deg, pitch_deg;
    direction forward, right, down;
} cube_face;

enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    UP,
    DOWN
};

static const cube_face cube[PANORAMA_FACES] = {
    [NORTH] = {0, 0, {0, 0, -1}, {1, 0, 0}, {0, -1, 0}},   [EAST] = {90, 0, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    [SOUTH] = {180, 0, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}, [WEST] = {270, 0, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    [UP] = {0, 90, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},      [DOWN] = {0, -90, {0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
};

// A point on a face, in pixels from the centre of its first one.
typedef struct face_point {
    const float *face;
    uint32_t side;
    double column, row;
} face_point;

// The distance from the eye to a face, in its pixels.
static double focal_length_px(uint32_t side) {
    return 0.5 * (side - 2 * MARGIN_PX);
}

uint32_t panorama_face_side(uint32_t width, uint32_t height) {
    double pixels_per_radian = fmax(0.5 * width, height) / PI;
    return 2 * ((uint32_t)ceil(pixels_per_radian) + MARGIN_PX);
}

panorama_face panorama_face_at(uint32_t index, uint32_t side) {
    double fov_deg = 2 * atan(0.5 * side / focal_length_px(side)) / DEGREE;
    return (panorama_face){cube[index].heading_deg, cube[index].pitch_deg, fov_deg};
}

static double dot(direction a, direction b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

uint32_t panorama_lit_side(uint32_t index, uint32_t side, const float toward_light[3]) {
    const cube_face *face = &cube[index];
    const direction light = {(double)toward_light[0], (double)toward_light[1], (double)toward_light[2]};
    const double aside = fmax(fabs(dot(light, face->right)), fabs(dot(light, face->down)));
    const double beyond_edge = (aside - dot(light, face->forward)) / sqrt(2);
    return side < LIT_SIDE_PX && beyond_edge < DISC_REACH_PX / focal_length_px(side) ? LIT_SIDE_PX : side;
}

size_t panorama_face_start(const panorama_cube *faces, uint32_t index) {
    size_t start = 0;
    for (uint32_t i = 0; i < index; i++) {
        start += (size_t)faces->sides[i] * faces->sides[i] * PIXEL_CHANNELS;
    }
    return start;
}

static uint32_t face_toward(direction ray) {
    if (fabs(ray.y) >= fabs(ray.x) && fabs(ray.y) >= fabs(ray.z)) {
        return ray.y > 0 ? UP : DOWN;
    }
    if (fabs(ray.x) >= fabs(ray.z)) {
        return ray.x > 0 ? EAST : WEST;
    }
    return ray.z > 0 ? SOUTH : NORTH;
}

static face_point project(const panorama_cube *faces, direction ray) {
    uint32_t index = face_toward(ray);
    uint32_t side = faces->sides[index];
    const cube_face *face = &cube[index];
    double scale = focal_length_px(side) / dot(ray, face->forward);
    double middle = 0.5 * (side - 1);
    return (face_point){faces->pixels + panorama_face_start(faces, index), side, middle + scale * dot(ray, face->right),
                        middle + scale * dot(ray, face->down)};
}

static void add_bilinear(face_point point, double weight, double sum[PIXEL_CHANNELS]) {
    size_t side = point.side;
    size_t column = (size_t)point.column;
    size_t row = (size_t)point.row;
    double across = point.column - (double)column;
    double down = point.row - (double)row;
    const float *above = point.face + (row * side + column) * PIXEL_CHANNELS;
    const float *below = above + side * PIXEL_CHANNELS;
    for (uint32_t c = 0; c < PIXEL_CHANNELS; c++) {
        double upper = (1 - across) * (double)above[c] + across * (double)above[c + PIXEL_CHANNELS];
        double lower = (1 - across) * (double)below[c] + across * (double)below[c + PIXEL_CHANNELS];
        sum[c] += weight * ((1 - down) * upper + down * lower);
    }
}

// The sines and cosines of the angles that sample one row or column of the panorama.
typedef struct fan {
    double sines[FINE_SAMPLES], cosines[FINE_SAMPLES];
} fan;

static fan fan_over(double first, double span, uint32_t samples) {
    fan angles = {{0}, {0}};
    for (uint32_t i = 0; i < samples; i++) {
        double angle = first + span * (i + 0.5) / samples;
        angles.sines[i] = sin(angle);
        angles.cosines[i] = cos(angle);
    }
    return angles;
}

typedef struct sampling {
    const panorama_cube *faces;
    uint32_t samples; // along each side of a part
    uint32_t parts;   // along each side of a pixel, so that each is no larger than the finest face's pixels
    double part_width, part_height; // in radians
} sampling;

// Returns the sum of the weights.
static double add_part(const sampling *how, const fan *azimuths, const fan *elevations, double sum[PIXEL_CHANNELS]) {
    double weights = 0;
    for (uint32_t j = 0; j < how->samples; j++) {
        double level = elevations->cosines[j]; // also the sample's solid angle, but for a constant
        for (uint32_t i = 0; i < how->samples; i++) {
            direction ray = {level * azimuths->sines[i], elevations->sines[j], -level * azimuths->cosines[i]};
            face_point point = project(how->faces, ray);
            if (how->samples == 1) {
                point = (face_point){point.face, point.side, round(point.column), round(point.row)};
            }
            add_bilinear(point, level, sum);
            weights += level;
        }
    }
    return weights;
}

static void resample_pixel(const sampling *how, uint32_t column, uint32_t row, float *pixel) {
    double sum[PIXEL_CHANNELS] = {0};
    double weights = 0;
    for (uint32_t j = row * how->parts; j < (row + 1) * how->parts; j++) {
        fan elevations = fan_over(PI / 2 - j * how->part_height, -how->part_height, how->samples);
        for (uint32_t i = column * how->parts; i < (column + 1) * how->parts; i++) {
            fan azimuths = fan_over(i * how->part_width - PI, how->part_width, how->samples);
            weights += add_part(how, &azimuths, &elevations, sum);
        }
    }
    for (uint32_t c = 0; c < PIXEL_CHANNELS; c++) {
        pixel[c] = (float)(sum[c] / weights);
    }
}

void panorama_resample(const panorama_cube *faces, panorama_filter filter, uint32_t width, uint32_t height,
                       float *panorama) {
    uint32_t finest = 0;
    for (uint32_t i = 0; i < PANORAMA_FACES; i++) {
        finest = faces->sides[i] > finest ? faces->sides[i] : finest;
    }
    sampling how = {faces, .samples = 1, .parts = 1};
    if (filter == PANORAMA_AREA) {
        how.samples = finest < LIT_SIDE_PX ? FINE_SAMPLES : COARSE_SAMPLES;
        how.parts = finest > panorama_face_side(width, height)
                        ? (uint32_t)ceil(focal_length_px(finest) * PI / fmax(0.5 * width, height))
                        : 1;
    }
    how.part_width = 2 * PI / width / how.parts;
    how.part_height = PI / height / how.parts;
    for (uint32_t row = 0; row < height; row++) {
        for (uint32_t column = 0; column < width; column++) {
            resample_pixel(&how, column, row, panorama + ((size_t)row * width + column) * PIXEL_CHANNELS);
        }
    }
}
