#include "io/metar/sky.h"

#include "io/arguments.h"

#include <math.h>
#include <string.h>

// The middles of 1-2, 3-4, 5-7 and 8 eighths of the sky.
#define FEW 0.19F
#define SCATTERED 0.44F
#define BROKEN 0.75F
#define OVERCAST 1.0F

static const float SAME_LAYER_M = 300;
static const float LOWER_SHARE = 0.75F;        // of two groups with one amount, the lower one's part in it
static const float CONDENSATION_M_PER_C = 125; // of the dew-point spread: Espy's rule for the base of convective cloud
static const float LOWEST_BASE_M = 30;
static const float LOWEST_CIRRUS_M = 6000;
static const float HIGHEST_CIRRUS_M = 20000;
static const float TOWERING_DEPTH_M = 3000;
static const float CUMULONIMBUS_DEPTH_M = 5000;
static const float NIMBUS_DEPTH_M = 1500; // what rain of 1 mm/h adds to a deck; it grows as the rate's cube root
static const float DEEPEST_DECK_M = 4500;

typedef struct cloud_group {
    float amount; // of the sky, hidden by this group and those below it
    float base_m;
    float tower_m; // the depth of TCU or CB; else 0
} cloud_group;

typedef struct group_list {
    cloud_group groups[WLK_MOST_METAR_CLOUDS]; // lowest first
    uint32_t count;
} group_list;

// What cloud of an amount usually is at a height. The first row that reaches both applies.
static const struct {
    float base_m, amount;
    float kind, depth_m;
} FORMS[] = {
    {300, SCATTERED, 0.6F, 200},            // ragged stratus
    {450, OVERCAST, WLK_STRATUS, 400},      // a low sheet
    {3500, FEW, WLK_CUMULUS, 1000},         // fair-weather cumulus
    {3500, SCATTERED, WLK_CUMULUS, 1400},   // better-grown cumulus
    {3500, BROKEN, 1.4F, 900},              // cumulus spreading into stratocumulus
    {3500, OVERCAST, 0.8F, 700},            // stratocumulus
    {6000, BROKEN, WLK_STRATOCUMULUS, 400}, // altocumulus
    {6000, OVERCAST, 0.3F, 500},            // altostratus
    {INFINITY, OVERCAST, 0.3F, 150},        // a high deck that rain or snow falls from
};

static float amount_of(const wlk_metar_cloud *cloud) {
    static const struct {
        char cover[4];
        float amount;
    } amounts[] = {{"SCT", SCATTERED}, {"BKN", BROKEN}, {"OVC", OVERCAST}, {"VV", OVERCAST}};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        if (strncmp(cloud->cover, amounts[i].cover, sizeof cloud->cover) == 0) {
            return amounts[i].amount;
        }
    }
    return FEW;
}

static float tower_of(const wlk_metar_cloud *cloud) {
    if (strncmp(cloud->type, "CB", sizeof cloud->type) == 0) {
        return CUMULONIMBUS_DEPTH_M;
    }
    return strncmp(cloud->type, "TCU", sizeof cloud->type) == 0 ? TOWERING_DEPTH_M : 0;
}

static void insert(group_list *list, cloud_group group) {
    uint32_t at = list->count++;
    for (; at > 0 && list->groups[at - 1].base_m > group.base_m; at--) {
        list->groups[at] = list->groups[at - 1];
    }
    list->groups[at] = group;
}

static group_list list_groups(const wlk_metar *report, sky_hints hints, const wlk_weather *weather) {
    const float likely_base_m =
        fmaxf(CONDENSATION_M_PER_C * (weather->temperature_c - weather->dew_point_c), SAME_LAYER_M);
    group_list list = {0};
    for (uint32_t i = 0; i < report->cloud_count; i++) {
        const wlk_metar_cloud *cloud = &report->clouds[i];
        const bool is_obscured = cloud->cover[0] == 'V';
        const float base_m = isnan(cloud->base_m) && !is_obscured ? likely_base_m : (float)cloud->base_m;
        insert(&list, (cloud_group){amount_of(cloud), fmaxf(base_m, LOWEST_BASE_M), tower_of(cloud)});
    }
    if (list.count == 0 && (weather->precipitation_mm_h > 0 || hints.thunder)) { // a station that cannot see clouds
        insert(&list, (cloud_group){hints.showers || hints.thunder ? BROKEN : OVERCAST, likely_base_m, 0});
    }
    return list;
}

// Takes the high groups off the list, but for one that the weather must come from. Amounts are cumulative, as below.
static void take_cirrus(group_list *list, sky_hints hints, wlk_weather *weather) {
    const uint32_t kept = weather->precipitation_mm_h > 0 || hints.thunder || hints.showers ? 1 : 0;
    float amount = 0;
    for (; list->count > kept; list->count--) {
        const cloud_group *top = &list->groups[list->count - 1];
        if (top->base_m <= LOWEST_CIRRUS_M || top->tower_m > 0) {
            break;
        }
        amount = fmaxf(amount, top->amount);
        weather->cirrus_height_m = fminf(top->base_m, HIGHEST_CIRRUS_M);
    }
    const float below = list->count > 0 ? list->groups[list->count - 1].amount : 0;
    weather->cirrus_cover = amount > below ? (amount - below) / (1 - below) : fminf(amount, FEW);
}

// The one with more cloud sets the base.
static void merge_with_next(group_list *list, uint32_t lower) {
    cloud_group *pair = &list->groups[lower];
    const float tower_m = fmaxf(pair[0].tower_m, pair[1].tower_m);
    pair[0] = pair[1].amount > pair[0].amount ? pair[1] : pair[0];
    pair[0].tower_m = tower_m;
    list->count--;
    memmove(pair + 1, pair + 2, (list->count - lower - 1) * sizeof *pair);
}

static void merge_near_groups(group_list *list) {
    while (list->count > 1) {
        uint32_t nearest = 0;
        float least_gap_m = INFINITY;
        for (uint32_t i = 0; i + 1 < list->count; i++) {
            const float gap_m = list->groups[i + 1].base_m - list->groups[i].base_m;
            if (gap_m < least_gap_m) {
                nearest = i;
                least_gap_m = gap_m;
            }
        }
        if (least_gap_m > SAME_LAYER_M && list->count <= WLK_CLOUD_LAYERS) {
            return;
        }
        merge_with_next(list, nearest);
    }
}

// The group that the weather comes from: the towering one, else the lowest that hides much of the sky.
static uint32_t find_source(const group_list *list) {
    uint32_t source = 0;
    for (uint32_t i = 1; i < list->count; i++) {
        const cloud_group *best = &list->groups[source];
        const cloud_group *group = &list->groups[i];
        if (group->tower_m > best->tower_m ||
            (best->tower_m == 0 && best->amount < BROKEN && group->amount > best->amount)) {
            source = i;
        }
    }
    return source;
}

static wlk_cloud_layer form_of(cloud_group group) {
    if (group.tower_m > 0) {
        return (wlk_cloud_layer){.base_m = group.base_m, .depth_m = group.tower_m, .kind = WLK_TOWERING_CUMULUS};
    }
    size_t row = 0;
    while (row + 1 < COUNT_OF(FORMS) && (group.base_m > FORMS[row].base_m || group.amount > FORMS[row].amount)) {
        row++;
    }
    return (wlk_cloud_layer){.base_m = group.base_m, .depth_m = FORMS[row].depth_m, .kind = FORMS[row].kind};
}

static void deepen(wlk_cloud_layer *layer, sky_hints hints, float precipitation_mm_h) {
    if (hints.thunder) {
        layer->kind = WLK_TOWERING_CUMULUS;
        layer->depth_m = CUMULONIMBUS_DEPTH_M;
    } else if (hints.showers) {
        layer->kind = fmaxf(layer->kind, (WLK_CUMULUS + WLK_TOWERING_CUMULUS) / 2);
        layer->depth_m = fmaxf(layer->depth_m, TOWERING_DEPTH_M);
    } else if (layer->kind < WLK_TOWERING_CUMULUS) {
        layer->depth_m = fminf(layer->depth_m + NIMBUS_DEPTH_M * cbrtf(precipitation_mm_h), DEEPEST_DECK_M);
    }
}

// Amounts are cumulative, and layers overlap at random: a layer's own cover is its share of the sky that is still open.
// A group that reports less than those below it, as CB often does, has given its own amount.
static void share_cover(const group_list *list, wlk_weather *weather) {
    float open = 1;
    for (uint32_t i = 0; i < list->count; i++) {
        const float amount = list->groups[i].amount;
        float total = amount;
        for (uint32_t above = i + 1; above < list->count && amount < OVERCAST; above++) {
            total *= list->groups[above].amount == amount ? LOWER_SHARE : 1;
        }
        weather->layers[i].cover = 1 - total < open ? 1 - (1 - total) / open : amount;
        open *= 1 - weather->layers[i].cover;
    }
    weather->cloud_cover = 1 - open;
}

void wlk_io_metar_sky(const wlk_metar *report, sky_hints hints, wlk_weather *weather) {
    group_list list = list_groups(report, hints, weather);
    take_cirrus(&list, hints, weather);
    merge_near_groups(&list);
    for (uint32_t i = 0; i < list.count; i++) {
        weather->layers[i] = form_of(list.groups[i]);
    }
    if (list.count > 0) {
        deepen(&weather->layers[find_source(&list)], hints, weather->precipitation_mm_h);
    }
    share_cover(&list, weather);
    weather->cloud_base_m = weather->layers[0].base_m;
}
