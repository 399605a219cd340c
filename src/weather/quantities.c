#include "weather/quantities.h"

#include "base/maths.h"
#include "base/ranges.h"
#include "weather/blend.h"
#include "weather/humidity.h"

#include <stdio.h>

#define LEAST_OF(name, unit, min, max, help) .name = (min),
#define MOST_OF(name, unit, min, max, help) .name = (max),
static const wlk_pins LEAST = {WLK_QUANTITIES(LEAST_OF)};
static const wlk_pins MOST = {WLK_QUANTITIES(MOST_OF)};

// The first layer of a cloudless sky: what appears if cover is pinned.
static const wlk_cloud_layer LATENT_CUMULUS = {.base_m = 1200.0f, .depth_m = 1200.0f, .kind = WLK_CUMULUS};

#define USUAL_CIRRUS_HEIGHT_M 9000.0f
#define CLEARING_COVER 0.1f  // a cover that is pinned below this takes the cirrus away too
#define FULLEST_THINNED 0.99 // a closed layer counts as this when the cover is shared out

#define OWNER "the weather's "

static wlk_status check_layer(const wlk_cloud_layer *layer, int index) {
    const wlk_ranged fields[] = {
        {"cover", (double)layer->cover, LEAST.cloud_cover, MOST.cloud_cover},
        {"base_m", (double)layer->base_m, LEAST.cloud_base_m, MOST.cloud_base_m},
        {"depth_m", (double)layer->depth_m, LEAST.cloud_depth_m, MOST.cloud_depth_m},
        {"kind", (double)layer->kind, LEAST.cloud_kind, MOST.cloud_kind},
    };
    char owner[48];
    (void)snprintf(owner, sizeof owner, OWNER "layers[%d].", index);
    return layer->cover == 0.0f ? WLK_OK : wlk_check_ranges(owner, fields, WLK_COUNT_OF(fields));
}

static float cirrus_height_of(const wlk_weather *weather) {
    return weather->cirrus_height_m == 0.0f ? USUAL_CIRRUS_HEIGHT_M : weather->cirrus_height_m;
}

static wlk_status check_cirrus(const wlk_weather *weather) {
    const wlk_ranged fields[] = {
        {"cirrus_cover", (double)weather->cirrus_cover, LEAST.cirrus_cover, MOST.cirrus_cover},
        {"cirrus_height_m", (double)cirrus_height_of(weather), LEAST.cirrus_height_m, MOST.cirrus_height_m},
    };
    return wlk_check_ranges(OWNER, fields, WLK_COUNT_OF(fields));
}

wlk_status wlk_weather_check(const wlk_weather *weather) {
#define LIMITED(name, unit, min, max, help) {#name, (double)weather->name, min, max},
    const wlk_ranged fields[] = {WLK_GIVEN_QUANTITIES(LIMITED)};
    wlk_status status = wlk_check_ranges(OWNER, fields, WLK_COUNT_OF(fields));
    for (int i = 0; i < WLK_CLOUD_LAYERS && status == WLK_OK; i++) {
        status = check_layer(&weather->layers[i], i);
    }
    return status == WLK_OK ? check_cirrus(weather) : status;
}

// Lowest first, and the empty ones last.
static void order_layers(wlk_cloud_layer layers[WLK_CLOUD_LAYERS]) {
    int count = 0;
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        const wlk_cloud_layer layer = layers[i];
        layers[i] = (wlk_cloud_layer){0};
        if (layer.cover > 0.0f) {
            int place = count++;
            for (; place > 0 && layers[place - 1].base_m > layer.base_m; place--) {
                layers[place] = layers[place - 1];
            }
            layers[place] = layer;
        }
    }
    if (count == 0) {
        layers[0] = LATENT_CUMULUS;
    }
}

// Layers overlap at random.
static float total_cover(const wlk_cloud_layer layers[WLK_CLOUD_LAYERS]) {
    double open = 1.0;
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        open *= 1.0 - (double)layers[i].cover;
    }
    return (float)(1.0 - open);
}

void wlk_weather_complete(wlk_weather *weather) {
    weather->size = sizeof *weather;
    weather->dew_point_c = wlk_minf(weather->dew_point_c, weather->temperature_c);
    weather->humidity = wlk_humidity(weather->temperature_c, weather->dew_point_c);
    weather->hail_fraction = wlk_minf(weather->hail_fraction, 1.0f - weather->snow_fraction);
    order_layers(weather->layers);
    weather->cloud_cover = total_cover(weather->layers);
    weather->cloud_base_m = weather->layers[0].base_m;
    weather->cirrus_height_m = cirrus_height_of(weather);
}

void wlk_weather_transfer(wlk_archive *archive, wlk_weather *weather) {
#define TRANSFER(name, ...) wlk_archive_floats(archive, &weather->name, 1);
    WLK_GIVEN_QUANTITIES(TRANSFER)
    for (wlk_cloud_layer *layer = weather->layers; layer < weather->layers + WLK_CLOUD_LAYERS; layer++) {
        wlk_archive_floats(archive, &layer->cover, 1);
        if (layer->cover != 0.0f) {
            wlk_archive_floats(archive, &layer->base_m, 1);
            wlk_archive_floats(archive, &layer->depth_m, 1);
            wlk_archive_floats(archive, &layer->kind, 1);
        }
    }
    if (archive->version != 1) {
        wlk_archive_floats(archive, &weather->cirrus_cover, 1);
        wlk_archive_floats(archive, &weather->cirrus_height_m, 1);
    }
    if (wlk_reading(archive) && archive->status == WLK_OK && wlk_archive_keep(archive, wlk_weather_check(weather))) {
        wlk_weather_complete(weather);
    }
}

void wlk_weather_limit(wlk_weather *weather) {
#define LIMIT(name, ...) weather->name = wlk_clampf(weather->name, (float)LEAST.name, (float)MOST.name);
    WLK_GIVEN_QUANTITIES(LIMIT)
    for (wlk_cloud_layer *layer = weather->layers; layer < weather->layers + WLK_CLOUD_LAYERS; layer++) {
        *layer = (wlk_cloud_layer){
            wlk_clampf(layer->cover, (float)LEAST.cloud_cover, (float)MOST.cloud_cover),
            wlk_clampf(layer->base_m, (float)LEAST.cloud_base_m, (float)MOST.cloud_base_m),
            wlk_clampf(layer->depth_m, (float)LEAST.cloud_depth_m, (float)MOST.cloud_depth_m),
            wlk_clampf(layer->kind, (float)LEAST.cloud_kind, (float)MOST.cloud_kind),
        };
    }
    weather->cirrus_cover = wlk_clampf(weather->cirrus_cover, (float)LEAST.cirrus_cover, (float)MOST.cirrus_cover);
    weather->cirrus_height_m =
        wlk_clampf(cirrus_height_of(weather), (float)LEAST.cirrus_height_m, (float)MOST.cirrus_height_m);
    wlk_weather_complete(weather);
}

static bool is_pinned(double pin) {
    return !isnan(pin);
}

static void apply(float *quantity, double pin) {
    *quantity = is_pinned(pin) ? (float)pin : *quantity;
}

// The pinned temperature and dew point are already in `weather`. Whatever is not pinned gives way.
static void reconcile_moisture(wlk_weather *weather, const wlk_pins *pins) {
    const bool temperature = is_pinned(pins->temperature_c);
    const bool humidity = is_pinned(pins->humidity);
    apply(&weather->humidity, pins->humidity);
    if (!is_pinned(pins->dew_point_c)) {
        if (temperature || humidity) {
            weather->dew_point_c = wlk_dew_point_c(weather->temperature_c, weather->humidity);
        }
        return;
    }
    if (!temperature) {
        const float wanted_c = humidity ? wlk_temperature_c(weather->dew_point_c, weather->humidity)
                                        : wlk_maxf(weather->temperature_c, weather->dew_point_c);
        weather->temperature_c = wlk_clampf(wanted_c, (float)LEAST.temperature_c, (float)MOST.temperature_c);
    }
    weather->dew_point_c = wlk_minf(weather->dew_point_c, weather->temperature_c);
    weather->humidity = wlk_humidity(weather->temperature_c, weather->dew_point_c);
}

static void reconcile_phases(wlk_weather *weather, const wlk_pins *pins) {
    if (is_pinned(pins->snow_fraction)) {
        weather->hail_fraction = wlk_minf(weather->hail_fraction, 1.0f - weather->snow_fraction);
    } else if (is_pinned(pins->hail_fraction)) {
        weather->snow_fraction = wlk_minf(weather->snow_fraction, 1.0f - weather->hail_fraction);
    } else if (is_pinned(pins->temperature_c)) {
        weather->snow_fraction = wlk_minf(snow_share(weather->temperature_c), 1.0f - weather->hail_fraction);
    }
}

// Raises every layer's open share to one power, such that their product is the open share wanted.
static void share_out_cover(wlk_cloud_layer layers[WLK_CLOUD_LAYERS], float cover) {
    if (layers[1].cover == 0.0f || cover == 1.0f) {
        layers[0].cover = cover;
        return;
    }
    double weights[WLK_CLOUD_LAYERS];
    double total = 0.0;
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        weights[i] = -wlk_log(1.0 - wlk_min((double)layers[i].cover, FULLEST_THINNED));
        total += weights[i];
    }
    for (int i = 0; i < WLK_CLOUD_LAYERS; i++) {
        const double share = total > 0.0 ? weights[i] / total : (double)(i == 0);
        layers[i].cover = (float)(1.0 - wlk_pow(1.0 - (double)cover, share));
    }
}

static void pin_clouds(wlk_weather *weather, const wlk_pins *pins) {
    wlk_cloud_layer *layers = weather->layers;
    apply(&layers[0].depth_m, pins->cloud_depth_m);
    apply(&layers[0].kind, pins->cloud_kind);
    if (is_pinned(pins->cloud_base_m)) {
        const float lowest_m = weather->cloud_base_m;
        weather->cloud_base_m = (float)pins->cloud_base_m;
        for (int i = 0; i < WLK_CLOUD_LAYERS && (i == 0 || layers[i].cover > 0.0f); i++) {
            layers[i].base_m =
                wlk_minf(weather->cloud_base_m + (layers[i].base_m - lowest_m), (float)MOST.cloud_base_m);
        }
    }
    if (is_pinned(pins->cloud_cover)) {
        weather->cloud_cover = (float)pins->cloud_cover;
        share_out_cover(layers, weather->cloud_cover);
        weather->cirrus_cover *= wlk_minf(weather->cloud_cover / CLEARING_COVER, 1.0f);
    }
    apply(&weather->cirrus_cover, pins->cirrus_cover);
    apply(&weather->cirrus_height_m, pins->cirrus_height_m);
}

void wlk_weather_pin(wlk_weather *weather, const wlk_pins *pins) {
#define APPLY(name, ...) apply(&weather->name, pins->name);
    WLK_GIVEN_QUANTITIES(APPLY)
    reconcile_moisture(weather, pins);
    reconcile_phases(weather, pins);
    pin_clouds(weather, pins);
}
