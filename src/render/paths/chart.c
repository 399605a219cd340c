#include "render/paths/chart.h"

#include "render/paths/pieces.h"

enum {
    ROW_WORDS = 4,
    PIECE_WORDS = sizeof(path_piece) / sizeof(uint32_t),
    FEWEST_BUCKETS = 1024,
};

_Static_assert(PIECE_WORDS == 3 * ROW_WORDS, "the shader reads three rows");

// The pieces are gone through three times.
typedef enum chart_step {
    MEASURING,
    COUNTING,
    FILLING,
} chart_step;

typedef struct chart_level {
    double cell_m;
    uint32_t *words;
    chart_step step;
    uint32_t pieces, entries;
    uint32_t mask;
    uint32_t next_piece, table; // words
} chart_level;

static void enter(chart_level *level, int x, int z) {
    if (level->step == MEASURING) {
        level->entries++;
        return;
    }
    uint32_t *bucket = &level->words[level->table + (chart_hash(x, z) & level->mask)];
    if (level->step == COUNTING) {
        ++*bucket;
    } else {
        level->words[--*bucket] = level->next_piece / ROW_WORDS;
    }
}

static void visit(void *context, const path_piece *piece, const leg *course) {
    const double half_diagonal = 0.7072;
    chart_level *level = context;
    const double cell_m = level->cell_m;
    const double reach_m = (double)piece->half_width_m + 0.5 * cell_m;
    const path_point middle = {course->start.x + 0.5 * course->run.x, course->start.z + 0.5 * course->run.z};
    const path_point half = {0.5 * fabs(course->run.x) + reach_m, 0.5 * fabs(course->run.z) + reach_m};
    for (int z = (int)floor((middle.z - half.z) / cell_m); z * cell_m <= middle.z + half.z; z++) {
        for (int x = (int)floor((middle.x - half.x) / cell_m); x * cell_m <= middle.x + half.x; x++) {
            const path_point centre = {(x + 0.5) * cell_m, (z + 0.5) * cell_m};
            if (path_length_m(leg_offset(course, centre)) <= reach_m + half_diagonal * cell_m) {
                enter(level, x, z);
            }
        }
    }
    level->pieces += level->step == MEASURING;
    if (level->step == FILLING) {
        memcpy(level->words + level->next_piece, piece, sizeof *piece);
        level->next_piece += PIECE_WORDS;
    }
}

// Places the level's pieces, table and lists from word `first`. Returns the word after them, which starts a row.
static uint32_t measure(chart_level *level, const route_list *routes, uint32_t index, uint32_t first) {
    *level = (chart_level){chart_cell_m(index), .step = MEASURING, .mask = FEWEST_BUCKETS - 1, .next_piece = first};
    wlk_paths_cut(routes, index, visit, level);
    while (level->mask < level->entries) {
        level->mask = 2 * level->mask + 1;
    }
    level->table = first + PIECE_WORDS * level->pieces;
    return (level->table + level->mask + 2 + level->entries + ROW_WORDS - 1) / ROW_WORDS * ROW_WORDS;
}

// Each bucket first gets the end of its list, and is wound back as that fills.
static void fill(chart_level *level, const route_list *routes, uint32_t index, uint32_t *words) {
    words[(size_t)ROW_WORDS * index] = level->mask;
    words[(size_t)ROW_WORDS * index + 1] = level->table;
    level->words = words;
    level->step = COUNTING;
    wlk_paths_cut(routes, index, visit, level);
    uint32_t end = level->table + level->mask + 2;
    for (uint32_t bucket = level->table; bucket <= level->table + level->mask + 1; bucket++) {
        end += words[bucket];
        words[bucket] = end;
    }
    level->step = FILLING;
    wlk_paths_cut(routes, index, visit, level);
}

uint32_t *wlk_paths_chart(const route_list *routes, const wlk_allocator *allocator, size_t *bytes) {
    chart_level levels[CHART_LEVELS];
    uint32_t count = ROW_WORDS * CHART_LEVELS;
    for (uint32_t i = 0; i < CHART_LEVELS; i++) {
        count = measure(&levels[i], routes, i, count);
    }
    uint32_t *words = wlk_allocate(allocator, count, sizeof *words);
    for (uint32_t i = 0; i < CHART_LEVELS && words; i++) {
        fill(&levels[i], routes, i, words);
    }
    *bytes = count * sizeof *words;
    return words;
}
