// The arguments of one call. Each is sound, unless its turn to be spoiled has come.
// Structs are described as in layout.h.
#ifndef TESTS_API_ARGUMENTS_H
#define TESTS_API_ARGUMENTS_H

#include "core/antics.h"

// Which arguments to spoil: none, some by chance, or from 0 on the one of that number among all the ways of all.
enum {
    SPOIL_NONE = -1,
    SPOIL_SOME = -2,
};

void arguments_begin(wlk_random random, int spoil);

// Checks the answers, which a failure must have left alone, and frees all. Returns what is wrong, or null.
const char *arguments_end(bool has_succeeded);

// For the story of what was spoiled: the next argument begins, and something to add.
void arguments_next(void);
void arguments_tell(const char *detail);
const char *arguments_story(void);

int arguments_ways(void); // in which those so far could have been spoiled
bool arguments_are_finite(void);
bool arguments_are_by_chance(void);

dice *sound_dice(void);

// One of so many ways to spoil what is being drawn; or -1, to leave it sound.
int spoiled(int ways);

#define OR_NULL(pointer) (spoiled(1) < 0 ? (pointer) : NULL)

static inline double between(double low, double high) {
    return roll(sound_dice(), low, high);
}

static inline float betweenf(double low, double high) {
    return (float)between(low, high);
}

static inline uint32_t below(size_t count) {
    return pick(sound_dice(), count);
}

double number(double sound);
float numberf(float sound);
uint32_t word(uint32_t sound);
wlk_time instant(wlk_time sound);
const char *text(const char *sound);

// Seconds to be simulated: never spoiled into something that is allowed, and long.
double duration(double sound_s);

// A count of the caller's items: spoiled only downward, or in any way if the call knows what it must be.
uint32_t at_most(size_t count);
size_t exactly(size_t count);

// These copy to a block of just the right size. A field or an item may be spoiled, and the first two may give null.
void *given(const void *sound, size_t bytes, const char *layout);
void *given_bytes(const void *sound, size_t bytes);
void *given_items(const void *sound, size_t count, size_t item_bytes, const char *layout);

// Room for answers, or null. Unless `keep` is null it gets them after a success.
void *answer(size_t count, size_t item_bytes, const char *layout, void (*keep)(const void *answer));

#define IN(type, layout, ...) ((type *)given((type[]){__VA_ARGS__}, sizeof(type), layout))
#define OUT(type, layout) ((type *)answer(1, sizeof(type), layout, NULL))
#define OUTS(count, type, layout) ((type *)answer(count, sizeof(type), layout, NULL))
#define VALUE(type, layout, ...) (*(type *)given_items(&(type){__VA_ARGS__}, 1, sizeof(type), layout))

#endif
