// Which of the world's tiles have a page on the GPU: the nearest to some centres, as many as there is room for.
#ifndef WLK_RENDER_TRAILS_PAGES_H
#define WLK_RENDER_TRAILS_PAGES_H

#include "ground/trails/trails.h"
#include "render/trails/layout.h"

enum {
    TABLE_TILES = 256, // tiles, after which the table of pages repeats
    MOST_CENTRES = 9,
    MOST_PAGES = 2048,
};

typedef struct tile_place {
    int64_t column, row;
} tile_place;

typedef struct centre_list {
    tile_place places[MOST_CENTRES];
    uint32_t count;
} centre_list;

typedef struct trail_page {
    tile_place place;
    const trail_tile *tile;        // null for a free slot; good only until the world changes
    uint64_t revision;             // of the tile, when it was uploaded
    uint64_t hashes[TILE_PATCHES]; // of its patches then
    uint32_t source, news;         // see layout.h
    uint32_t ring;                 // how far it is from the nearest centre, in tiles
    bool is_listed;                // in the GPU's table
    bool is_stale;
} trail_page;

typedef struct page_table {
    trail_page pages[MOST_PAGES];
    uint16_t cells[TABLE_TILES * TABLE_TILES]; // a slot plus 1, or 0
    uint32_t capacity;
    uint16_t vacated[MOST_PAGES]; // the cells that the last choice emptied
    uint32_t vacated_count;
} page_table;

typedef struct page_demand {
    uint32_t count;
    uint32_t rings; // tiles are wanted that lie nearer than this
} page_demand;

static inline uint32_t cell_of(tile_place place) {
    return (uint32_t)((uint64_t)place.row % TABLE_TILES * TABLE_TILES + (uint64_t)place.column % TABLE_TILES);
}

page_demand wlk_pages_demand(const wlk_world *world, const centre_list *centres, uint32_t most);

// Gives a slot to each wanted tile, and frees the others. The capacity must meet the demand.
void wlk_pages_choose(page_table *table, const wlk_world *world, const centre_list *centres, page_demand demand);

// Null if it has none.
trail_page *wlk_page_at(page_table *table, tile_place place);

// Marks a page and its neighbours, whose aprons hold some of its texels.
void wlk_pages_outdate(page_table *table, tile_place place);

#endif
