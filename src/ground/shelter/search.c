// What a line or a box meets among the blockers.
#include "ground/shelter/blockers.h"
#include "ground/terrain.h"

#define LEAST_COVER_M 0.01

static shelter_line standing_box(wlk_point low, wlk_point high) {
    const wlk_point middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    shelter_line box = wlk_line_between(middle, middle);
    box.half_extents[0] = high.x - middle.x;
    box.half_extents[1] = high.y - middle.y;
    box.half_extents[2] = high.z - middle.z;
    return box;
}

static bool touches(const aligned_box *bounds, wlk_point low, wlk_point high) {
    return bounds->low[0] <= high.x && bounds->low[1] <= high.y && bounds->low[2] <= high.z &&
           bounds->high[0] >= low.x && bounds->high[1] >= low.y && bounds->high[2] >= low.z;
}

bool wlk_blockers_changed_in(const wlk_world *world, uint64_t since, wlk_point low, wlk_point high) {
    for (const uint64_t now = wlk_blockers_revision(world); since != now; since++) {
        const aligned_box *changed = wlk_blockers_change(world, since);
        if (!changed || touches(changed, low, high)) {
            return true;
        }
    }
    return false;
}

bool wlk_blockers_near(const wlk_world *world, wlk_point low, wlk_point high) {
    const shelter_line box = standing_box(low, high);
    tree_walk walk;
    wlk_tree_walk(&wlk_blockers_of(world)->tree, &walk);
    const placed_blocker *blocker = wlk_tree_next(&walk, &box);
    while (blocker && (blocker->relief.is_ground || !touches(&blocker->bounds, low, high))) {
        blocker = wlk_tree_next(&walk, &box);
    }
    return blocker != NULL;
}

// Stops at the first hit that is no further along than `enough`.
static double search(const wlk_world *world, shelter_line line, double enough, const placed_blocker *spared) {
    tree_walk walk;
    wlk_tree_walk(&wlk_blockers_of(world)->tree, &walk);
    double nearest = NO_HIT;
    while (nearest > enough) {
        const placed_blocker *blocker = wlk_tree_next(&walk, &line);
        if (!blocker) {
            break;
        }
        if (blocker != spared && !blocker->relief.is_ground) {
            nearest = wlk_min(nearest, wlk_blocker_hit(blocker, &line));
            line.end = wlk_min(line.end, nearest);
        }
    }
    return nearest;
}

float wlk_blockers_hit(const wlk_world *world, wlk_point from, wlk_point to) {
    return (float)search(world, wlk_line_between(from, to), 0, NULL);
}

bool wlk_blockers_bar(const wlk_world *world, wlk_point from, wlk_point to) {
    return wlk_other_blockers_bar(world, from, to, NULL);
}

bool wlk_other_blockers_bar(const wlk_world *world, wlk_point from, wlk_point to, const placed_blocker *spared) {
    return search(world, wlk_line_between(from, to), 1, spared) <= 1;
}

// Beside a cliff the terrain's spline is lower than the tops here, and higher there. A point on either is in the open.
bool wlk_blockers_bury(const wlk_world *world, wlk_point point) {
    const placed_blocker *ground = wlk_blockers_of(world)->ground;
    if (!ground) {
        return false;
    }
    point.y += LEAST_COVER_M;
    const shelter_line still = wlk_line_between(point, point);
    height_grid land;
    (void)wlk_terrain_grid(world, &land);
    return wlk_blocker_hit(ground, &still) <= 1 &&
           point.y < (double)wlk_land_height(&land, (vec2){(float)point.x, (float)point.z});
}
