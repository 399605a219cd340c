// What the fuzz targets share.
#ifndef TESTS_FUZZ_RIG_H
#define TESTS_FUZZ_RIG_H

#include <welkin/base.h>

// Each target defines this, and returns 0.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes); // NOLINT(readability-identifier-naming)

// Ends the process as a crash would, so that the input is kept.
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// Writes a file of that name in the process's own folder. The path lasts until the next call.
const char *fuzz_file(const char *name, const void *data, size_t bytes);

// Has at most 256 MB out on loan.
wlk_allocator fuzz_allocator(void);

// The bytes that it has lent and not had back.
size_t fuzz_bytes_held(void);

#endif
