#include "props/sprig.h"

#include "picture/angle.h"

#define LEAVES_TO_A_SHADE 16U
#define SHADE_SIZE 2.4f // under the root of that count, since leaves pass light on

static const vector BARK = {0.06f, 0.05f, 0.04f};

static vertex vertex_at(vector at, vector normal, vector color) {
    vertex made = {.texel[2] = NO_TEXTURE, .color[3] = 1, .finish = {0.9f, 0, 1, 1}};
    vector_store(at, made.position);
    vector_store(normal, made.normal);
    vector_store(color, made.color);
    return made;
}

static void add_triangle(sprout *plant, geometry *to, const vertex corners[3]) {
    vertex *added = NULL;
    plant->status = plant->status ? plant->status : geometry_extend(to, 3, &added);
    for (int i = 0; i < 3 && added; i++) {
        added[i] = corners[i];
    }
}

vector sprig_aside(vector way, float angle) {
    const vector first = vector_unit(vector_cross(way, fabsf(way.x) < 0.8f ? (vector){1, 0, 0} : UPWARD));
    return vector_step(vector_times(first, cosf(angle)), vector_cross(way, first), sinf(angle));
}

void sprig_tube(sprout *plant, joint from, joint to, int sides) {
    const vector way = vector_unit(vector_between(from.at, to.at));
    const float start = sides == 1 ? dice_between(&plant->dice, 0, (float)PI) : 0;
    const float turn = (float)(sides == 1 ? PI : 2 * PI / sides);
    for (int side = 0; side < sides; side++) {
        vertex quad[6];
        for (int i = 0; i < 6; i++) {
            const vector out = sprig_aside(way, start + turn * (float)(side + QUAD_CORNERS[i][0]));
            const joint *end = QUAD_CORNERS[i][1] ? &to : &from;
            quad[i] = vertex_at(vector_step(end->at, out, end->radius_m), sides == 1 ? (vector){0} : out, BARK);
            quad[i].wear[0] = 1;
            quad[i].wear[1] = end->at.y;
        }
        add_triangle(plant, &plant->shape, quad);
        if (to.radius_m > 0) {
            add_triangle(plant, &plant->shape, quad + 3);
        }
    }
}

static void add_blade(sprout *plant, geometry *to, const leaf *blade, float size) {
    const vector arms[3] = {blade->to_side, vector_times(blade->to_side, -1), blade->to_tip};
    vertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vertex_at(vector_step(blade->stalk, arms[i], size), (vector){0}, blade->color);
        vector_store(vector_times(arms[i], -size), corners[i].change);
        corners[i].change[3] = blade->fate;
    }
    add_triangle(plant, to, corners);
}

void sprig_leaf(sprout *plant, const leaf *blade) {
    add_blade(plant, &plant->shape, blade, 1);
    if (plant->leaf_count++ % LEAVES_TO_A_SHADE == 0 && blade->fate != FALLEN) {
        add_blade(plant, &plant->shade, blade, SHADE_SIZE);
    }
}

void sprig_patch(sprout *plant, const vector corners[3], const vector normals[3], vector color) {
    vertex made[3];
    for (int i = 0; i < 3; i++) {
        made[i] = vertex_at(corners[i], normals[i], color);
        made[i].change[3] = EVERGREEN;
    }
    add_triangle(plant, &plant->shape, made);
    add_triangle(plant, &plant->shade, made);
}
