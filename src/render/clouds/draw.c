// A view's clouds: a few rays a frame, rebuilt over time, and laid with the air over the host's picture.
#include "base/maths.h"
#include "render/air/air.h"
#include "render/cirrus/cirrus.h"
#include "render/clouds/clouds.h"
#include "render/clouds/drift.h"
#include "render/probe/probe.h"

static const float LEAST_FRESH = 0.3f; // less would be smoother, and lag behind the clouds' own change
static const double OUTDATING_S = 6.0; // of sky time in one frame, over which the billows become other ones

// The order in which a square's pixels are marched: each is far from the last few.
static ivec2 chosen_pixel(uint32_t block, uint32_t age) {
    static const uint8_t ORDERS[][16] = {
        [2] = {0, 3, 1, 2},
        [3] = {4, 0, 8, 2, 6, 1, 5, 3, 7},
        [4] = {5, 15, 7, 13, 0, 10, 2, 8, 4, 14, 6, 12, 1, 11, 3, 9},
    };
    const uint32_t index = ORDERS[block][age % (block * block)];
    return (ivec2){(int32_t)(index % block), (int32_t)(index / block)};
}

static ivec2 squares_over(uint32_t width, uint32_t height, uint32_t block) {
    const uint32_t group = RAY_GROUP_SIDE * block;
    return (ivec2){(int32_t)((width + group - 1) / group * RAY_GROUP_SIDE),
                   (int32_t)((height + group - 1) / group * RAY_GROUP_SIDE)};
}

static struct cloud_rays_block plan_rays(const cloud_pass *pass, cloud_view *last, const render_view *view) {
    const uint32_t block = wlk_clouds_ray_block(view);
    const float change = wlk_maxf(wlk_clouds_change(&last->sky, &pass->sky),
                                  (float)(fabs(pass->drift.age_s - last->drift.age_s) / OUTDATING_S));
    const bool anew = view->block.age == 0 || last->rays.block != (int32_t)block || change >= 1;
    last->age = anew ? 0 : last->age + 1;
    const uint32_t visits = last->age / (block * block);
    const ivec2 chosen = chosen_pixel(block, last->age);
    const ivec2 count = squares_over(view->width, view->height, block);
    const ivec2 texels = squares_over(view->largest_width, view->largest_height, block);
    const vec2 texel = {1 / (float)texels.x, 1 / (float)texels.y};
    const float per_block = 1 / (float)block;
    return (struct cloud_rays_block){
        .chosen = chosen,
        .count = count,
        .uv_per_px = {texel.x * per_block, texel.y * per_block},
        .first_uv = {texel.x * (0.5f - (float)chosen.x * per_block), texel.y * (0.5f - (float)chosen.y * per_block)},
        .last_uv = {texel.x * ((float)count.x - 0.5f), texel.y * ((float)count.y - 0.5f)},
        .per_block = per_block,
        .block = (int32_t)block,
        .fresh = wlk_maxf(1 / (float)(visits + 1), LEAST_FRESH),
        .turn = {(float)wlk_wrap(visits * 0.6180339887, 1), (float)wlk_wrap(visits * 0.4142135624, 1)},
        .drift_m = wlk_cloud_layer_moved_m(&last->sky, &pass->sky, 0),
        .higher_drift_m = {wlk_cloud_layer_gained_m(&last->sky, &pass->sky, 1),
                           wlk_cloud_layer_gained_m(&last->sky, &pass->sky, 2)},
        .unrest = anew ? 1 : change,
    };
}

static gpu_image *slices(const render_view *view, const char *name, gpu_format format, ivec2 size, uint32_t count) {
    return wlk_gpu_image(
        view->scope, &(gpu_image_desc){name, format, (uint32_t)size.x, (uint32_t)size.y, count, .usage = GPU_STORAGE});
}

static gpu_image *image(const render_view *view, const char *name, gpu_format format, ivec2 size) {
    return slices(view, name, format, size, 0);
}

// Two images that change roles in every frame.
static void swap_pair(const render_view *view, const char *const names[4], ivec2 size, uint32_t newest) {
    wlk_gpu_alias(view->scope, names[2], image(view, names[newest], GPU_RGBA16F, size));
    wlk_gpu_alias(view->scope, names[3], image(view, names[1 - newest], GPU_RGBA16F, size));
}

static void make_images(const render_view *view, const cloud_view *state, bool has_bodies) {
    static const char *const HISTORIES[] = {"cloud history 0", "cloud history 1", "cloud_history",
                                            "cloud_last_history"};
    static const char *const DISTANCES[] = {"cloud distances 0", "cloud distances 1", "cloud_distances",
                                            "cloud_last_distances"};
    const ivec2 pixels = {(int32_t)view->largest_width, (int32_t)view->largest_height};
    const ivec2 squares = squares_over(view->largest_width, view->largest_height, (uint32_t)state->rays.block);
    const ivec2 summaries = state->rays.block > 1 ? squares : (ivec2){1, 1};
    image(view, "cloud_far", GPU_RGBA16F, squares);
    image(view, "cloud_near", GPU_RGBA16F, squares);
    const bool has_extras = has_bodies || (view->camera.flags & WLK_CAMERA_SHADER_INPUTS);
    slices(view, "cloud_extras", GPU_RGBA16F, has_extras ? squares : (ivec2){1, 1}, 2);
    image(view, "cloud_least", GPU_RGBA16F, summaries);
    image(view, "cloud_most", GPU_RGBA16F, summaries);
    image(view, "cloud_shift", GPU_RGBA16F, summaries);
    image(view, "cloud_motion", GPU_RGBA16F, summaries);
    slices(view, "cloud_traces", GPU_RGBA32F, summaries, TRACE_SLICES);
    slices(view, "body_rays", GPU_RGBA32F, has_bodies ? squares : (ivec2){1, 1}, BODY_RAY_SLICES);
    swap_pair(view, DISTANCES, squares, state->newest);
    swap_pair(view, HISTORIES, pixels, state->newest);
    image(view, "view_apparent", GPU_R32F, pixels);
}

static void run(const render_view *view, const char *name, gpu_pipeline *pipeline, ivec2 threads) {
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {name, "clouds"},
                                                  .pipeline = pipeline,
                                                  .threads = {(uint32_t)threads.x, (uint32_t)threads.y}});
}

static gpu_pipeline *march_for(const cloud_pass *pass, const render_frame *frame) {
    if (wlk_air_is_clear(frame)) {
        return pass->volumes.count > 0 ? pass->joined_clear_march : pass->clear_march;
    }
    return pass->volumes.count > 0 ? pass->joined_march : pass->march;
}

// The probe reads the shadows, so they let it pass once.
static void shade_beside(cloud_pass *pass, const render_frame *frame, const char *label, bool probed) {
    if (pass->owes_shadows) {
        pass->shadows_waited = probed && !pass->shadows_waited;
        if (!pass->shadows_waited) {
            wlk_clouds_shade_share(pass, frame, label);
        }
    }
    pass->owes_shadows = false;
}

// A march lasts as long as its longest ray, and leaves most of the GPU idle toward its end. So work that it does not
// read is queued beside it: the cirrus, and in the frame's first view the probe and the caches.
static void march(cloud_pass *pass, const render_view *view, const struct cloud_rays_block *rays) {
    static const char LAYERS[] = "cloud trace, cirrus and caches";
    static const char BODIES[] = "body march and caches";
    const bool has_bodies = pass->volumes.count > 0;
    const bool probed = wlk_probe_trace_beside(view->frame, (gpu_label){has_bodies ? BODIES : LAYERS, "clouds"});
    if (has_bodies) {
        run(view, BODIES, pass->volumes.march, rays->count);
        shade_beside(pass, view->frame, BODIES, probed);
    }
    if (rays->block > 1) {
        run(view, LAYERS, pass->trace, rays->count);
    }
    shade_beside(pass, view->frame, LAYERS, probed);
    if (pass->owes_bodies) {
        wlk_volumes_refresh_share(&pass->volumes, view->frame, LAYERS);
        pass->owes_bodies = false;
    }
    wlk_cirrus_squares(view, (gpu_label){LAYERS, "clouds"});
    run(view, "cloud march and light", march_for(pass, view->frame), rays->count);
}

void wlk_clouds_draw(void *state, void *view_state, const render_view *view) {
    cloud_pass *pass = state;
    cloud_view *own = view_state;
    own->rays = plan_rays(pass, own, view);
    own->drift = pass->drift;
    own->sky = pass->sky;
    own->newest = 1 - own->newest;
    const bool has_bodies = pass->volumes.count > 0;
    const bool cloudy = pass->sky.count > 0 || has_bodies;
    make_images(view, own, has_bodies);
    wlk_gpu_block(view->scope, "cloud_rays_block", &own->rays, sizeof own->rays);
    wlk_clouds_publish(pass, view->frame, view->scope, view->eye, view->block.pixel_angle);
    if (cloudy) {
        march(pass, view, &own->rays);
    } else {
        wlk_cirrus_squares(view, (gpu_label){"cirrus", "clouds"});
    }
    if (cloudy && own->rays.block > 1) {
        run(view, "cloud bounds", pass->bounds, own->rays.count);
    }
    wlk_air_layers(view);
    run(view, "cloud resolve and composite", pass->resolve,
        (ivec2){(int32_t)view->width, (int32_t)(view->height + 1) / 2});
}

void wlk_clouds_write_layer(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const cloud_pass *pass = state;
    const uint32_t wants_shadow[4] = {view->layer == WLK_LAYER_CLOUD_SHADOW};
    if (view->layer == WLK_LAYER_CLOUD_OPACITY || view->layer == WLK_LAYER_CLOUD_SHADOW) {
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"layer", "view"},
                                                      .pipeline = pass->layer,
                                                      .threads = {view->width, view->height},
                                                      .bindings = {{"cloud_layer_block", .data = wants_shadow,
                                                                    .bytes = sizeof wants_shadow}}});
    }
}
