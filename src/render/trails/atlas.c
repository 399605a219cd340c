#include "render/trails/atlas.h"

#include "base/maths.h"
#include "render/trails/layout.h"

GPU_SHADER(trails_crumbs_comp);
GPU_SHADER(trails_pages_comp);

enum {
    PAGE_SIDE = 40,   // WLK_TRAIL_PAGE
    MARKS_ROWS = 100, // of a page, with WLK_TRAIL_MORE_MARKS
    LEVELS = 3,       // of the relief
    FEWEST_PAGES = 64,
    MOST_NEWS = 1024, // patches; any more tiles go straight to the store, each with a barrier
    TILE_BYTES = 4 * TILE_WORDS,
};

_Static_assert(sizeof(trail_texels) == TILE_BYTES, "the patches hold every plane");

_Static_assert(TILE_WORDS == PAGE_STRIPS * STRIP_THREADS, "each thread stores a word of its tile");

static const uint32_t PAGES_BY_QUALITY[] = {[WLK_QUALITY_LOW] = MOST_PAGES / 4,
                                            [WLK_QUALITY_MEDIUM] = MOST_PAGES / 2,
                                            [WLK_QUALITY_HIGH] = MOST_PAGES,
                                            [WLK_QUALITY_ULTRA] = MOST_PAGES,
                                            [WLK_QUALITY_REFERENCE] = MOST_PAGES};

typedef struct atlas_room {
    page_table table;
    gpu_image *relief, *marks;
    gpu_buffer *store, *news_on_gpu;
    uint32_t news[MOST_NEWS * PATCH_WORDS + MOST_PAGES * JOB_WORDS];
} atlas_room;

void wlk_trail_atlas_create(trail_atlas *atlas, gpu_scope *scope) {
    atlas->crumbs = wlk_compute_pipeline(scope, &wlk_shader_trails_crumbs_comp);
    atlas->pages = wlk_compute_pipeline(scope, &wlk_shader_trails_pages_comp);
}

static gpu_image_desc texture_for(const char *name, gpu_format format, uint32_t capacity, uint32_t rows,
                                  uint32_t levels) {
    return (gpu_image_desc){name,
                            format,
                            capacity ? PAGES_IN_A_ROW * PAGE_SIDE : 1,
                            capacity ? TABLE_TILES + rows * (capacity / PAGES_IN_A_ROW) : 1,
                            .levels = capacity ? levels : 1,
                            .usage = GPU_STORAGE};
}

static void resize(trail_atlas *atlas, const render_frame *frame, uint32_t capacity) {
    const gpu_image_desc relief = texture_for("wlk_trail_relief", GPU_RGBA16F, capacity, PAGE_SIDE, LEVELS);
    const gpu_image_desc marks = texture_for("wlk_trail_marks", GPU_RGBA8, capacity, MARKS_ROWS, 1);
    gpu_image *relief_image = wlk_gpu_image(frame->scope, &relief);
    gpu_image *marks_image = wlk_gpu_image(frame->scope, &marks);
    gpu_buffer *store = wlk_gpu_buffer(frame->scope, "trail_store", capacity ? (size_t)capacity * TILE_BYTES : 4);
    gpu_buffer *news = wlk_gpu_buffer(frame->scope, "trail_news", capacity ? sizeof atlas->room->news : 4);
    wlk_gpu_share(frame->device);
    atlas->relief_texel = (vec2){1 / (float)relief.width, 1 / (float)relief.height};
    atlas->marks_texel = (vec2){1 / (float)marks.width, 1 / (float)marks.height};
    if (atlas->room) {
        atlas_room *room = atlas->room;
        memset(&room->table, 0, sizeof room->table);
        room->table.capacity = capacity;
        room->relief = relief_image;
        room->marks = marks_image;
        room->store = store;
        room->news_on_gpu = news;
    }
}

void wlk_trail_atlas_empty(trail_atlas *atlas, const render_frame *frame) {
    wlk_release(frame->allocator, atlas->room);
    atlas->room = NULL;
    resize(atlas, frame, 0);
}

static void make_crumbs(const trail_atlas *atlas, gpu_scope *scope) {
    for (uint32_t level = 0; level < LEVELS; level++) {
        wlk_gpu_dispatch(scope,
                         &(gpu_dispatch){.label = {"trail crumbs", "trails"},
                                         .pipeline = atlas->crumbs,
                                         .threads = {TABLE_TILES >> level, TABLE_TILES >> level},
                                         .bindings = {{"crumbs_level", .image = atlas->room->relief, .level = level}}});
    }
}

static bool make_room(trail_atlas *atlas, const render_frame *frame, uint32_t count) {
    atlas->room = atlas->room ? atlas->room : wlk_allocate(frame->allocator, 1, sizeof *atlas->room);
    if (!atlas->room) {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
        return false;
    }
    if (count > atlas->room->table.capacity) {
        uint32_t capacity = FEWEST_PAGES;
        while (capacity < count) {
            capacity *= 2;
        }
        resize(atlas, frame, capacity);
        make_crumbs(atlas, frame->scope);
    }
    return true;
}

static uint32_t traits_of(const trail_tile *tile) {
    const float DEEPEST_M = 0.5f; // WLK_TRAIL_DEEPEST_M
    const uint32_t water = (uint32_t)(255 * wlk_clampf(wlk_trail_water_m(tile) / DEEPEST_M, 0, 1) + 0.5f);
    const uint32_t soak = (uint32_t)(31 * wlk_clampf(tile->soak, 0, 1) + 0.5f);
    return (tile->is_sand ? SOURCE_SAND : 0) | soak << SOURCE_SOAK_SHIFT | water << SOURCE_WATER_SHIFT;
}

static inline void cut_plane(const void *plane, size_t texel_bytes, uint32_t patch, uint32_t *words) {
    const size_t across = TRAIL_TILE_SIDE / PATCH_SIDE;
    const size_t first = PATCH_SIDE * (patch / across * TRAIL_TILE_SIDE + patch % across);
    for (size_t row = 0; row < PATCH_SIDE; row++) {
        memcpy((char *)words + row * PATCH_SIDE * texel_bytes,
               (const char *)plane + (first + row * TRAIL_TILE_SIDE) * texel_bytes, PATCH_SIDE * texel_bytes);
    }
}

// Returns its hash.
static uint64_t cut_patch(const trail_texels *texels, uint32_t patch, uint32_t *words) {
    const uint64_t GOLDEN_BITS = 0x9e3779b97f4a7c15U;
    cut_plane(texels->snow, sizeof *texels->snow, patch, words + PATCH_SNOW);
    cut_plane(texels->ground, sizeof *texels->ground, patch, words + PATCH_GROUND);
    cut_plane(texels->edge, sizeof *texels->edge, patch, words + PATCH_EDGE);
    cut_plane(texels->cover, sizeof *texels->cover, patch, words + PATCH_COVER);
    cut_plane(texels->marks, sizeof *texels->marks, patch, words + PATCH_MARKS);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < PATCH_WORDS; i += 2) {
        hash = ((hash << 32 | hash >> 32) ^ words[i] ^ (uint64_t)words[i + 1] << 32) * GOLDEN_BITS;
    }
    return hash;
}

// Adds a page's changed patches to the `count` that the news holds, and returns how many it then does.
static uint32_t send_tile(atlas_room *room, trail_page *page, uint32_t count) {
    uint32_t words[TILE_PATCHES][PATCH_WORDS];
    const bool fits = count + TILE_PATCHES <= MOST_NEWS;
    page->news = count << 16;
    for (uint32_t patch = 0; patch < TILE_PATCHES; patch++) {
        const uint64_t hash = cut_patch(&page->tile->texels, patch, words[patch]);
        if (fits && (!page->is_listed || hash != page->hashes[patch])) {
            memcpy(&room->news[(size_t)count++ * PATCH_WORDS], words[patch], sizeof words[patch]);
            page->news |= 1U << patch;
        }
        page->hashes[patch] = hash;
    }
    if (!fits) {
        wlk_gpu_upload_part(room->store, (size_t)(page->source & SOURCE_SLOT) * TILE_BYTES, words, TILE_BYTES);
    }
    return count;
}

// Returns how many patches the news holds.
static uint32_t gather_news(trail_atlas *atlas) {
    atlas_room *room = atlas->room;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < room->table.capacity; slot++) {
        trail_page *page = &room->table.pages[slot];
        if (!page->tile) {
            continue;
        }
        page->source = SOURCE_PRESENT | slot | traits_of(page->tile);
        page->news = 0;
        if (!page->is_listed || page->revision != page->tile->revision) {
            page->revision = page->tile->revision;
            wlk_pages_outdate(&room->table, page->place);
            atlas->uploads++;
            count = send_tile(room, page, count);
        }
    }
    return count;
}

static uint32_t lap_of(int64_t tile) {
    return (uint32_t)((uint64_t)tile / TABLE_TILES % 256);
}

static uint32_t list_jobs(page_table *table, uint32_t *jobs) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < table->capacity; slot++) {
        trail_page *page = &table->pages[slot];
        if (!page->is_stale) {
            continue;
        }
        uint32_t *job = &jobs[(size_t)count++ * JOB_WORDS];
        for (int i = 0; i < 9; i++) {
            const trail_page *other =
                wlk_page_at(table, (tile_place){page->place.column + i % 3 - 1, page->place.row + i / 3 - 1});
            job[i] = other ? other->source : 0;
            job[(int)JOB_NEWS + i] = other ? other->news : 0;
        }

        job[JOB_CELL] = cell_of(page->place) | lap_of(page->place.column) << 16 | lap_of(page->place.row) << 24;
        page->is_stale = false;
        page->is_listed = true;
    }
    return count;
}

static void make_pages(const trail_atlas *atlas, gpu_scope *scope, uint32_t first_job, uint32_t jobs) {
    const atlas_room *room = atlas->room;
    wlk_gpu_upload_buffer(room->news_on_gpu, room->news, sizeof(uint32_t) * (first_job + jobs * JOB_WORDS));
    const struct trail_jobs_block block = {.first_job = first_job, .texel_m = (float)atlas->texel_m};
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"trail pages", "trails"},
                                            .pipeline = atlas->pages,
                                            .threads = {PAGE_STRIPS * STRIP_THREADS, jobs},
                                            .bindings = {{"trail_jobs_block", .data = &block, .bytes = sizeof block},
                                                         {"relief_level_0", .image = room->relief},
                                                         {"relief_level_1", .image = room->relief, .level = 1},
                                                         {"relief_level_2", .image = room->relief, .level = 2},
                                                         {"marks_image", .image = room->marks}}});
}

void wlk_trail_atlas_fill(trail_atlas *atlas, const render_frame *frame, const centre_list *centres) {
    static const uint32_t NO_PAGE = 0;
    const page_demand demand = wlk_pages_demand(frame->world, centres, PAGES_BY_QUALITY[frame->quality]);
    if (demand.count == 0) {
        if (atlas->room) {
            wlk_trail_atlas_empty(atlas, frame);
        }
        return;
    }
    if (!make_room(atlas, frame, demand.count)) {
        return;
    }
    atlas_room *room = atlas->room;
    atlas->rings = demand.rings;
    wlk_pages_choose(&room->table, frame->world, centres, demand);
    for (uint32_t i = 0; i < room->table.vacated_count; i++) {
        const uint32_t cell = room->table.vacated[i];
        wlk_gpu_upload_area(room->marks, 0, (gpu_area){cell % TABLE_TILES, cell / TABLE_TILES, 1, 1}, &NO_PAGE);
    }
    const uint32_t first_job = gather_news(atlas) * PATCH_WORDS;
    const uint32_t jobs = list_jobs(&room->table, &room->news[first_job]);
    if (jobs > 0) {
        make_pages(atlas, frame->scope, first_job, jobs);
    }
    if (jobs + room->table.vacated_count > 0) {
        wlk_gpu_share(frame->device);
    }
}
