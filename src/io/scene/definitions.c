// A scene's own presets, climates and biomes. Each starts as a copy of the one that it is `like`, so an item is read
// twice: for that name, and then over the copy.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <math.h>
#include <string.h>
#include <welkin/biome.h>
#include <welkin/climate.h>

typedef struct naming {
    char name[WLK_SETTING_TEXT_BYTES], like[WLK_SETTING_TEXT_BYTES];
} naming;

// For an item that starts with its naming.
// clang-format off
#define NAMING_FIELDS                                                                                                  \
    {"name", offsetof(naming, name), .needed_by = ALL_VARIANTS, OTHER(wlk_io_read_name)},                              \
    {"like", offsetof(naming, like), OTHER(wlk_io_read_name)}
// clang-format on

// What an item starts from: the one that it names, else the one that it replaces, else the usual one. `own` is the
// outcome of asking the world for the item's own name.
static const char *model_of(const naming *names, wlk_status own, const char *usual) {
    if (names->like[0]) {
        return names->like;
    }
    return own == WLK_OK ? names->name : usual;
}

typedef struct preset_item {
    naming names;
    wlk_weather weather;
    const node *layers;
} preset_item;

#define QUANTITY(member) #member, offsetof(preset_item, weather.member), OTHER(wlk_io_read_float)
#define LOWEST_LAYER(member) "cloud_" #member, offsetof(preset_item, weather.layers[0].member), OTHER(wlk_io_read_float)
#define LAYER(member) #member, offsetof(wlk_cloud_layer, member), OTHER(wlk_io_read_float)

static const list_field PRESET_FIELDS[] = {
    NAMING_FIELDS,
    {QUANTITY(temperature_c)},
    {QUANTITY(dew_point_c)},
    {QUANTITY(pressure_hpa)},
    {QUANTITY(wind_speed_ms)},
    {QUANTITY(wind_from_deg)},
    {QUANTITY(gustiness)},
    {QUANTITY(precipitation_mm_h)},
    {QUANTITY(snow_fraction)},
    {QUANTITY(hail_fraction)},
    {QUANTITY(visibility_m)},
    {QUANTITY(storminess)},
    {QUANTITY(dust)},
    {QUANTITY(cirrus_cover)},
    {QUANTITY(cirrus_height_m)},
    {LOWEST_LAYER(cover)},
    {LOWEST_LAYER(base_m)},
    {LOWEST_LAYER(depth_m)},
    {LOWEST_LAYER(kind)},
    {"layers", offsetof(preset_item, layers), OTHER(wlk_io_read_node)},
};

static const list_field LAYER_FIELDS[] = {
    {LAYER(cover), .needed_by = ALL_VARIANTS},
    {LAYER(base_m), .needed_by = ALL_VARIANTS},
    {LAYER(depth_m), .needed_by = ALL_VARIANTS},
    {LAYER(kind)},
};

static wlk_status read_layers(const tree *document, const node *list, wlk_cloud_layer layers[WLK_CLOUD_LAYERS]) {
    static const list_form FORM = {"layers", "layer", FORM_FIELDS(LAYER_FIELDS)};
    if (list->kind != NODE_LIST || list->count > WLK_CLOUD_LAYERS) {
        return wlk_io_tree_blame(document, list,
                                 wlk_fail(WLK_INVALID, "write layers as a list of up to %d", WLK_CLOUD_LAYERS));
    }
    memset(layers, 0, WLK_CLOUD_LAYERS * sizeof *layers);
    for (const node *map = list->first; map; map = map->next, layers++) {
        layers->kind = WLK_STRATOCUMULUS;
        TRY(wlk_io_item_read(document, map, &FORM, layers));
    }
    return WLK_OK;
}

static wlk_status add_preset(const tree *document, const node *map, wlk_world *world) {
    preset_item item = {.weather = {.size = sizeof item.weather, .dew_point_c = NAN}};
    wlk_weather *weather = &item.weather;
    TRY(wlk_io_item_read(document, map, &wlk_io_preset_form, &item));
    const bool has_dew_point = !isnan(weather->dew_point_c);
    const char *model = model_of(&item.names, wlk_preset_get(world, item.names.name, weather), "fair");
    TRY(wlk_io_tree_blame(document, map, wlk_preset_get(world, model, weather)));
    const float dryness_c = weather->temperature_c - weather->dew_point_c;
    if (item.layers) {
        TRY(read_layers(document, item.layers, weather->layers));
    }
    TRY(wlk_io_item_read(document, map, &wlk_io_preset_form, &item));
    if (!has_dew_point) { // a warmer fog is still a fog
        weather->dew_point_c = weather->temperature_c - dryness_c;
    }
    return wlk_io_tree_blame(document, map, wlk_preset_define(world, item.names.name, weather));
}

const list_form wlk_io_preset_form = {"presets", "preset", FORM_FIELDS(PRESET_FIELDS), .add = add_preset};

typedef struct climate_item {
    naming names;
    wlk_climate climate;
} climate_item;

// `target` is January's value.
static wlk_status read_months(const list_field *field, const node *value, void *target) {
    const bool is_list = value->kind == NODE_LIST;
    if (is_list && value->count != WLK_MONTHS) {
        return wlk_fail(WLK_INVALID, "%s has %u values: give one for the year, or 12 from January", field->name,
                        value->count);
    }
    const node *number = is_list ? value->first : value;
    for (size_t month = 0; month < WLK_MONTHS; month++) {
        TRY(wlk_io_read_float(field, number, (char *)target + month * sizeof(wlk_climate_month)));
        number = is_list ? number->next : number;
    }
    return WLK_OK;
}

#define NORMAL(member) #member, offsetof(climate_item, climate.months[0].member), OTHER(read_months)
#define STATION(member) #member, offsetof(climate_item, climate.station.member), 1

static const list_field CLIMATE_FIELDS[] = {
    NAMING_FIELDS,
    {"spell_h", offsetof(climate_item, climate.spell_h), OTHER(wlk_io_read_float)},
    {STATION(latitude_deg), -90, .highest = 90},
    {STATION(elevation_m), -1000, .highest = 9000},
    {NORMAL(temperature_c)},
    {NORMAL(daily_range_c)},
    {NORMAL(spread_c)},
    {NORMAL(humidity)},
    {NORMAL(cloud_cover)},
    {NORMAL(precipitation_mm)},
    {NORMAL(wet_days)},
    {NORMAL(showers)},
    {NORMAL(fog)},
    {NORMAL(dust)},
    {NORMAL(wind_speed_ms)},
    {NORMAL(wind_from_deg)},
};

static wlk_status add_climate(const tree *document, const node *map, wlk_world *world) {
    climate_item item = {.climate = {.size = sizeof item.climate}};
    TRY(wlk_io_item_read(document, map, &wlk_io_climate_form, &item));
    const char *model = model_of(&item.names, wlk_climate_get(world, item.names.name, &item.climate), "temperate");
    TRY(wlk_io_tree_blame(document, map, wlk_climate_get(world, model, &item.climate)));
    TRY(wlk_io_item_read(document, map, &wlk_io_climate_form, &item));
    return wlk_io_tree_blame(document, map, wlk_climate_define(world, item.names.name, &item.climate));
}

const list_form wlk_io_climate_form = {"climates", "climate", FORM_FIELDS(CLIMATE_FIELDS), .add = add_climate};

typedef struct biome_item {
    naming names;
    wlk_biome biome;
    const node *weights;
    const tree *document;
} biome_item;

#define BIOME(member) #member, offsetof(biome_item, biome.member), OTHER(wlk_io_read_float)

static const list_field BIOME_FIELDS[] = {
    NAMING_FIELDS,
    {"weights", offsetof(biome_item, weights), OTHER(wlk_io_read_node)},
    {BIOME(coldest_c)},
    {BIOME(warmest_c)},
    {BIOME(cloud_base_scale)},
    {BIOME(cloud_depth_scale)},
};

// Changes the preset's weight, or adds the preset.
static wlk_status weigh(wlk_biome *biome, const node *key, const node *value) {
    uint32_t index = 0;
    while (index < biome->choice_count && strcmp(biome->choices[index].preset, key->text) != 0) {
        index++;
    }
    if (index == WLK_MOST_BIOME_CHOICES) {
        return wlk_fail(WLK_TOO_LARGE, "a biome may weigh up to %d presets", WLK_MOST_BIOME_CHOICES);
    }
    biome->choice_count += index == biome->choice_count;
    TRY(wlk_io_read_name(&(list_field){.name = "a weight's preset"}, key, biome->choices[index].preset));
    return wlk_io_read_float(&(list_field){.name = "a weight"}, value, &biome->choices[index].weight);
}

static wlk_status read_weight(void *context, const node *key, const node *value) {
    biome_item *item = context;
    return wlk_io_tree_blame(item->document, key, weigh(&item->biome, key, value));
}

static wlk_status add_biome(const tree *document, const node *map, wlk_world *world) {
    static const float COLDEST_C = -100; // the limits of any weather
    static const float WARMEST_C = 70;
    biome_item item = {.biome = {.size = sizeof item.biome}, .document = document};
    wlk_biome *biome = &item.biome;
    TRY(wlk_io_item_read(document, map, &wlk_io_biome_form, &item));
    const char *model = model_of(&item.names, wlk_biome_get(world, item.names.name, biome), NULL);
    *biome = (wlk_biome){.size = sizeof *biome};
    if (model) {
        TRY(wlk_io_tree_blame(document, map, wlk_biome_get(world, model, biome)));
    }
    if (biome->coldest_c == 0 && biome->warmest_c == 0) { // so that a scene may give one limit alone
        biome->coldest_c = COLDEST_C;
        biome->warmest_c = WARMEST_C;
    }
    TRY(wlk_io_item_read(document, map, &wlk_io_biome_form, &item));
    if (item.weights) {
        TRY(wlk_io_tree_visit(document, item.weights, read_weight, &item));
    }
    return wlk_io_tree_blame(document, map, wlk_biome_define(world, item.names.name, biome));
}

const list_form wlk_io_biome_form = {"biomes", "biome", FORM_FIELDS(BIOME_FIELDS), .add = add_biome};
