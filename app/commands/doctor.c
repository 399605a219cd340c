// welkin doctor: tells whether each variant and each device runs the grid kernels to the right bits.
#include "cli/choices.h"
#include "commands/command.h"
#include "setup/device.h"
#include <stdio.h>
#include <welkin/kernels.h>
#include <welkin/shelter.h>
#include <welkin/wind_field.h>

#define MOST_CHECKS 128U
#define MOST_FRAMES 16 // before a result comes back
#define STROLL_STEPS 4

// The checksum of each kernel's trial, and last, unless a variant was named, that of a whole wind field.
typedef struct findings {
    const char *names[MOST_CHECKS];
    uint64_t checksums[MOST_CHECKS];
    uint32_t count;
} findings;

// `gpu` is null on the CPU.
typedef struct patient {
    wlk_world *world;
    host *gpu;
} patient;

static void note(findings *found, const char *name, uint64_t checksum) {
    found->names[found->count] = name;
    found->checksums[found->count++] = checksum;
}

static wlk_status record_frame(const patient *self, int frame) {
    if (frame == MOST_FRAMES || !self->gpu) {
        return wlk_fail(WLK_DEVICE_ERROR, "no result came back in %d frames", frame);
    }
    return host_simulate(self->gpu);
}

// The sides are no multiple of a vector's length, nor of a group's.
static wlk_status try_kernel(const patient *self, uint32_t index, const char *variant, uint64_t *checksum) {
    const wlk_trial_desc desc = {sizeof desc, index, variant, .columns = 45, .rows = 19, .layers = 5};
    wlk_trial *trial = NULL;
    wlk_trial_result result = {.size = sizeof result};
    wlk_status status = wlk_trial_create(self->world, &desc, &trial);
    status = status ? status : wlk_trial_run(trial);
    status = status ? status : wlk_trial_get(trial, &result);
    for (int frame = 0; status == WLK_OK && result.pending; frame++) {
        status = record_frame(self, frame);
        status = status ? status : wlk_trial_get(trial, &result);
    }
    wlk_trial_destroy(trial);
    *checksum = result.checksum;
    return status;
}

static wlk_status try_kernels(const patient *self, const char *variant, findings *found) {
    wlk_kernel_info kernel = {.size = sizeof kernel};
    wlk_status status = WLK_OK;
    found->count = 0;
    for (uint32_t i = 0; status == WLK_OK && i + 1 < MOST_CHECKS && wlk_kernel_info_get(i, &kernel) == WLK_OK; i++) {
        uint64_t checksum = 0;
        status = try_kernel(self, i, variant, &checksum);
        note(found, kernel.name, checksum);
    }
    return status;
}

// Starts a field, and walks the focus through it for a second.
static wlk_status try_wind_field(const patient *self, findings *found) {
    wlk_point focus = {0};
    wlk_status status = wlk_world_set_focus(self->world, &focus);
    status = status ? status : wlk_world_advance(self->world, 0);
    for (int step = 0; step < STROLL_STEPS && status == WLK_OK; step++) {
        focus.x += 5;
        status = wlk_world_set_focus(self->world, &focus);
        status = status ? status : wlk_world_advance(self->world, 1.0 / STROLL_STEPS);
        status = status || !self->gpu ? status : host_simulate(self->gpu);
    }
    wlk_wind_field field = {.size = sizeof field};
    status = status ? status : wlk_world_wind_field(self->world, &field);
    for (int frame = 0; status == WLK_OK && (field.state != WLK_WIND_FIELD_READY || field.age_s > 0); frame++) {
        status = record_frame(self, frame);
        status = status ? status : wlk_world_advance(self->world, 0);
        status = status ? status : wlk_world_wind_field(self->world, &field);
    }
    note(found, "a whole wind field", field.checksum);
    return status;
}

// A small field round a barn.
static wlk_status create_world(wlk_world **world) {
    static const char *const settings[][2] = {
        {"storms.enabled", "false"},      {"wind.cells", "32"}, {"wind.layers", "8"}, {"weather.wind_speed_ms", "9"},
        {"weather.wind_from_deg", "250"},
    };
    const wlk_blocker barn = {sizeof barn, WLK_BLOCKER_BOX, {.position = {3, 4, -5}}, .half_extents_m = {6, 4, 11}};
    wlk_blocker_id id = 0;
    wlk_status status = wlk_world_create(NULL, world);
    for (size_t i = 0; i < COUNT_OF(settings) && status == WLK_OK; i++) {
        status = wlk_world_set(*world, settings[i][0], settings[i][1]);
    }
    return status ? status : wlk_blocker_add(*world, &barn, &id);
}

// Prints a verdict, and what differs. True if nothing does.
static bool judge(const findings *found, const findings *right) {
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        wrong += found->checksums[i] != right->checksums[i];
    }
    printf("%s, %lu of %lu checksums agree\n", wrong ? "NOT EXACT" : "exact", (unsigned long)(found->count - wrong),
           (unsigned long)found->count);
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->checksums[i] != right->checksums[i]) {
            printf("  %-24s %016llx\n", found->names[i], (unsigned long long)found->checksums[i]);
        }
    }
    return wrong == 0;
}

static wlk_status examine_processor(findings *right, bool *exact) {
    patient self = {0};
    wlk_status status = create_world(&self.world);
    status = status ? status : try_kernels(&self, wlk_kernel_variant(0), right);
    status = status ? status : try_wind_field(&self, right);
    for (uint32_t i = 0; status == WLK_OK && i < right->count; i++) {
        printf("%-26s %016llx\n%s", right->names[i], (unsigned long long)right->checksums[i],
               i + 1 == right->count ? "\n" : "");
    }
    for (uint32_t i = 0; status == WLK_OK && wlk_kernel_variant(i); i++) {
        findings found;
        status = try_kernels(&self, wlk_kernel_variant(i), &found);
        if (status == WLK_OK) {
            printf("cpu %s: ", wlk_kernel_variant(i));
            *exact = judge(&found, right) && *exact;
        }
    }
    wlk_world_destroy(self.world);
    return status;
}

// A machine need not have every graphics API.
static wlk_status examine_device(const char *backend, const findings *right, bool *exact) {
    patient self = {0};
    wlk_status status = create_world(&self.world);
    if (status == WLK_OK && device_open_executor(self.world, backend, &self.gpu) != WLK_OK) {
        printf("%s: not available: %s\n", backend, wlk_error_message());
    } else if (status == WLK_OK) {
        findings found;
        status = try_kernels(&self, NULL, &found);
        status = status ? status : try_wind_field(&self, &found);
        if (status == WLK_OK) {
            printf("%s, %s: ", backend, host_device_name(self.gpu));
            *exact = judge(&found, right) && *exact;
        }
    }
    host_destroy(self.gpu);
    wlk_world_destroy(self.world);
    return status;
}

static wlk_status run(const arguments *args) {
    if (args->operand) {
        return wlk_fail(WLK_INVALID, "doctor takes no file, and was given '%s'", args->operand);
    }
    device_choice choice;
    findings right = {0};
    bool exact = true;
    wlk_status status = device_read(args, &choice);
    status = status ? status : examine_processor(&right, &exact);
    for (uint32_t i = 0; i < BACKEND_COUNT && status == WLK_OK; i++) {
        if (!args->values[OPTION_BACKEND] || choice.backend == BACKEND_CHOICES[i]) {
            status = examine_device(BACKEND_CHOICES[i], &right, &exact);
        }
    }
    if (status == WLK_OK && !exact) {
        return wlk_fail(WLK_DEVICE_ERROR, "some kernels give other bits on an executor marked NOT EXACT");
    }
    return status;
}

const command doctor_command = {
    .name = "doctor",
    .usage = "",
    .summary = "Lists devices, and whether each runs the grid kernels exactly",
    .groups = GROUP_BACKEND,
    .examples = {"", "--backend opengl"},
    .run = run,
};
