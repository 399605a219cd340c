#include "base/float_mode.h"

#if (defined(__x86_64__) || defined(_M_X64) || defined(__SSE2__)) && !defined(__wasm__)

#include <xmmintrin.h>

#define PLAIN 0x1f80U // MXCSR, with every exception masked

static wlk_float_mode read_mode(void) {
    return _mm_getcsr() & ~0x3fU;
}

static void write_mode(wlk_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

#define PLAIN 0U

static wlk_float_mode read_mode(void) {
    wlk_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode) : : "memory");
    return mode;
}

static void write_mode(wlk_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else // WebAssembly has only the plain mode. Other processors are left as they are.

#define PLAIN 0U

static wlk_float_mode read_mode(void) {
    return PLAIN;
}

static void write_mode(wlk_float_mode mode) {
    (void)mode;
}

#endif

void wlk_float_mode_set(wlk_float_mode mode) {
    if (read_mode() != mode) { // writing stalls the processor
        write_mode(mode);
    }
}

wlk_float_mode wlk_float_mode_make_plain(void) {
    const wlk_float_mode before = read_mode();
    wlk_float_mode_set(PLAIN);
    return before;
}
