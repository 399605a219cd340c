// Saves with right CRCs and any contents.
#include "fuzz/forged.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    return fuzz_recipe(data, bytes, false);
}
