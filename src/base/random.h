// Counter-based random numbers. A value is a hash of the seed, the system and a counter, so there is no state to save
// and the order of asking does not matter.
#ifndef WLK_BASE_RANDOM_H
#define WLK_BASE_RANDOM_H

#include <stdint.h>

// One system's sequence under one seed.
typedef struct wlk_random {
    uint64_t key;
} wlk_random;

// The output function of SplitMix64 (Steele, Lea and Flood 2014).
static inline uint64_t wlk_mix64(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

static inline uint64_t wlk_random_u64(wlk_random random, uint64_t counter) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    return wlk_mix64(random.key + (counter + 1) * golden_ratio);
}

// A sequence of its own for one tick, cell or octave.
static inline wlk_random wlk_random_branch(wlk_random random, uint64_t index) {
    return (wlk_random){wlk_mix64(wlk_random_u64(random, index))};
}

// Systems are told apart by name, such as "clouds", so that adding one changes no other's numbers.
static inline wlk_random wlk_random_for(uint64_t seed, const char *system) {
    wlk_random random = {wlk_mix64(seed)};
    for (const char *c = system; *c; c++) {
        random = wlk_random_branch(random, (unsigned char)*c);
    }
    return random;
}

// Also the way to key a kernel, which goes on with the 32-bit hashes of base/dialect.h.
static inline uint32_t wlk_random_u32(wlk_random random, uint64_t counter) {
    return (uint32_t)(wlk_random_u64(random, counter) >> 32);
}

// 0 to 1, the latter excluded.
static inline float wlk_random_unit(wlk_random random, uint64_t counter) {
    return (float)(wlk_random_u32(random, counter) >> 8) * 0x1p-24f;
}

#endif
