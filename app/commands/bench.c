// welkin bench: chooses what to measure.
#include "commands/bench_fidelity.h"
#include "commands/bench_kernels.h"
#include "commands/bench_passes.h"
#include "commands/command.h"

static wlk_status run(const arguments *args) {
    if (args->values[OPTION_FIDELITY] || args->values[OPTION_PAIR]) {
        return bench_fidelity(args);
    }
    return args->values[OPTION_CPU] ? bench_kernels(args) : bench_passes(args);
}

const command bench_command = {
    .name = "bench",
    .usage = "[SCENE]",
    .summary = "Times every GPU pass, from a moving camera, or every grid kernel",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_CAMERA | GROUP_BACKEND | GROUP_SIM | GROUP_BENCH,
    .examples = {"scenes/demo.yaml", "--weather overcast --quality medium --size 3840x2160 --json", "--cpu --threads 1",
                 "--terrain hills --sim gpu --flood", "scenes/noon.yaml --quality medium --fidelity"},
    .run = run,
};
