// EPW files.
#include "records.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    try_record(fuzz_file("weather.epw", data, bytes), 0);
    return 0;
}
