#include "props/layout.h"

#include "picture/angle.h"
#include "props/caps.h"
#include "props/craft.h"
#include "props/model.h"
#include "props/plants.h"
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <welkin/shelter.h>
#include <welkin/terrain.h>

#define NARROWEST_FADE 1e-5 // between a spot's two cosines, which the shader divides by
#define BULB_M 0.05f        // as in lights.glsl

typedef struct builder {
    layout *made;
    const wlk_scene *scene;
    wlk_world *world;
    bool has_origin;
    geometry plants, caps, shades;
} builder;

// A file is read once, however often it is placed.
typedef struct known_model {
    const char *file;
    geometry shape;
} known_model;

// From a scene's position to one relative to the origin, which is the first that is asked for.
static wlk_status locate(builder *work, const double given[3], double position[3]) {
    double ground_m = 0;
    const wlk_status status = wlk_ground_height_at(work->world, given[0], given[2], &ground_m);
    wlk_point *origin = &work->made->origin;
    if (!work->has_origin) {
        *origin = (wlk_point){given[0], ground_m, given[2]};
        work->has_origin = true;
    }
    position[0] = given[0] - origin->x;
    position[1] = given[1] + ground_m - origin->y;
    position[2] = given[2] - origin->z;
    return status;
}

static wlk_point in_world(const layout *made, const double position[3]) {
    return (wlk_point){made->origin.x + position[0], made->origin.y + position[1], made->origin.z + position[2]};
}

// Makes a blocker of the latest `count` vertices, which lie about `center`.
static wlk_status block_with_triangles(const builder *work, uint32_t count, const double center[3]) {
    const vertex *first = work->made->shapes.vertices + work->made->shapes.count - count;
    float *corners = wlk_allocate(NULL, count, 3 * sizeof *corners);
    uint32_t *indices = wlk_allocate(NULL, count, sizeof *indices);
    wlk_status status = corners && indices ? WLK_OK : WLK_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count && status == WLK_OK; i++) {
        indices[i] = i;
        for (size_t axis = 0; axis < 3; axis++) {
            corners[3 * (size_t)i + axis] = first[i].position[axis] - (float)center[axis];
        }
    }
    const wlk_blocker blocker = {.size = sizeof blocker,
                                 .shape = WLK_BLOCKER_MESH,
                                 .pose.position = in_world(work->made, center),
                                 .vertices_m = corners,
                                 .indices = indices,
                                 .vertex_count = count,
                                 .triangle_count = count / 3};
    status = status ? status : wlk_blocker_add(work->world, &blocker, NULL);
    wlk_release(NULL, corners);
    wlk_release(NULL, indices);
    return status;
}

// A pole or a rail is too thin to keep anything dry.
static const double POLE_HALF_M = 0.15;

static wlk_status block_with_box(const builder *work, const wlk_placed_box *box, const double center[3],
                                 uint32_t vertex_count) {
    const double *half = box->half_extents;
    if ((half[0] < POLE_HALF_M) + (half[1] < POLE_HALF_M) + (half[2] < POLE_HALF_M) >= 2) {
        return WLK_OK;
    }
    if (box->top[0] < 1 || box->top[1] < 1 || box->shape == WLK_BOX_ROUND) {
        return block_with_triangles(work, vertex_count, center);
    }
    const wlk_blocker blocker = {.size = sizeof blocker,
                                 .shape = WLK_BLOCKER_BOX,
                                 .pose =
                                     wlk_pose_turned(in_world(work->made, center), box->heading_deg, box->pitch_deg, 0),
                                 .half_extents_m = {(float)half[0], (float)half[1], (float)half[2]}};
    return wlk_blocker_add(work->world, &blocker, NULL);
}

#define MOST_MESH_FILES 1024U

static wlk_status add_mesh(builder *work, const wlk_placed_mesh *mesh, known_model *known) {
    for (uint32_t passed = 1; known->file && strcmp(known->file, mesh->file) != 0; known++, passed++) {
        if (passed == MOST_MESH_FILES) {
            return wlk_fail(WLK_TOO_LARGE, "%s: the scene names more than %u mesh files", mesh->file, MOST_MESH_FILES);
        }
    }
    wlk_status status = known->file ? WLK_OK : model_read(mesh->file, &known->shape, &work->made->base_colors);
    known->file = mesh->file;
    placement where = {.heading_deg = mesh->heading_deg, .scale = mesh->scale};
    status = status ? status : locate(work, mesh->position, where.offset);
    for (uint32_t i = 0; i < known->shape.count; i++) {
        known->shape.vertices[i].finish[2] = (float)mesh->porosity;
        known->shape.vertices[i].finish[3] = (float)mesh->weathering;
    }
    status = status ? status : geometry_place(&work->made->shapes, &known->shape, &where);
    return status ? status : block_with_triangles(work, known->shape.count, where.offset);
}

static wlk_status add_meshes(builder *work) {
    const uint32_t count = wlk_scene_count(work->scene, WLK_SCENE_MESHES);
    known_model *known = wlk_allocate(NULL, count, sizeof *known);
    if (!known) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_status status = WLK_OK;
    wlk_placed_mesh mesh = {.size = sizeof mesh};
    for (uint32_t i = 0; status == WLK_OK && wlk_scene_mesh(work->scene, i, &mesh) == WLK_OK; i++) {
        status = add_mesh(work, &mesh, known);
    }
    for (uint32_t i = 0; i < count; i++) {
        geometry_release(&known[i].shape);
    }
    wlk_release(NULL, known);
    return status;
}

static wlk_status add_box(builder *work, const wlk_placed_box *box, const double center[3]) {
    if (box->shape > WLK_BOX_ROUND) {
        return plants_add(&work->plants, &work->shades, box, center);
    }
    geometry *shapes = &work->made->shapes;
    const uint32_t first = shapes->count;
    wlk_status status = (box->shape == WLK_BOX_ROUND ? geometry_add_round : geometry_add_box)(shapes, box, center);
    status = status || box->opacity < 1 ? status : caps_add(&work->caps, box, center);
    return status ? status : block_with_box(work, box, center, shapes->count - first);
}

static wlk_status add_boxes(builder *work, bool opaque) {
    wlk_status status = WLK_OK;
    wlk_placed_box box = {.size = sizeof box};
    for (uint32_t i = 0; status == WLK_OK && wlk_scene_box(work->scene, i, &box) == WLK_OK; i++) {
        if ((box.opacity >= 1) == opaque) {
            double center[3];
            status = locate(work, box.center, center);
            status = status ? status : add_box(work, &box, center);
        }
    }
    return status;
}

// Sets the lamp's shape, and returns its strength.
static double spread(const wlk_placed_light *light, float shape[2]) {
    if (light->kind == WLK_LAMP_SPOT) {
        const double outer = cos(light->outer_cone_deg * DEGREE);
        const double inner = fmax(cos(light->inner_cone_deg * DEGREE), outer + NARROWEST_FADE);
        shape[0] = (float)inner;
        shape[1] = (float)outer;
        // The fade is the square of a ramp in the cosine, and so keeps a third of the light in its ring.
        return light->lumens / (2 * PI * (1 - inner + (inner - outer) / 3));
    }
    if (light->kind == WLK_LAMP_RECTANGLE) {
        shape[0] = (float)(light->size_m[0] / 2);
        shape[1] = (float)(light->size_m[1] / 2);
        return light->lumens / (PI * light->size_m[0] * light->size_m[1]);
    }
    return light->kind == WLK_LAMP_POINT ? light->lumens / (4 * PI) : light->lux;
}

static wlk_lamp glow_of(const wlk_placed_light *light, const lamp *made, wlk_point origin) {
    const float area_m2 = light->kind == WLK_LAMP_RECTANGLE ? (float)(light->size_m[0] * light->size_m[1]) : 1;
    const double level = hypot(light->direction[0], light->direction[2]);
    const double east = level > 1e-4 ? light->direction[2] / level : 1;
    const double south = level > 1e-4 ? -light->direction[0] / level : 0;
    wlk_lamp glow = {.size = sizeof glow,
                     .position = {origin.x + (double)made->position[0], origin.y + (double)made->position[1],
                                  origin.z + (double)made->position[2]},
                     .inner_cone_deg = (float)light->inner_cone_deg,
                     .outer_cone_deg = (float)light->outer_cone_deg,
                     .radius = BULB_M,
                     .kind = light->kind,
                     .half_side = {(float)(east * light->size_m[0] / 2), 0, (float)(south * light->size_m[0] / 2)},
                     .other_half_side = (float)(light->size_m[1] / 2)};
    for (int i = 0; i < 3; i++) {
        glow.candela[i] = area_m2 * made->strength[i];
        glow.direction[i] = made->direction[i];
    }
    return glow;
}

static wlk_status add_lamp(builder *work, const wlk_placed_light *light) {
    if (work->made->lamp_count == MOST_LAMPS) {
        return wlk_fail(WLK_TOO_LARGE, "the scene has %u lights: keep to %d",
                        wlk_scene_count(work->scene, WLK_SCENE_LIGHTS), MOST_LAMPS);
    }
    lamp *made = &work->made->lamps[work->made->lamp_count++];
    double position[3];
    const wlk_status status = locate(work, light->position, position);
    const double strength = spread(light, made->shape);
    made->kind = light->kind;
    for (int i = 0; i < 3; i++) {
        made->position[i] = (float)position[i];
        made->direction[i] = (float)light->direction[i];
        made->strength[i] = (float)(strength * light->color[i]);
    }
    work->made->glows[work->made->lamp_count - 1] = glow_of(light, made, work->made->origin);
    return status;
}

static wlk_status add_mover(builder *work, const wlk_placed_contact *contact) {
    layout *made = work->made;
    if (made->mover_count == MOST_MOVERS) {
        return wlk_fail(WLK_TOO_LARGE, "the scene has %u contacts: keep to %d",
                        wlk_scene_count(work->scene, WLK_SCENE_CONTACTS), MOST_MOVERS);
    }
    const uint32_t first = made->shapes.count;
    wlk_status status = locate(work, contact->position, (double[3]){0});
    made->movers[made->mover_count++].given = *contact;
    status = status ? status : craft_add(&made->shapes, contact);
    for (uint32_t i = first; i < made->shapes.count; i++) {
        made->shapes.vertices[i].mover = (float)made->mover_count;
    }
    return status;
}

wlk_status layout_follow_movers(layout *self, const wlk_world *world, double time_s, float matrices[MOST_MOVERS][16]) {
    memcpy(self->lowest, self->still_box[0], sizeof self->lowest);
    memcpy(self->highest, self->still_box[1], sizeof self->highest);
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < self->mover_count && status == WLK_OK; i++) {
        const double *radii = self->movers[i].given.radii;
        const float reach_m = (float)(CRAFT_REACH * fmax(radii[0], fmax(radii[1], radii[2])));
        status = mover_matrix(&self->movers[i], world, time_s, self->origin, matrices[i]);
        for (int axis = 0; axis < 3; axis++) {
            self->lowest[axis] = fminf(self->lowest[axis], matrices[i][12 + axis] - reach_m);
            self->highest[axis] = fmaxf(self->highest[axis], matrices[i][12 + axis] + reach_m);
        }
    }
    return status;
}

// With the caps at their deepest.
static void widen(float box[2][3], const geometry *part) {
    for (uint32_t i = 0; i < part->count; i++) {
        const vertex *own = &part->vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            const float value = own->position[axis] + fmaxf(own->change[3], 0) * own->change[axis];
            box[0][axis] = fminf(box[0][axis], value);
            box[1][axis] = fmaxf(box[1][axis], value);
        }
    }
}

// Distant trees would only blur the sky's maps.
static void bound_still(const builder *work) {
    const float NEAR_M[3] = {6, INFINITY, 6};
    layout *self = work->made;
    widen(self->still_box, &self->shapes);
    widen(self->still_box, &work->caps);
    widen(self->wooded, &work->plants);
    for (int axis = 0; axis < 3; axis++) {
        float *lowest = &self->still_box[0][axis];
        float *highest = &self->still_box[1][axis];
        self->lowest[axis] = *lowest = fminf(*lowest, fmaxf(self->wooded[0][axis], *lowest - NEAR_M[axis]));
        self->highest[axis] = *highest = fmaxf(*highest, fminf(self->wooded[1][axis], *highest + NEAR_M[axis]));
    }
}

wlk_status layout_build(layout *self, const wlk_scene *scene, wlk_world *world) {
    builder work = {.made = self, .scene = scene, .world = world};
    wlk_status status = add_meshes(&work);
    status = status ? status : add_boxes(&work, true);
    status = status ? status : caps_shelter(&work.caps, &self->shapes);
    bound_still(&work);
    wlk_placed_contact contact = {.size = sizeof contact};
    for (uint32_t i = 0; status == WLK_OK && wlk_scene_contact(scene, i, &contact) == WLK_OK; i++) {
        status = add_mover(&work, &contact);
    }
    self->solids_end = self->shapes.count;
    status = geometry_absorb(&self->shapes, &work.plants, status);
    self->plants_end = self->shapes.count;
    status = geometry_absorb(&self->shapes, &work.caps, status);
    self->caps_end = self->shapes.count;
    status = geometry_absorb(&self->shapes, &work.shades, status);
    self->shades_end = self->shapes.count;
    status = status ? status : add_boxes(&work, false);
    wlk_placed_light light = {.size = sizeof light};
    for (uint32_t i = 0; status == WLK_OK && wlk_scene_light(scene, i, &light) == WLK_OK; i++) {
        status = add_lamp(&work, &light);
    }
    return status ? status : textures_pack(&self->base_colors);
}

void layout_release(layout *self) {
    geometry_release(&self->shapes);
    textures_release(&self->base_colors);
}
