// The order of a view's work. Before the ground come the depth maps and the props' depth. After it, the ground takes
// their shadows and their lamps' light, and the props are shaded. In a wet or snowy world their materials are drawn
// too, for wlk_view_surfaces(). Transparent boxes follow the sky.
#include "props/props.h"

#include "host/backend.h"
#include "props/device.h"
#include "props/framing.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <welkin/air.h>
#include <welkin/history.h>
#include <welkin/light.h>

const step STEPS[STEP_COUNT] = {
    [STEP_SHADOW] = {&props_shadow_vert, NULL, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_SKY] = {&props_sky_vert, NULL, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_DEPTH] = {&props_surface_vert, NULL, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_GROUND] = {&props_screen_vert, &props_ground_frag, true, BLEND_MULTIPLY, 0},
    [STEP_OPAQUE] = {&props_surface_vert, &props_opaque_frag, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_NORMALS] = {&props_surface_vert, &props_normals_frag, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_ALBEDO] = {&props_surface_vert, &props_albedo_frag, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_FINISH] = {&props_surface_vert, &props_finish_frag, false, BLEND_NONE, ATTRIBUTE_COUNT},
    [STEP_TRANSPARENT] = {&props_surface_vert, &props_transparent_frag, false, BLEND_OVER, ATTRIBUTE_COUNT},
};

const attribute ATTRIBUTES[ATTRIBUTE_COUNT] = {
    {4, offsetof(vertex, position)}, {3, offsetof(vertex, normal)}, {3, offsetof(vertex, texel)},
    {4, offsetof(vertex, color)},    {4, offsetof(vertex, finish)}, {1, offsetof(vertex, glow)},
    {3, offsetof(vertex, wear)},     {4, offsetof(vertex, change)},
};

const wlk_image *step_target(step_id id, const host_pass *pass) {
    const wlk_image *own[STEP_COUNT] = {[STEP_NORMALS] = pass->materials.normals,
                                        [STEP_ALBEDO] = pass->materials.albedo,
                                        [STEP_FINISH] = pass->materials.finish};
    return own[id] ? own[id] : pass->color;
}

uint32_t drawing_part_count(const drawing *job) {
    return job->step == STEP_SKY ? SKY_MAPS : 1;
}

drawing drawing_part(const drawing *job, uint32_t index) {
    drawing part = *job;
    if (job->step == STEP_SKY) {
        part.corner_px[0] = index % SKY_COLUMNS * SKY_SIDE_PX;
        part.corner_px[1] = index / SKY_COLUMNS * SKY_SIDE_PX;
        part.size_px[0] = part.size_px[1] = SKY_SIDE_PX;
    }
    return part;
}

typedef struct ranked_box {
    uint32_t first;
    float nearness;
} ranked_box;

struct props {
    layout scene;
    const wlk_world *world;
    vertex_run opaque;      // with the caps, in a wet or snowy world
    float changes_drawn[2]; // the snow and the leaves that the maps were drawn with
    const props_backend *backend;
    void *device;
    uniforms values;
    wlk_point focus;
    float shadow_drawn[16]; // the matrix that the shadow map was drawn with
    float sky_drawn[SKY_MAPS][16];
    uint32_t transparent_count;
    ranked_box *ranks;
    vertex_run *transparent; // farthest first
};

wlk_status props_load(const wlk_scene *scene, wlk_world *world, props **result) {
    *result = NULL;
    if (!wlk_scene_count(scene, WLK_SCENE_MESHES) && !wlk_scene_count(scene, WLK_SCENE_BOXES) &&
        !wlk_scene_count(scene, WLK_SCENE_LIGHTS) && !wlk_scene_count(scene, WLK_SCENE_CONTACTS)) {
        return WLK_OK;
    }
    props *self = wlk_allocate(NULL, 1, sizeof *self);
    wlk_status status = self ? layout_build(&self->scene, scene, world) : WLK_OUT_OF_MEMORY;
    if (status == WLK_OK) {
        self->transparent_count = (self->scene.shapes.count - self->scene.shades_end) / BOX_VERTICES;
        self->ranks = wlk_allocate(NULL, self->transparent_count, sizeof *self->ranks);
        self->transparent = wlk_allocate(NULL, self->transparent_count, sizeof *self->transparent);
        status = self->ranks && self->transparent ? WLK_OK : WLK_OUT_OF_MEMORY;
    }
    if (status != WLK_OK) {
        props_destroy(self);
        return status;
    }
    memcpy(self->values.lamps, self->scene.lamps, sizeof self->values.lamps);
    self->values.lamp_count = self->scene.lamp_count;
    self->world = world;
    *result = self;
    return WLK_OK;
}

wlk_status props_upload(props *self, host *owner) {
    if (!self) {
        return WLK_OK;
    }
    static const props_backend *const BACKENDS[] = {
        [HOST_VULKAN] = &PROPS_VULKAN,
#ifdef HOST_HAS_OPENGL
        [HOST_OPENGL] = &PROPS_OPENGL,
#endif
    };
    self->backend = BACKENDS[host_backend(owner)];
    return self->backend->open(owner, &self->scene, &self->device);
}

bool props_can_move(const props *self) {
    return self && self->scene.mover_count > 0;
}

double props_start_s(const props *self) {
    double start_s = 0;
    for (uint32_t i = 0; i < self->scene.mover_count; i++) {
        start_s = fmin(start_s, self->scene.movers[i].given.start_s);
    }
    return start_s;
}

static void forget_maps(props *self) {
    memset(self->shadow_drawn, 0, sizeof self->shadow_drawn);
    memset(self->sky_drawn, 0, sizeof self->sky_drawn);
}

wlk_status props_move(props *self, wlk_world *world, double time_s) {
    wlk_status status = WLK_OK;
    for (uint32_t i = 0; i < self->scene.mover_count && status == WLK_OK; i++) {
        status = mover_move(&self->scene.movers[i], world, time_s);
    }
    forget_maps(self);
    return status ? status : layout_follow_movers(&self->scene, world, time_s, self->values.movers);
}

void props_destroy(props *self) {
    if (!self) {
        return;
    }
    if (self->device) {
        self->backend->close(self->device);
    }
    layout_release(&self->scene);
    wlk_release(NULL, self->ranks);
    wlk_release(NULL, self->transparent);
    wlk_release(NULL, self);
}

static wlk_status draw_in_view(props *self, const host_pass *pass, step_id id, const vertex_run *runs, uint32_t count) {
    const wlk_camera *camera = pass->camera;
    const drawing job = {id,
                         {camera->corner_px[0], camera->corner_px[1]},
                         {camera->width, camera->height},
                         camera->depth_order == WLK_DEPTH_REVERSED,
                         runs,
                         count};
    return self->backend->draw(self->device, pass, &job);
}

// The maps are drawn again after each centimetre of snow beside the props, and each twentieth of the leaves.
static wlk_status follow_world(props *self, const wlk_renderer *renderer) {
    const layout *scene = &self->scene;
    wlk_season season = {.size = sizeof season};
    wlk_surface beside = {.size = sizeof beside};
    wlk_status status = wlk_world_season(self->world, &season);
    status = status ? status
                    : wlk_surface_at(self->world, scene->origin.x + (double)scene->still_box[0][0] - 1,
                                     scene->origin.z + (double)scene->still_box[0][2] - 1, &beside);
    self->values.leaf_fall = season.leaf_fall;
    self->values.autumn_color = season.autumn_color;
    self->values.litter = season.leaf_fall + season.autumn_color > 0 ? 1 : 0;
    self->opaque.count = wlk_renderer_is_weathered(renderer) ? scene->caps_end : scene->plants_end;
    const float changes[] = {roundf(100 * beside.snow_depth_m), roundf(20 * season.leaf_fall)};
    if (changes[0] != self->changes_drawn[0] || changes[1] != self->changes_drawn[1]) {
        memcpy(self->changes_drawn, changes, sizeof changes);
        forget_maps(self);
    }
    return status;
}

static wlk_status begin_view(props *self, const host_pass *pass) {
    wlk_light light = {.size = sizeof light};
    wlk_shader_inputs inputs = {.size = sizeof inputs};
    wlk_trails_inputs trails = {.size = sizeof trails};
    wlk_status status = wlk_renderer_light(host_renderer(pass->host), &light);
    status = status ? status : wlk_view_shader_inputs(pass->view, &inputs);
    status = status ? status : wlk_view_trails_inputs(pass->view, &trails);
    status = status ? status : follow_world(self, host_renderer(pass->host));
    frame_camera(&self->values, &self->scene, pass->camera);
    frame_shadow(&self->values, &self->scene, light.sun_direction, self->focus);
    frame_sky(&self->values, &self->scene, self->focus);
    return status ? status : self->backend->begin_view(self->device, pass, &self->values, &inputs, &trails);
}

// Copies `matrix`, and says whether it differed.
static bool take_up(float drawn[16], const float matrix[16]) {
    bool is_new = false;
    for (int i = 0; i < 16; i++) {
        is_new |= drawn[i] != matrix[i];
        drawn[i] = matrix[i];
    }
    return is_new;
}

// The map stands for as long as the sun and the focus do.
static wlk_status draw_shadow(props *self, const host_pass *pass) {
    const bool is_stale = take_up(self->shadow_drawn, self->values.shadow_from_position);
    const drawing job = {STEP_SHADOW, {0, 0}, {SHADOW_SIDE_PX, SHADOW_SIDE_PX}, true, &self->opaque, 1};
    return is_stale ? self->backend->draw(self->device, pass, &job) : WLK_OK;
}

static wlk_status draw_sky_maps(props *self, const host_pass *pass) {
    bool is_stale = false;
    for (int i = 0; i < SKY_MAPS; i++) {
        is_stale |= take_up(self->sky_drawn[i], self->values.sky[i].from_position);
    }
    const layout *scene = &self->scene;
    const vertex_run runs[] = {{0, scene->solids_end}, {scene->caps_end, scene->shades_end - scene->caps_end}};
    const drawing job = {STEP_SKY, {0, 0}, {SKY_COLUMNS * SKY_SIDE_PX, SKY_ROWS * SKY_SIDE_PX}, true, runs, 2};
    return is_stale ? self->backend->draw(self->device, pass, &job) : WLK_OK;
}

static wlk_status draw_before_ground(void *user, const host_pass *pass) {
    props *self = user;
    wlk_status status = begin_view(self, pass);
    status = status ? status : draw_shadow(self, pass);
    status = status ? status : draw_sky_maps(self, pass);
    return status ? status : draw_in_view(self, pass, STEP_DEPTH, &self->opaque, 1);
}

static wlk_status draw_after_ground(void *user, const host_pass *pass) {
    props *self = user;
    const step_id last = pass->materials.finish ? STEP_FINISH : STEP_OPAQUE;
    wlk_status status = draw_in_view(self, pass, STEP_GROUND, &(vertex_run){0, 3}, 1);
    for (step_id id = STEP_OPAQUE; id <= last && status == WLK_OK; id++) {
        status = draw_in_view(self, pass, id, &self->opaque, 1);
    }
    return status;
}

// Grows as a box's centre nears the viewer.
static float nearness_of(const props *self, uint32_t first) {
    const float *viewer = self->values.viewer;
    float nearness = 0;
    for (int axis = 0; axis < 3; axis++) {
        float center = self->values.origin[axis];
        for (uint32_t i = first; i < first + BOX_VERTICES; i += BOX_VERTICES / 6) {
            const vertex *face = &self->scene.shapes.vertices[i];
            center += (face[0].position[axis] + face[2].position[axis]) / 12; // the ends of its diagonal
        }
        nearness += viewer[3] != 0 ? -(center - viewer[axis]) * (center - viewer[axis]) : center * viewer[axis];
    }
    return nearness;
}

static int compare_ranks(const void *left, const void *right) {
    const ranked_box *a = left;
    const ranked_box *b = right;
    if (a->nearness != b->nearness) {
        return a->nearness < b->nearness ? -1 : 1;
    }
    return (a->first > b->first) - (a->first < b->first);
}

static wlk_status draw_after_sky(void *user, const host_pass *pass) {
    props *self = user;
    for (uint32_t i = 0; i < self->transparent_count; i++) {
        const uint32_t first = self->scene.shades_end + i * BOX_VERTICES;
        self->ranks[i] = (ranked_box){first, nearness_of(self, first)};
    }
    qsort(self->ranks, self->transparent_count, sizeof *self->ranks, compare_ranks);
    for (uint32_t i = 0; i < self->transparent_count; i++) {
        self->transparent[i] = (vertex_run){self->ranks[i].first, BOX_VERTICES};
    }
    return draw_in_view(self, pass, STEP_TRANSPARENT, self->transparent, self->transparent_count);
}

void props_join(props *self, host_shot *shot) {
    if (!self) {
        return;
    }
    self->focus = shot->focus;
    shot->camera.flags |= WLK_CAMERA_SHADER_INPUTS;
    shot->draw_opaque = draw_before_ground;
    shot->draw_on_ground = draw_after_ground;
    shot->draw_transparent = self->transparent_count > 0 ? draw_after_sky : NULL;
    shot->user = self;
    shot->lamps = self->scene.glows;
    shot->lamp_count = self->scene.lamp_count;
    shot->draws_materials = true;
}
