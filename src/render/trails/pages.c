#include "render/trails/pages.h"

#include <math.h>

enum {
    MOST_RINGS = TABLE_TILES / 2 - 1 // so that the tiles about one centre do not share cells
};

static tile_place place_of(const trail_tile *tile) {
    return (tile_place){tile->column, tile->row};
}

static uint32_t ring_of(const trail_tile *tile, const centre_list *centres) {
    double least = MOST_RINGS * MOST_RINGS;
    for (uint32_t i = 0; i < centres->count; i++) {
        const double east = (double)tile->column - (double)centres->places[i].column;
        const double south = (double)tile->row - (double)centres->places[i].row;
        const double squared = east * east + south * south;
        least = squared < least ? squared : least;
    }
    return (uint32_t)sqrt(least);
}

page_demand wlk_pages_demand(const wlk_world *world, const centre_list *centres, uint32_t most) {
    uint32_t counts[MOST_RINGS + 1] = {0};
    for (const trail_tile *tile = wlk_trail_tile_after(world, NULL); tile; tile = wlk_trail_tile_after(world, tile)) {
        counts[ring_of(tile, centres)]++;
    }
    page_demand demand = {0};
    while (demand.rings < MOST_RINGS && demand.count + counts[demand.rings] <= most) {
        demand.count += counts[demand.rings++];
    }
    return demand;
}

trail_page *wlk_page_at(page_table *table, tile_place place) {
    const uint32_t entry = table->cells[cell_of(place)];
    trail_page *page = entry ? &table->pages[entry - 1] : NULL;
    return page && page->place.column == place.column && page->place.row == place.row ? page : NULL;
}

void wlk_pages_outdate(page_table *table, tile_place place) {
    for (int i = 0; i < 9; i++) {
        trail_page *page = wlk_page_at(table, (tile_place){place.column + i % 3 - 1, place.row + i / 3 - 1});
        if (page) {
            page->is_stale = true;
        }
    }
}

static void vacate(page_table *table, trail_page *page) {
    const uint32_t cell = cell_of(page->place);
    wlk_pages_outdate(table, page->place);
    table->cells[cell] = 0;
    if (page->is_listed) {
        table->vacated[table->vacated_count++] = (uint16_t)cell;
    }
    *page = (trail_page){0};
}

static void keep_the_wanted(page_table *table, const wlk_world *world, const centre_list *centres, uint32_t rings) {
    for (uint32_t slot = 0; slot < table->capacity; slot++) {
        trail_page *page = &table->pages[slot];
        if (page->tile) {
            page->tile = wlk_trail_tile(world, page->place.column, page->place.row);
            page->ring = page->tile ? ring_of(page->tile, centres) : rings;
            if (page->ring >= rings) {
                vacate(table, page);
            }
        }
    }
}

void wlk_pages_choose(page_table *table, const wlk_world *world, const centre_list *centres, page_demand demand) {
    table->vacated_count = 0;
    keep_the_wanted(table, world, centres, demand.rings);
    uint32_t free_slot = 0;
    for (const trail_tile *tile = wlk_trail_tile_after(world, NULL); tile; tile = wlk_trail_tile_after(world, tile)) {
        uint16_t *cell = &table->cells[cell_of(place_of(tile))];
        trail_page *holder = *cell ? &table->pages[*cell - 1] : NULL;
        const uint32_t ring = holder && holder->tile == tile ? demand.rings : ring_of(tile, centres);
        if (ring >= (holder ? holder->ring : demand.rings)) {
            continue;
        }
        if (holder) { // a tile about another centre, a whole table away
            const uint16_t entry = *cell;
            vacate(table, holder);
            *cell = entry;
        } else {
            while (table->pages[free_slot].tile) {
                free_slot++;
            }
            *cell = (uint16_t)(free_slot + 1);
        }
        table->pages[*cell - 1] = (trail_page){.place = place_of(tile), .tile = tile, .ring = ring};
    }
}
