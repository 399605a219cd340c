#include "api/arguments.h"

#include "api/layout.h"
#include "base/sized.h"

#include <float.h>

enum {
    MOST_BLOCKS = 32,
    TAIL_BYTES = 24, // of a later release's struct
    UNWRITTEN = 0xff,
    LONG_TEXT_BYTES = 5000,
};

typedef struct block {
    uint8_t *bytes;
    size_t count, item_bytes, known_bytes; // the last is what the library knows of an item
    const char *layout;                    // null for what goes in
    uint32_t size;
    void (*keep)(const void *answer);
} block;

static struct {
    dice sound, chance;
    int spoil, ways, place;
    uint32_t odds; // against the spoiling of each field, when that is by chance; 0 for never
    bool is_finite;
    char story[400];
    block blocks[MOST_BLOCKS];
    size_t block_count;
} call;

// What is no number, and then a ladder with rungs on the usual limits.
static const double NUMBERS[] = {(double)NAN, HUGE_VAL, -HUGE_VAL, 1e300, -DBL_MAX,    1e30, -1e30,
                                 1e12,        -1e9,     1e8,       -1e7,  1e5,         -1e5, 1e3,
                                 -1,          0,        1e-3,      1e-30, DBL_TRUE_MIN};
static const float FLOATS[] = {NAN,   INFINITY, -INFINITY, FLT_MAX, 1e30f, -1e30f, 1e12f, 1e9f,   1e5f,
                               -1e5f, 1e4f,     1e3f,      4,       -1,    0,      1e-3f, 1e-30f, FLT_TRUE_MIN};
static const double DURATIONS_S[] = {(double)NAN, HUGE_VAL, -HUGE_VAL, 1e300, 1e30, 4e9, -1e9, -1, 0, DBL_TRUE_MIN};
static const uint32_t WORDS[] = {0, 1, 7, 99, 65537, INT32_MAX, 0x80000000U, UINT32_MAX};
static const uint32_t COUNTS[] = {0, 1, INT32_MAX, 0x80000000U, UINT32_MAX};
static const wlk_time TIMES[] = {INT64_MIN, INT64_MAX, -62135596800 * WLK_SECOND, 253402300799 * WLK_SECOND, -1};
static const char *const TEXTS[] = {
    "", " ", "\xff\xfe\xc3", "%s%n\n", "nan", "1e999", "auto", "0001-01-01T00:00+14:00", "9999-12-31T23:59:59-14:00"};

void arguments_begin(wlk_random random, int spoil) {
    call.sound = (dice){random, 0};
    call.chance = (dice){wlk_random_branch(random, 0), 0};
    call.spoil = spoil;
    call.ways = call.place = 0;
    call.odds = (const uint32_t[]){0, 0, 8, 40}[pick(&call.chance, 4)];
    call.is_finite = true;
    call.story[0] = '\0';
}

#define TELL(...) (void)snprintf(strchr(call.story, 0), sizeof call.story - strlen(call.story), __VA_ARGS__)

void arguments_next(void) {
    call.place++;
}

void arguments_tell(const char *detail) {
    TELL(": %s", detail);
}

bool arguments_are_by_chance(void) {
    return call.spoil == SPOIL_SOME;
}

const char *arguments_story(void) {
    return call.story;
}

int arguments_ways(void) {
    return call.ways;
}

bool arguments_are_finite(void) {
    return call.is_finite;
}

dice *sound_dice(void) {
    return &call.sound;
}

int spoiled(int ways) {
    int way = call.spoil - call.ways;
    if (call.spoil == SPOIL_SOME) {
        way = call.odds > 0 && pick(&call.chance, ways > 1 ? call.odds : 4 * call.odds) == 0
                  ? (int)pick(&call.chance, (size_t)ways)
                  : -1;
    }
    call.ways += ways;
    if (way < 0 || way >= ways) {
        return -1;
    }
    TELL(", argument %d spoiled in way %d of %d", call.place, way, ways);
    return way;
}

static uint8_t *new_block(block form) {
    assert_true(call.block_count < MOST_BLOCKS);
    const size_t bytes = form.count * form.item_bytes;
    form.bytes = malloc(bytes > 0 ? bytes : 1);
    assert_non_null(form.bytes);
    memset(form.bytes, UNWRITTEN, bytes);
    call.blocks[call.block_count++] = form;
    return form.bytes;
}

static void *copied(const void *sound, size_t bytes) {
    return memcpy(new_block((block){.count = 1, .item_bytes = bytes}), sound, bytes);
}

#define SPOIL_FROM(table, value) spoil_from(table, COUNT_OF(table), sizeof(table)[0], value)

static bool spoil_from(const void *table, size_t count, size_t bytes, void *value) {
    const int way = spoiled((int)count);
    if (way >= 0) {
        memcpy(value, (const uint8_t *)table + (size_t)way * bytes, bytes);
    }
    return way >= 0;
}

// The last two ways fill the room, and the very last leaves no terminator.
static bool spoil_text(char *room, size_t bytes) {
    const int way = spoiled(COUNT_OF(TEXTS) + 2);
    if (way >= (int)COUNT_OF(TEXTS)) {
        for (size_t i = 0; i < bytes; i++) {
            room[i] = "\xe2\x82\xac"[i % 3];
        }
        room[bytes - 1] = way == COUNT_OF(TEXTS) ? '\0' : 'x';
    } else if (way >= 0) {
        (void)snprintf(room, bytes, "%s", TEXTS[way]);
    }
    return way >= 0;
}

static bool spoil_field(char kind, void *at) {
    switch (kind) {
    case 'f':
        return SPOIL_FROM(FLOATS, at);
    case 'd':
        return SPOIL_FROM(NUMBERS, at);
    case 'q':
        return SPOIL_FROM(TIMES, at);
    case 'n':
        return SPOIL_FROM(COUNTS, at);
    case 'i':
    case 'u':
        return SPOIL_FROM(WORDS, at);
    case 'p':
        return spoil_from(&(void *){NULL}, 1, sizeof(void *), at);
    case 't':
        return spoil_text(at, WLK_SETTING_TEXT_BYTES);
    default:
        return false;
    }
}

static void spoil_fields(uint8_t *item, const shape *form) {
    for (const field *f = form->fields; f < form->fields + form->count; f++) {
        if (spoil_field(f->kind, item + f->offset)) {
            const double value = strchr("fd", f->kind) ? real_at(item + f->offset, f->bytes) : 0;
            TELL(": %c at byte %u (%g)", f->kind, (unsigned)f->offset, value);
            call.is_finite &= isfinite(value) != 0;
        }
    }
}

// The size that a struct states, and the bytes that it has: an earlier release's ends between two fields, and a
// wrong one may end within a pointer.
static uint32_t stated_size(const shape *form, size_t *bytes) {
    static const uint32_t UNSET[] = {0, 4, 9, WLK_LARGEST_STRUCT_BYTES + 4, UINT32_MAX - 3};
    const size_t within_last = *bytes > 8 && form->fields[form->count - 1].kind == 'p' ? *bytes - 4 : 0;
    const size_t cuts[] = {within_last, form->fields[2].offset, form->fields[(form->count + 1) / 2].offset,
                           form->fields[form->count - 1].offset, *bytes + TAIL_BYTES};
    const int way = spoiled(COUNT_OF(cuts) + COUNT_OF(UNSET));
    if (way >= (int)COUNT_OF(cuts)) {
        return UNSET[way - (int)COUNT_OF(cuts)];
    }
    *bytes = way >= 0 && cuts[way] > 0 ? cuts[way] : *bytes;
    return (uint32_t)*bytes;
}

double number(double sound) {
    return VALUE(double, "d", sound);
}

float numberf(float sound) {
    return VALUE(float, "f", sound);
}

uint32_t word(uint32_t sound) {
    return VALUE(uint32_t, "u", sound);
}

wlk_time instant(wlk_time sound) {
    return VALUE(wlk_time, "q", sound);
}

double duration(double sound_s) {
    (void)SPOIL_FROM(DURATIONS_S, &sound_s);
    return sound_s;
}

const char *text(const char *sound) {
    char room[LONG_TEXT_BYTES + 1] = "";
    const char *chosen = spoil_text(room, LONG_TEXT_BYTES) ? room : sound;
    return OR_NULL(copied(chosen, strlen(chosen) + 1));
}

uint32_t at_most(size_t count) {
    (void)spoil_from((const size_t[]){0, count / 2}, 2, sizeof count, &count);
    return (uint32_t)count;
}

size_t exactly(size_t count) {
    (void)spoil_from((const size_t[]){0, count - 1, count + 1, SIZE_MAX}, 4, sizeof count, &count);
    return count;
}

void *given_items(const void *sound, size_t count, size_t item_bytes, const char *layout) {
    const shape form = shape_of(layout, item_bytes);
    uint8_t *items = copied(sound, count * item_bytes);
    if (count > 0) {
        spoil_fields(items + below(count) * item_bytes, &form);
    }
    return items;
}

void *given_bytes(const void *sound, size_t bytes) {
    return OR_NULL(copied(sound, bytes));
}

void *given(const void *sound, size_t bytes, const char *layout) {
    uint8_t *whole = given_items(sound, 1, bytes, layout);
    if (*layout != 's') {
        return OR_NULL(whole);
    }
    const shape form = shape_of(layout, bytes);
    size_t held = bytes;
    const uint32_t size = stated_size(&form, &held);
    uint8_t *sized = new_block((block){.count = 1, .item_bytes = held});
    memcpy(sized, whole, held < bytes ? held : bytes);
    memcpy(sized, &size, sizeof size);
    return OR_NULL(sized);
}

void *answer(size_t count, size_t item_bytes, const char *layout, void (*keep)(const void *answer)) {
    if (spoiled(1) >= 0) {
        return NULL;
    }
    const shape form = shape_of(layout, item_bytes);
    size_t held = item_bytes;
    const uint32_t size = *layout == 's' ? stated_size(&form, &held) : UINT32_MAX;
    uint8_t *room = new_block((block){NULL, count, held, item_bytes, layout, size, keep});
    if (*layout == 's') {
        memcpy(room, &size, sizeof size);
    }
    return room;
}

static bool is_unwritten(const uint8_t *bytes, size_t from, size_t to) {
    while (from < to && bytes[from] == UNWRITTEN) {
        from++;
    }
    return from >= to;
}

static const char *fault_in_item(const block *room, const uint8_t *item, const shape *form) {
    for (const field *f = form->fields; f < form->fields + form->count && f->offset < room->item_bytes; f++) {
        const bool is_real = strchr("fd", f->kind) || (f->kind == 'g' && !is_unwritten(item + f->offset, 0, f->bytes));
        if (is_real && !isfinite(real_at(item + f->offset, f->bytes))) {
            TELL(", and byte %u of \"%s\"", (unsigned)f->offset, room->layout);
            return "an answer is not finite";
        }
        if (f->kind == 't' && !memchr(item + f->offset, 0, f->bytes)) {
            return "a text has no end";
        }
    }
    return is_unwritten(item, room->known_bytes, room->item_bytes) ? NULL : "a longer struct's tail was written";
}

static const char *fault_in(const block *room, bool has_succeeded) {
    const size_t skip = *room->layout == 's' ? sizeof room->size : 0;
    if (memcmp(room->bytes, &room->size, skip) != 0) {
        return "an answer's size was changed";
    }
    if (!has_succeeded) {
        return is_unwritten(room->bytes, skip, room->count * room->item_bytes) ? NULL : "a failure wrote an answer";
    }
    const shape form = shape_of(room->layout, room->known_bytes);
    const char *fault = NULL;
    for (size_t i = 0; i < room->count && !fault; i++) {
        fault = fault_in_item(room, room->bytes + i * room->item_bytes, &form);
    }
    if (room->keep) {
        room->keep(room->bytes);
    }
    return fault;
}

const char *arguments_end(bool has_succeeded) {
    const char *fault = NULL;
    for (; call.block_count > 0; call.block_count--) {
        const block *room = &call.blocks[call.block_count - 1];
        fault = room->layout && !fault ? fault_in(room, has_succeeded) : fault;
        free(room->bytes);
    }
    return fault;
}
