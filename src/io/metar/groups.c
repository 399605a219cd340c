// Each reader takes its group off the front of a text. If it returns false, the text and the report are thrown away.
#include "io/metar/groups.h"

#include "io/arguments.h"
#include "io/text.h"

#include <math.h>

static const double KNOT_MS = 1852.0 / 3600;
static const double MILE_M = 1609.344;
static const double HUNDRED_FEET_M = 30.48;
static const double INCH_OF_MERCURY_HPA = 33.86389;
static const double UNLIMITED_M = 10000; // what 9999 and CAVOK stand for

// Beyond the Earth's records, a value is a slip of the keyboard.
static const double LOWEST_HPA = 850;
static const double HIGHEST_HPA = 1100;
static const double COLDEST_C = -90;
static const double HOTTEST_C = 60;
static const double FASTEST_MS = 120;
static const double FARTHEST_M = 500000;

static bool take(const char **text, const char *start) {
    const size_t length = strlen(start);
    const bool found = strncmp(*text, start, length) == 0;
    *text += found ? length : 0;
    return found;
}

// Takes the first of `words` that the text starts with, and returns it; empty for none.
static span take_one_of(const char **text, const char *words) {
    for (const char *word = words; *word; word++) {
        if (*word == **text && (word == words || word[-1] == ' ')) {
            const size_t length = strcspn(word, " ");
            if (strncmp(*text, word, length) == 0) {
                *text += length;
                return (span){word, length};
            }
        }
    }
    return span_of("");
}

static bool take_any(const char **text, const char *words) {
    return take_one_of(text, words).length > 0;
}

// Observers type the letter O for a zero.
static bool take_digits(const char **text, int fewest, int most, double *value) {
    const char *at = *text;
    double number = 0;
    int count = 0;
    for (; count < most && (is_digit(at[count]) || (at[count] == 'O' && count < fewest)); count++) {
        number = 10 * number + (at[count] == 'O' ? 0 : at[count] - '0');
    }
    if (count < fewest) {
        return false;
    }
    *text += count;
    *value = number;
    return true;
}

// As take_digits(), or as many slashes, which give NaN.
static bool take_field(const char **text, int fewest, int most, double *value) {
    if (strspn(*text, "/") < (size_t)fewest) {
        return take_digits(text, fewest, most, value);
    }
    *text += fewest;
    *value = NAN;
    return true;
}

// Where the unit is left out, it is knots.
static double take_speed_unit_ms(const char **text) {
    if (take_any(text, "KMH KPH")) {
        return 1 / 3.6;
    }
    if (take(text, "MPS")) {
        return 1;
    }
    (void)take_any(text, "KTS KT K T");
    return KNOT_MS;
}

static bool read_wind(const char **text, wlk_metar *report) {
    if (!isnan(report->wind_speed_ms)) {
        return false;
    }
    if (take(text, "CALM")) {
        report->wind_from_deg = report->wind_speed_ms = 0;
        return true;
    }
    (void)take(text, "E"); // estimated
    if (take(text, "VRB")) {
        report->flags |= WLK_METAR_WIND_VARIABLE;
    } else if (!take_field(text, 3, 3, &report->wind_from_deg)) {
        return false;
    }
    (void)take(text, "P"); // more than
    if (!take_field(text, 2, 3, &report->wind_speed_ms) ||
        (take_any(text, "GP G") && !take_field(text, 2, 3, &report->gust_ms))) {
        return false;
    }
    if (**text == '\0' && !isnan(report->temperature_c)) {
        return false; // bare digits so late in a report are some national code
    }
    const double unit_ms = take_speed_unit_ms(text);
    report->wind_speed_ms *= unit_ms;
    report->gust_ms *= unit_ms;
    return !(report->wind_from_deg > 360 || report->wind_speed_ms > FASTEST_MS || report->gust_ms > FASTEST_MS) &&
           !(isnan(report->wind_from_deg) && isnan(report->wind_speed_ms));
}

static bool set_visibility(wlk_metar *report, double visibility_m, bool at_least) {
    const bool is_first = isnan(report->visibility_m); // a second one is the least, toward some direction
    report->visibility_m = visibility_m;
    report->flags |= at_least ? WLK_METAR_VISIBILITY_AT_LEAST : 0;
    return is_first && visibility_m <= FARTHEST_M;
}

static bool read_metres(const char **text, wlk_metar *report) {
    if (take_any(text, "CAVOK 99999")) {
        return set_visibility(report, UNLIMITED_M, true);
    }
    const bool more = take(text, "P");
    (void)take(text, "M"); // less than
    double metres = 0;
    if (!take_digits(text, 4, 4, &metres)) {
        return false;
    }
    const char *suffix = *text;
    if (take_any(&suffix, "NDV NE NW SE SW N E S W M") && *suffix == '\0') {
        *text = suffix;
    }
    const bool is_late = !isnan(report->temperature_c) && report->cloud_count > 0; // then likely a bare pressure
    return !(is_late && fmod(metres, 50) != 0 && metres != 9999) &&
           set_visibility(report, metres == 9999 ? UNLIMITED_M : metres, more || metres == 9999);
}

// "10SM", "P6SM", "M1/4SM", "1 3/4SM", "13/4SM" and "25KM".
static bool read_distance(const char **text, wlk_metar *report) {
    const bool more = take(text, "P");
    (void)take(text, "M");
    double distance = 0;
    if (!take_digits(text, 1, 3, &distance)) {
        return false;
    }
    double numerator = 0;
    const bool spaced = take(text, " ") && take_digits(text, 1, 2, &numerator);
    double denominator = 0;
    if (take(text, "/") && take_digits(text, 1, 2, &denominator) && denominator > 0) {
        const double whole = spaced ? distance : floor(distance / 10) * (distance > denominator);
        distance = whole + (spaced ? numerator : distance - 10 * whole) / denominator;
    } else if (spaced || (*text)[-1] == '/') {
        return false;
    }
    if (take(text, "KM")) {
        return set_visibility(report, 1000 * distance, more || distance == 10);
    }
    return take(text, "SM") && set_visibility(report, MILE_M * distance, more || distance == 10);
}

static bool read_weather(const char **text, wlk_metar *report) {
    const char *start = *text;
    (void)take_any(text, "+ -");
    (void)take(text, "VC");
    const char *codes = *text;
    while (take_any(text,
                    "MI PR BC DR BL SH TS FZ DZ RA SN SG IC PL PE GR GS UP BR FG FU VA DU SA HZ PY PO SQ FC SS DS")) {
    }
    const size_t length = (size_t)(*text - start);
    if (*text == codes || length >= WLK_METAR_CODE_BYTES || report->weather_count == WLK_MOST_METAR_CODES) {
        return false;
    }
    memcpy(report->weather[report->weather_count++], start, length);
    return true;
}

static bool read_cloud(const char **text, wlk_metar *report) {
    if (take_any(text, "CLR SKC NSC NCD")) {
        return true;
    }
    wlk_metar_cloud cloud = {.base_m = NAN};
    const span cover = take(text, "0VC") ? span_of("OVC") : take_one_of(text, "FEW SCT BKN OVC VV");
    if (cover.length == 0 && !take(text, "///")) {
        return false;
    }
    if (!take_field(text, 3, 3, &cloud.base_m) && is_digit(**text)) {
        return false;
    }
    cloud.base_m *= HUNDRED_FEET_M;
    const span type = take_one_of(text, "CB TCU");
    (void)take_any(text, "/// CU SC ST AC AS NS CI CS CC");
    memcpy(cloud.cover, cover.start, cover.length);
    memcpy(cloud.type, type.start, type.length);
    if ((cover.length + type.length == 0 && isnan(cloud.base_m)) || report->cloud_count == WLK_MOST_METAR_CLOUDS) {
        return false;
    }
    report->clouds[report->cloud_count++] = cloud;
    return true;
}

static bool take_celsius(const char **text, double *celsius) {
    const char *at = *text;
    const bool below_zero = take_any(&at, "M -");
    if (!take_digits(&at, 1, 2, celsius)) {
        return take_any(text, "// XX MM M");
    }
    *text = at;
    *celsius = below_zero ? 0 - *celsius : *celsius;
    return true;
}

static bool are_plausible(double temperature_c, double dew_point_c) {
    return !(temperature_c < COLDEST_C || temperature_c > HOTTEST_C || dew_point_c > HOTTEST_C);
}

static bool read_temperatures(const char **text, wlk_metar *report) {
    if (!isnan(report->temperature_c) || !take_celsius(text, &report->temperature_c) || !take(text, "/")) {
        return false;
    }
    (void)take_celsius(text, &report->dew_point_c);
    return !(isnan(report->temperature_c) && isnan(report->dew_point_c)) &&
           are_plausible(report->temperature_c, report->dew_point_c);
}

// Where both units are given the inches come second, and are the finer. In its usual place it may lack its letter.
static bool read_pressure(const char **text, wlk_metar *report) {
    const bool is_bare =
        is_digit(**text) && strlen(*text) == 4 && !isnan(report->temperature_c) && isnan(report->pressure_hpa);
    const bool inches = is_bare ? **text >= '2' : take_any(text, "/A A");
    if (!inches && !is_bare && !take_any(text, "QNH Q. Q")) {
        return false;
    }
    double value = 0;
    double rest = 0;
    if (!take_digits(text, 2, 4, &value)) {
        return false;
    }
    if (take(text, ".") && take_digits(text, 1, 2, &rest)) {
        value = inches ? 100 * value + rest : value + rest / 10;
    }
    report->pressure_hpa = inches || take(text, "INS") ? value / 100 * INCH_OF_MERCURY_HPA : value;
    return report->pressure_hpa >= LOWEST_HPA && report->pressure_hpa <= HIGHEST_HPA;
}

static const struct {
    bool (*read)(const char **text, wlk_metar *report);
    bool looks_like_prose;
} GROUPS[] = {
    {read_wind, false},  {read_distance, false},     {read_metres, true},    {read_weather, true},
    {read_cloud, false}, {read_temperatures, false}, {read_pressure, false},
};

// Another group may follow with no space only where that cannot be mistaken: a letter after a digit.
static bool ends_group(const char *at) {
    return *at == '\0' || (is_digit(at[-1]) && (is_letter(at[0]) || (at[0] == '/' && at[1] == 'A')));
}

static bool read_group(const char **text, metar_reading *reading) {
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        const char *at = *text;
        wlk_metar report = reading->report;
        if (!(GROUPS[i].looks_like_prose && reading->in_plain_language) && GROUPS[i].read(&at, &report) &&
            ends_group(at)) {
            *text = at;
            reading->report = report;
            reading->has_observation = true;
            return true;
        }
    }
    return false;
}

bool wlk_io_read_metar_word(const char *word, metar_reading *reading) {
    metar_reading changed = *reading;
    while (*word) {
        if (!read_group(&word, &changed)) {
            return false;
        }
    }
    *reading = changed;
    return true;
}

// A sign digit, then three of tenths.
static bool take_tenths(const char **text, double *celsius) {
    double coded = 0;
    if (!take_digits(text, 4, 4, &coded) || coded >= 2000) {
        return false;
    }
    *celsius = (coded < 1000 ? coded : 1000 - coded) / 10;
    return true;
}

bool wlk_io_read_metar_remark(const char *word, wlk_metar *report) {
    double temperature_c = 0;
    double dew_point_c = report->dew_point_c;
    if (!take(&word, "T") || !take_tenths(&word, &temperature_c) || (*word && !take_tenths(&word, &dew_point_c)) ||
        *word || !are_plausible(temperature_c, dew_point_c)) {
        return false;
    }
    report->temperature_c = temperature_c;
    report->dew_point_c = dew_point_c;
    return true;
}

bool wlk_io_read_metar_time(const char *word, wlk_metar *report) {
    double coded = 0;
    if (!take_digits(&word, 6, 6, &coded) || (*word && strcmp(word, "Z") != 0)) {
        return false;
    }
    const uint32_t day = (uint32_t)coded / 10000;
    const uint32_t hour = (uint32_t)coded / 100 % 100;
    const uint32_t minute = (uint32_t)coded % 100;
    if (day < 1 || day > 31 || hour > 24 || minute > 59) {
        return false;
    }
    report->day = day;
    report->hour = hour;
    report->minute = minute;
    return true;
}
