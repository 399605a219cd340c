// soak_frames [FRAMES [SEED [BACKEND [WxH [FIRST_ACT]]]]] draws random worlds through random cameras, and requires
// finite pictures and flat memory. An act starts from an empty world and a cut, so it can be run again alone.
#include <stdlib.h>
#include <welkin/simulate.h>

#include "gpu/commotion.h"
#include "host/backend.h"
#include "picture/aim.h"
#include "tally.h"

enum {
    ACT_FRAMES = 50,
    VIEWS = 3,
    MEASURES = 10,
    RESTING_FRAMES = 12, // staging memory goes back after 8
    MOST_REPORTS = 40,
};

#define GROWTH 1.02 // from the first half's most to the second half's least: the pools' slack comes and goes

static byte_tally host_memory;

static struct {
    uint32_t width, height;
    wlk_world *world;
    host *host;
    wlk_view *views[VIEWS];
    wlk_bytes blank;
    wlk_contact_id contact;
    void *texels;
    uint64_t act, frames, values, failures;
    bool on_gpu, has_failed; // in this act
} soak;

// What stays the same for some frames.
typedef struct scene {
    picture_pose pose;
    double ortho_m, speed_m, turn_deg;
    uint32_t width, height, views, camera_flags;
    host_shot shot;
    wlk_key_light key_light;
    wlk_lamp lamps[COMMOTION_LAMPS];
} scene;

static const wlk_allocator COUNTED = {allocate_counted, release_counted, &host_memory};

static void check(wlk_status status) {
    if (status != WLK_OK) {
        printf("act %llu, frame %llu: %s\n", (unsigned long long)soak.act, (unsigned long long)soak.frames,
               wlk_error_message());
        exit(EXIT_FAILURE);
    }
}

static void print_state(const scene *now) {
    static const char *const QUALITIES[] = {"high", "low", "medium", "high", "ultra", "reference"};
    const picture_pose *pose = &now->pose;
    printf("  welkin render --eye %.9g,%.9g,%.9g --look %.9g,%.9g --fov %.9g --size %ux%u --quality %s --sim %s",
           pose->eye.x, pose->eye.y - on_ground(soak.world, pose->eye.x, 0, pose->eye.z).y, pose->eye.z,
           fmod(pose->heading_deg, 360), pose->pitch_deg, pose->fov_deg, now->width, now->height,
           QUALITIES[now->shot.quality], soak.on_gpu ? "gpu" : "cpu");
    if (now->ortho_m > 0) {
        printf(" --ortho %.9g", now->ortho_m);
    }
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        char value[WLK_SETTING_TEXT_BYTES];
        check(wlk_settings_get(wlk_world_settings(soak.world), info.name, value));
        if (strcmp(value, info.default_value) != 0) {
            printf(" --set %s=%s", info.name, value);
        }
    }
    printf("\n  with %u lamps, %s key light, omit 0x%x, camera flags 0x%x, layer %d\n", now->shot.lamp_count,
           now->shot.key_light ? "a" : "no", now->shot.omit, now->camera_flags, (int)now->shot.layer);
}

static void require_finite(const scene *now, host_image image, const char *name) {
    const host_api api = host_backend(soak.host);
#ifdef HOST_HAS_OPENGL
    const host_driver *driver = api == HOST_VULKAN ? &HOST_VULKAN_DRIVER : &HOST_OPENGL_DRIVER;
#else
    const host_driver *driver = &HOST_VULKAN_DRIVER;
#endif
    const wlk_image *lent = driver->lend(host_device(soak.host, api), image);
    if (lent->format == WLK_FORMAT_RGBA8) {
        return;
    }
    check(driver->read(host_device(soak.host, api), image, soak.texels));
    const size_t count = (size_t)lent->width * lent->height * 4;
    size_t bad = 0;
    size_t last = 0;
    bool has_nan = false;
    for (size_t i = 0; i < count; i++) {
        const bool is_half = lent->format == WLK_FORMAT_RGBA16F;
        const uint32_t bits = is_half ? ((uint16_t *)soak.texels)[i] & 0x7fffU : ((uint32_t *)soak.texels)[i] << 1 >> 1;
        const uint32_t infinity = is_half ? 0x7c00U : 0x7f800000U;
        bad += bits >= infinity;
        last = bits >= infinity ? i : last;
        has_nan |= bits > infinity;
    }
    soak.values += count;
    if (bad > 0 && !soak.has_failed && soak.failures++ < MOST_REPORTS) {
        printf("act %llu, its frame %llu: %zu of %zu values of the %s are %s, the last at %zu,%zu in channel %zu\n",
               (unsigned long long)soak.act, (unsigned long long)(soak.frames % ACT_FRAMES), bad, count, name,
               has_nan ? "NaN" : "infinite", last / 4 % lent->width, last / 4 / lent->width, last % 4);
        print_state(now);
    }
    soak.has_failed |= bad > 0;
}

static wlk_point any_eye(luck *l) {
    wlk_storm_cell cell = {.size = sizeof cell};
    if (one_in(l, 3) && wlk_storm_cell_get(soak.world, 0, &cell) == WLK_OK) {
        return (wlk_point){cell.center_m[0], between(l, 0, (double)cell.top_m), cell.center_m[1]};
    }
    const double reach_m = ANY(l, double, 0, 3, 3, 3, 30, 2000, 1e5, 1e7, 3e8);
    const double x = reach_m * between(l, -1, 1);
    const double z = reach_m * between(l, -1, 1);
    const double aloft_m = decades(l, 100, 2e4);
    const double orbit_m = decades(l, 6e4, 3e8);
    const double buried_m = -decades(l, 0.01, 1e4);
    return on_ground(soak.world, x, ANY(l, double, 0, 0.05, 1.7, 1.7, 1.7, 20, aloft_m, aloft_m, orbit_m, buried_m), z);
}

static void choose_scene(luck *l, scene *now) {
    *now = (scene){.pose.eye = any_eye(l), .width = soak.width, .height = soak.height};
    const double pitch_deg = between(l, -90, 90);
    now->pose.heading_deg = one_in(l, 3) ? 0 : between(l, 0, 360);
    now->pose.pitch_deg = ANY(l, double, 90, -90, 0, 5, -20, pitch_deg, pitch_deg);
    now->pose.fov_deg = ANY(l, double, 0.01, 2, 45, 45, 60, 90, 150, 179);
    now->ortho_m = one_in(l, 6) ? decades(l, 0.1, 1e6) : 0;
    now->speed_m = ANY(l, double, 0, 0, 0.03, 1, 300);
    now->turn_deg = ANY(l, double, 0, 0, 0.5, 100);
    if (one_in(l, 4)) {
        now->width = one_in(l, 4) ? 1 : 1 + below(l, soak.width);
        now->height = one_in(l, 4) ? 1 : 1 + below(l, soak.height);
    }
    now->views = one_in(l, 6) ? VIEWS : 1;
    now->camera_flags = one_in(l, 3) ? below(l, 32) : 0;
    now->shot.quality = (wlk_quality)below(l, 6);
    now->shot.omit = one_in(l, 6) ? below(l, 32) : 0;
    now->shot.overlay = one_in(l, 20);
    now->shot.lamps = now->lamps;
    now->shot.lamp_count = ANY(l, uint32_t, 0, 0, 1, 5, COMMOTION_LAMPS);
    for (uint32_t i = 0; i < now->shot.lamp_count; i++) {
        now->lamps[i] = any_lamp(l, now->pose.eye);
    }
    const float lux = ANY(l, float, 0, 1, 1e5f);
    now->key_light = (wlk_key_light){sizeof now->key_light, {0}, {lux, lux, lux}, {lux / 8, 0, lux / 4}};
    now->key_light.direction[below(l, 3)] = 1;
    now->shot.key_light = one_in(l, 10) ? &now->key_light : NULL;
}

static void draw(const scene *now, uint32_t frame) {
    host_shot shots[VIEWS];
    for (uint32_t i = 0; i < now->views; i++) {
        check(soak.views[i] ? WLK_OK : wlk_view_create(host_renderer(soak.host), &soak.views[i]));
        shots[i] = now->shot;
        shots[i].view = soak.views[i];
        check(aim_shot(soak.world, &now->pose, now->ortho_m, now->width, now->height, &shots[i]));
        shots[i].camera.flags = now->camera_flags;
        shots[i].camera.view[12] -= 0.064f * (float)i;
        wlk_camera_jitter(&shots[i].camera, frame);
    }
    check(wlk_world_set_focus(soak.world, &shots[0].focus));
    check(host_draw_views(soak.host, shots, now->views));
}

static void destroy_views(void) {
    for (int i = 0; i < VIEWS; i++) {
        wlk_view_destroy(soak.views[i]);
        soak.views[i] = NULL;
    }
}

static void use_gpu(bool on_gpu) {
    check(wlk_renderer_set_executor(host_renderer(soak.host), on_gpu ? WLK_EXECUTOR_GPU : WLK_EXECUTOR_CPU));
    soak.on_gpu = on_gpu;
}

static void save_and_load(void) {
    wlk_bytes save = {0};
    wlk_status status = wlk_world_save(soak.world, &save);
    for (int frames = 0; status == WLK_PENDING && frames < 64; frames++) {
        check(host_simulate(soak.host));
        status = wlk_world_save(soak.world, &save);
    }
    check(status);
    check(wlk_world_load(soak.world, save.data, save.count));
    wlk_release(&COUNTED, save.data);
}

static void start_world(luck *l) {
    destroy_views();
    check(wlk_world_load(soak.world, soak.blank.data, soak.blank.count));
    check(wlk_world_set(soak.world, "weather.preset", any_preset(soak.world, l)));
    choose_place_and_time(soak.world, l);
    choose_land(soak.world, l);
    for (uint32_t left = ANY(l, uint32_t, 0, 2, 6, 20); left > 0; left--) {
        set_any_look(soak.world, l);
    }
    add_things(soak.world, l);
    check(wlk_world_skip(soak.world, ANY(l, double, 0, 3600, 40000)));
    check(one_in(l, 4) ? WLK_OK : wlk_world_settle(soak.world));
}

static void change_something(luck *l, scene *now) {
    const uint32_t change = below(l, 100);
    if (change < 12) {
        choose_scene(l, now);
    } else if (change < 17) {
        now->shot.quality = (wlk_quality)below(l, 6);
    } else if (change < 20) {
        check(wlk_world_force_preset(soak.world, any_preset(soak.world, l), ANY(l, double, 0, 0.3)));
    } else if (change < 25) {
        set_any_look(soak.world, l);
    } else if (change == 25) {
        destroy_views();
    } else if (change == 26) {
        use_gpu(!soak.on_gpu);
    } else if (change == 27) {
        save_and_load();
    } else if (change == 28) {
        choose_place_and_time(soak.world, l);
    }
}

static void play_act(uint64_t seed, uint64_t last_frame) {
    static const wlk_format OUTPUTS[] = {WLK_FORMAT_RGBA32F, WLK_FORMAT_RGBA16F, WLK_FORMAT_RGBA8};
    luck l = {wlk_random_branch(wlk_random_for(seed, "acts"), soak.act), 0};
    scene now;
    soak.has_failed = false;
    start_world(&l);
    use_gpu(one_in(&l, 2));
    choose_scene(&l, &now);
    for (uint32_t frame = 0; frame < ACT_FRAMES && soak.frames < last_frame; frame++, soak.frames++) {
        stir(soak.world, &l, soak.contact);
        check(wlk_world_advance(soak.world, ANY(&l, double, 0, 0.016, 0.016, 0.033, 0.25)));
        now.shot.output = OUTPUTS[one_in(&l, 4) ? below(&l, 3) : 0];
        now.shot.layer = (wlk_layer)(now.shot.output == WLK_FORMAT_RGBA32F && one_in(&l, 8) ? 1 + below(&l, 5) : 0);
        now.shot.frame_flags = one_in(&l, 12) ? below(&l, 4) : 0;
        // Reading waits for the GPU, so some frames are repeated to have others in flight.
        for (uint32_t left = one_in(&l, 16) ? 4 : 1; left > 0; left--) {
            draw(&now, frame);
        }
        require_finite(&now, HOST_COLOR, "host's colour");
        require_finite(&now, HOST_OUTPUT, now.shot.output == WLK_FORMAT_RGBA16F ? "motion" : "output");
        now.pose.eye.z -= now.speed_m;
        now.pose.heading_deg += now.turn_deg;
        change_something(&l, &now);
    }
}

// In the same state every time: the host's bytes, its blocks and the GPU's bytes.
static void measure(uint32_t frames, double held[3]) {
    destroy_views();
    use_gpu(false);
    check(wlk_world_load(soak.world, soak.blank.data, soak.blank.count));
    const scene rest = {{{0, 2, 0}, 0, 10, 45},
                        .width = soak.width,
                        .height = soak.height,
                        .views = 1,
                        .shot = {.quality = WLK_QUALITY_LOW, .output = WLK_FORMAT_RGBA32F}};
    for (uint32_t frame = 0; frame < frames; frame++) {
        check(wlk_world_advance(soak.world, 1.0 / WLK_TICKS_PER_SECOND));
        draw(&rest, frame);
    }
    held[0] = (double)host_memory.held;
    held[1] = (double)host_memory.blocks;
    held[2] = (double)wlk_renderer_memory_bytes(host_renderer(soak.host));
    printf("after %llu frames: %.0f bytes of the host's in %.0f blocks, and %.0f of the GPU's\n",
           (unsigned long long)soak.frames, held[0], held[1], held[2]);
}

// Caches and pools grow to fit the most that was asked of them, so memory is judged only over many acts.
static bool play(uint64_t frames, uint64_t seed) {
    const uint64_t stride = frames / ACT_FRAMES / MEASURES;
    double early[3] = {0};
    double late[3] = {0};
    double held[3] = {0};
    for (uint64_t played = 1; soak.frames < frames; played++, soak.act++) {
        play_act(seed, frames);
        if (stride == 0 || played % stride != 0) {
            continue;
        }
        measure(RESTING_FRAMES, held);
        for (int i = 0; i < 3; i++) {
            if (2 * soak.frames <= frames) {
                late[i] = (double)INFINITY;
                early[i] = fmax(early[i], held[i]);
            } else {
                late[i] = fmin(late[i], held[i]);
            }
        }
    }
    return late[0] <= GROWTH * early[0] && late[1] <= GROWTH * early[1] && late[2] <= GROWTH * early[2];
}

int main(int count, char **words) {
    char *times = "x18";
    const uint64_t frames = count > 1 ? strtoull(words[1], NULL, 10) : 4;
    const uint64_t seed = count > 2 ? strtoull(words[2], NULL, 10) : 1;
    soak.width = count > 4 ? (uint32_t)strtoul(words[4], &times, 10) : 32;
    soak.height = *times == 'x' ? (uint32_t)strtoul(times + 1, NULL, 10) : 0;
    soak.act = count > 5 ? strtoull(words[5], NULL, 10) : 0;
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    soak.texels = wlk_allocate(NULL, (size_t)soak.width * soak.height, 4 * sizeof(float));
    check(soak.texels ? create_small_world(&COUNTED, "64", 4, &soak.world) : WLK_OUT_OF_MEMORY);
    check(wlk_world_save(soak.world, &soak.blank));
    check(wlk_contact_add(soak.world, &(wlk_contact){sizeof(wlk_contact), .radii_m = {0.4f, 0.3f, 1}}, &soak.contact));
    check(host_create(soak.world, count > 3 ? words[3] : NULL, &soak.host));
    const double start_s = host_seconds();
    const bool is_flat = play(frames, seed);
    printf("%llu frames on %s in %.0f s: %llu values read, %llu acts with one that is not finite, memory %s\n",
           (unsigned long long)soak.frames, host_device_name(soak.host), host_seconds() - start_s,
           (unsigned long long)soak.values, (unsigned long long)soak.failures, is_flat ? "did not grow" : "GREW");
    destroy_views();
    host_destroy(soak.host);
    wlk_release(&COUNTED, soak.blank.data);
    wlk_world_destroy(soak.world);
    wlk_release(NULL, soak.texels);
    printf("%zu blocks left at the end\n", (size_t)host_memory.blocks);
    return is_flat && soak.failures == 0 && host_memory.blocks == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
