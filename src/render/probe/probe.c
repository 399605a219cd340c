// The sky probe: a cube of the light round the focus, and its spherical harmonics.
//
// A new picture is traced in parts and then filtered, once in each cycle of frames. During the next cycle, what the
// host sees fades to it. Nothing runs unless the host takes the cube or asks for the light, or there is water to mirror
// it.
#include "render/probe/probe.h"

#include "base/maths.h"
#include "render/air/air.h"
#include "render/fog/rain.h"

GPU_SHADER(probe_fade_comp);
GPU_SHADER(probe_filter_comp);
GPU_SHADER(probe_project_comp);
GPU_SHADER(probe_trace_comp);

#define GROUP "sky probe"

enum {
    CYCLE_FRAMES = 16,
    PARTS = 2, // few, as a part takes as long as its longest ray; they fall due in every second frame at a cycle's end
    LINGER_FRAMES = 120, // for which the probe runs after the host has asked for the light
    PROJECTED_SIDE = PROBE_SIDE >> (PROBE_TRACED_LEVELS - 1),
    EPOCHS = 1 << 20 // a float holds them exactly
};

static const float LOWEST_EYE_M = 1.5f;      // above the floor
static const float STEADY_EXPOSURE = 0.002f; // the share by which a level that is a frame old may be wrong

typedef struct probe_pass {
    gpu_pipeline *trace, *filter, *project, *fade;
    gpu_scope *scope;
    gpu_image *shown;
    gpu_buffer *harmonics;
    uint32_t wanted_frames;
    bool ran, ran_last; // in this frame, and in the one before
    bool jumped;        // in this frame; it is known once `compared`
    bool compared;
    bool exact;     // the scene has not changed since it was traced whole
    uint32_t step;  // of the cycle
    uint32_t parts; // that have been traced in it
    uint32_t epoch;
    float exposure; // of the last fade
    probe_scene scene;
    struct probe_block block;
} probe_pass;

static void create(void *state, gpu_scope *scope) {
    probe_pass *pass = state;
    pass->trace = wlk_compute_pipeline(scope, &wlk_shader_probe_trace_comp);
    pass->filter = wlk_compute_pipeline(scope, &wlk_shader_probe_filter_comp);
    pass->project = wlk_compute_pipeline(scope, &wlk_shader_probe_project_comp);
    pass->fade = wlk_compute_pipeline(scope, &wlk_shader_probe_fade_comp);
}

static void destroy(void *state, const wlk_allocator *allocator) {
    (void)allocator;
    const probe_pass *pass = state;
    wlk_gpu_scope_destroy(pass->scope);
}

static gpu_image *cube(gpu_scope *scope, const char *name, uint32_t levels) {
    return wlk_gpu_image(scope, &(gpu_image_desc){name, GPU_RGBA16F, PROBE_SIDE, PROBE_SIDE, .levels = levels,
                                                  .usage = GPU_STORAGE, .cube = true});
}

enum {
    LEVELS_AT_ONCE = 4
};

// Binds levels from `first` on. Past the last, that one is bound again.
static void write_cube(const probe_pass *pass, gpu_dispatch dispatch, gpu_image *image, uint32_t first, uint32_t last) {
    static const char *const NAMES[LEVELS_AT_ONCE] = {"level_0", "level_1", "level_2", "level_3"};
    for (uint32_t i = 0; i < LEVELS_AT_ONCE; i++) {
        dispatch.bindings[i] = (gpu_binding){NAMES[i], .image = image, .level = first + i < last ? first + i : last};
    }
    wlk_gpu_dispatch(pass->scope, &dispatch);
}

// The air's and the clouds' shaders see the probe as a view with an eye and no picture.
static void trace(probe_pass *pass, const render_frame *frame, uint32_t parts, gpu_label label) {
    pass->block.first_face = pass->parts * (PROBE_FACES / PARTS);
    pass->block.gain = pass->parts == 0 ? frame->block.exposure : pass->block.gain;
    pass->parts += parts;
    wlk_gpu_block(pass->scope, "probe_block", &pass->block, sizeof pass->block);
    const float height_m = wlk_maxf((float)frame->focus.y, frame->block.floor_m + LOWEST_EYE_M);
    const render_view eye = {.frame = frame,
                             .scope = pass->scope,
                             .eye = {frame->focus.x, (double)height_m, frame->focus.z},
                             .block = {.eye_height_m = height_m,
                                       .pre_exposure = pass->block.gain,
                                       .eye_from_focus = {0, height_m - (float)frame->focus.y, 0}}};
    wlk_gpu_block(pass->scope, "view_block", &eye.block, sizeof eye.block);
    wlk_air_paths(&eye, (gpu_label){"sky probe air", GROUP});
    wlk_rain_publish(&eye);
    wlk_rain_fill(&eye, (gpu_label){"sky probe rain", GROUP});
    write_cube(pass,
               (gpu_dispatch){.label = label,
                              .pipeline = pass->trace,
                              .threads = {PROBE_SIDE, PROBE_SIDE, parts * (PROBE_FACES / PARTS)}},
               cube(pass->scope, "probe_traced", PROBE_TRACED_LEVELS), 0, PROBE_TRACED_LEVELS - 1);
}

static void filter(probe_pass *pass) {
    pass->parts = 0;
    const gpu_label label = {"sky probe filter", GROUP};
    wlk_gpu_buffer(pass->scope, "probe_pictures", sizeof(vec4) * 2 * PROBE_VALUES);
    wlk_gpu_dispatch(pass->scope, &(gpu_dispatch){label, pass->filter, .threads = {PROBE_TEXELS}});
    wlk_gpu_dispatch(pass->scope, &(gpu_dispatch){label, pass->project,
                                                  .threads = {PROBE_HARMONICS * PROJECTED_SIDE * PROJECTED_SIDE}});
}

// Each run writes four of the five levels. The two take turns, unless `whole`.
static void fade(const probe_pass *pass, bool whole) {
    enum {
        FIRST_LEVEL_TEXELS = PROBE_FACES * PROBE_SIDE * PROBE_SIDE,
        LAST_LEVEL_TEXELS = PROBE_FACES * PROBE_LAST_SIDE * PROBE_LAST_SIDE
    };
    static const uint32_t RUNS[2][4] = {{0, 0, PROBE_TEXELS - LAST_LEVEL_TEXELS},
                                        {1, FIRST_LEVEL_TEXELS, PROBE_VALUES}};
    const uint32_t last = whole ? 1 : pass->step % 2;
    for (uint32_t i = whole ? 0 : last; i <= last; i++) {
        const gpu_dispatch dispatch = {
            .label = {"sky probe fade", GROUP},
            .pipeline = pass->fade,
            .threads = {RUNS[i][2] - RUNS[i][1]},
            .bindings = {[LEVELS_AT_ONCE] = {"fade_run", .data = RUNS[i], .bytes = sizeof RUNS[i]}}};
        write_cube(pass, dispatch, pass->shown, RUNS[i][0], PROBE_LEVELS - 1);
    }
    if (pass->wanted_frames > 0) {
        wlk_gpu_read_back(pass->harmonics);
    }
}

// Once a frame. Harmonics of an earlier epoch that are still on their way back are not believed.
static void compare_scenes(probe_pass *pass, const render_frame *frame) {
    if (!pass->compared) {
        const probe_scene now = wlk_probe_scene(frame);
        pass->jumped = !pass->ran_last || wlk_probe_jumped(&pass->scene, &now);
        pass->epoch = pass->jumped ? pass->epoch % EPOCHS + 1 : pass->epoch;
        pass->exact = pass->exact && !pass->jumped && !wlk_probe_changed(&pass->scene, &now);
        pass->scene = now;
        pass->compared = true;
    }
}

static bool part_is_due(const probe_pass *pass) {
    return pass->parts < PARTS && pass->step + 2 * (PARTS - pass->parts) > CYCLE_FRAMES;
}

static void run(probe_pass *pass, const render_frame *frame) {
    compare_scenes(pass, frame);
    const bool whole = frame->lost || pass->jumped || (frame->settle && !pass->exact);
    const bool overdue = !whole && part_is_due(pass); // no view has marched clouds
    pass->exact = pass->exact || whole;
    pass->step = pass->exact ? 0 : (pass->step + 1) % CYCLE_FRAMES;
    pass->parts = whole ? 0 : pass->parts;
    pass->block.fade = pass->exact ? 1 : (float)(pass->step + 1) / CYCLE_FRAMES;
    pass->block.epoch = (float)pass->epoch;
    pass->scope = pass->scope ? pass->scope : wlk_gpu_scope(frame->device, frame->scope);
    pass->harmonics = wlk_gpu_buffer(frame->scope, "sky_harmonics", sizeof(sky_harmonics));
    wlk_gpu_block(pass->scope, "probe_block", &pass->block, sizeof pass->block);
    if (whole || overdue) {
        trace(pass, frame, whole ? PARTS : 1, (gpu_label){"sky probe trace", GROUP});
    }
    if (pass->step == 0 && pass->parts == PARTS) {
        filter(pass);
    }
    fade(pass, pass->exact || fabsf(frame->block.exposure - pass->exposure) > STEADY_EXPOSURE * pass->exposure);
    pass->exposure = frame->block.exposure;
    pass->ran = true;
}

bool wlk_probe_trace_beside(const render_frame *frame, gpu_label label) {
    probe_pass *pass = frame->probe;
    const bool due = pass->ran && !frame->lost && part_is_due(pass);
    if (due) {
        trace(pass, frame, 1, label);
    }
    return due;
}

static void describe(void *state, render_frame *frame) {
    frame->probe = state;
}

static void prepare(void *state, const render_frame *frame) {
    probe_pass *pass = state;
    pass->shown = cube(frame->scope, "sky_probe", PROBE_LEVELS);
    pass->ran_last = pass->ran && !frame->lost;
    pass->ran = pass->compared = false;
    pass->wanted_frames -= pass->wanted_frames > 0 ? 1 : 0;
    if (pass->wanted_frames > 0) {
        run(pass, frame);
    }
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    probe_pass *pass = state;
    const bool wanted = pass->wanted_frames > 0 || (view->camera.flags & WLK_CAMERA_SHADER_INPUTS);
    if (wanted && (!pass->ran || view->frame->lost)) {
        run(pass, view->frame);
    }
}

static void light_surfaces(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    probe_pass *pass = state;
    if (view->frame->weathered && !pass->ran) {
        run(pass, view->frame);
    }
}

static void light_water(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    probe_pass *pass = state;
    if (view->frame->has_water && !pass->ran) {
        run(pass, view->frame);
    }
}

sky_harmonics wlk_probe_harmonics(void *state, const render_frame *frame) {
    probe_pass *pass = state;
    compare_scenes(pass, frame);
    // Copies stop while the host does not ask, so the last one may be from any time.
    pass->epoch = pass->wanted_frames == 0 ? pass->epoch % EPOCHS + 1 : pass->epoch;
    pass->wanted_frames = LINGER_FRAMES;
    uint64_t made = 0;
    const sky_harmonics *copy = pass->harmonics ? wlk_gpu_read(pass->harmonics, &made) : NULL;
    return copy && copy->terms[0][3] == (float)pass->epoch ? *copy : pass->scene.estimate;
}

const render_pass wlk_probe_pass = {
    .state_bytes = sizeof(probe_pass),
    .create = create,
    .destroy = destroy,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_SURFACES] = light_surfaces, [STAGE_WATER] = light_water},
};
