#include "astro/place.h"

#include "astro/calendar.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"

#define DEFAULT_LATITUDE_DEG 45.0
#define DEFAULT_LONGITUDE_DEG 7.0
#define DEGREES_PER_HOUR 15.0

#define FARTHEST_GROUND_M 2e5 // from sea level, in any terrain

static const wlk_station UNKNOWN = {(double)NAN, (double)NAN, (double)NAN, (double)NAN};

typedef struct suggestions {
    wlk_station terrain;
    wlk_station stations[WLK_STATION_OWNERS];
} suggestions;

// In the order of a station's fields.
static const wlk_setting SETTINGS[] = {
    {"place.latitude_deg", offsetof(wlk_station, latitude_deg), WLK_SETTING_NUMBER, WLK_AUTO,
     "North of the equator; auto is the terrain's centre, else a station's, else 45", .unit = "deg", .min = -90,
     .max = 90},
    {"place.longitude_deg", offsetof(wlk_station, longitude_deg), WLK_SETTING_NUMBER, WLK_AUTO,
     "East of Greenwich; auto is the terrain's centre, else a station's, else 7", .unit = "deg", .min = -180,
     .max = 180},
    {"place.elevation_m", offsetof(wlk_station, elevation_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The height at which regional weather holds; auto is the ground at the origin, else a station's, else 0",
     .unit = "m", .min = -1000, .max = 9000, .takes_long = true},
    {"place.utc_offset_h", offsetof(wlk_station, utc_offset_h), WLK_SETTING_NUMBER, WLK_AUTO,
     "Standard time less UTC; auto is a station's, else the longitude / 15, rounded", .unit = "h",
     .min = -WLK_LARGEST_UTC_OFFSET_H, .max = WLK_LARGEST_UTC_OFFSET_H},
};

static suggestions *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_place_system);
}

static wlk_status create(wlk_world *world) {
    *state_of(world) = (suggestions){UNKNOWN, {UNKNOWN, UNKNOWN}};
    return WLK_OK;
}

wlk_status wlk_station_check(const wlk_station *station) {
    for (const wlk_setting *row = SETTINGS; row < SETTINGS + WLK_COUNT_OF(SETTINGS); row++) {
        const double value = wlk_setting_load(row, station).number;
        if (value < row->min || value > row->max) {
            return wlk_fail(WLK_INVALID, "a station's %s cannot be %s: give %s to %s, or NaN",
                            row->name + strlen("place."), wlk_format_number(value).text,
                            wlk_format_number(row->min).text, wlk_format_number(row->max).text);
        }
    }
    return WLK_OK;
}

// Most are not known, and take one byte.
static void transfer_known(wlk_archive *archive, double *value, double least, double most) {
    bool known = !isnan(*value);
    wlk_archive_bool(archive, &known);
    if (known) {
        wlk_archive_double(archive, value, least, most);
    } else if (wlk_reading(archive)) {
        *value = (double)NAN;
    }
}

static void transfer_site(wlk_archive *archive, wlk_station *site, double lowest_m, double highest_m) {
    transfer_known(archive, &site->latitude_deg, SETTINGS[0].min, SETTINGS[0].max);
    transfer_known(archive, &site->longitude_deg, SETTINGS[1].min, SETTINGS[1].max);
    transfer_known(archive, &site->elevation_m, lowest_m, highest_m);
    transfer_known(archive, &site->utc_offset_h, SETTINGS[3].min, SETTINGS[3].max);
}

void wlk_station_transfer(wlk_archive *archive, wlk_station *station) {
    transfer_site(archive, station, SETTINGS[2].min, SETTINGS[2].max);
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    suggestions *state = state_of(world);
    transfer_site(archive, &state->terrain, -FARTHEST_GROUND_M, FARTHEST_GROUND_M);
    for (int owner = 0; owner < WLK_STATION_OWNERS; owner++) {
        wlk_station_transfer(archive, &state->stations[owner]);
    }
}

const wlk_system wlk_place_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, wlk_station),
    .state_bytes = sizeof(suggestions),
    .create = create,
    .tag = "PLAC",
    .version = 1,
    .transfer = transfer,
};

void wlk_place_suggest(wlk_world *world, double latitude_deg, double longitude_deg, double elevation_m) {
    state_of(world)->terrain = (wlk_station){
        latitude_deg, fabs(longitude_deg) > 180.0 ? wlk_wrap(longitude_deg + 180.0, 360.0) - 180.0 : longitude_deg,
        elevation_m, (double)NAN};
}

void wlk_place_suggest_station(wlk_world *world, wlk_station_owner owner, const wlk_station *station) {
    state_of(world)->stations[owner] = station ? *station : UNKNOWN;
}

static double known_or(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

static wlk_station filled_from(wlk_station site, const wlk_station *other) {
    return (wlk_station){
        known_or(site.latitude_deg, other->latitude_deg), known_or(site.longitude_deg, other->longitude_deg),
        known_or(site.elevation_m, other->elevation_m), known_or(site.utc_offset_h, other->utc_offset_h)};
}

static wlk_place resolve(const wlk_world *world, const wlk_station *terrain) {
    wlk_station site = filled_from(*(const wlk_station *)wlk_system_settings(world, &wlk_place_system), terrain);
    const suggestions *state = state_of(world);
    for (int owner = 0; owner < WLK_STATION_OWNERS; owner++) {
        site = filled_from(site, &state->stations[owner]);
    }
    const double longitude_deg = known_or(site.longitude_deg, DEFAULT_LONGITUDE_DEG);
    return (wlk_place){
        .size = sizeof(wlk_place),
        .utc_offset_h = (float)known_or(site.utc_offset_h, round(longitude_deg / DEGREES_PER_HOUR) + 0.0), // not -0
        .latitude_deg = known_or(site.latitude_deg, DEFAULT_LATITUDE_DEG),
        .longitude_deg = longitude_deg,
        .elevation_m = known_or(site.elevation_m, 0.0),
    };
}

wlk_place wlk_place_of(const wlk_world *world) {
    return resolve(world, &state_of(world)->terrain);
}

double wlk_level_elevation_m(const wlk_world *world) {
    return resolve(world, &UNKNOWN).elevation_m;
}

wlk_time wlk_utc_offset_of(const wlk_world *world) {
    return -wlk_written_time_utc((wlk_written_time){0}, (double)wlk_place_of(world).utc_offset_h);
}

wlk_status wlk_world_place(const wlk_world *world, wlk_place *place) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_place resolved = wlk_place_of(world);
    return WLK_WRITE_SIZED(wlk_place, place, &resolved);
}
