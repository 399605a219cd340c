#include "props/craft.h"

#include "picture/angle.h"
#include "props/sheet.h"
#include <math.h>

// The launch is drawn in metres for these radii, and then stretched.
#define HALF_BEAM_M 0.7
#define DRAUGHT_M 0.24
#define HALF_LENGTH_M 1.95

#define WEAR 0.55f
#define PLANKS 7
#define STRAKES 5
#define LAP_M 0.018
#define BOOT_TOP_M 0.07
#define FLOOR_M 0.24
#define SIDE_DECK_M 0.13
#define CABIN_END 0.56 // of the length, from the stern: the cockpit ends there
#define COCKPIT_START 0.07

static const paint BOTTOM = {{0.09, 0.025, 0.018}, 0.6};
static const paint STRAKE = {{0.02, 0.07, 0.16}, 0.35};
static const paint TEAK = {{0.24, 0.17, 0.11}, 0.6};
static const paint VARNISH = {{0.11, 0.048, 0.022}, 0.3};
static const paint GLASS = {{0.01, 0.015, 0.02}, 0.08};
static const paint IRON = {{0.03, 0.03, 0.035}, 0.4};
static const paint STEEL = {{0.42, 0.43, 0.44}, 0.25};
static const paint CANVAS = {{0.035, 0.06, 0.11}, 0.9};
static const paint LIFEBELT = {{0.55, 0.11, 0.025}, 0.6};
static const paint WEED = {{0.06, 0.06, 0.025}, 0.5};
static const paint WHITE = {{0.75, 0.75, 0.72}, 0.4};

// Stations run from the stern to the bow.
static double half_beam_m(double station) {
    const double aft = fmax(0.4 - station, 0) / 0.4;
    const double fore = fmax(station - 0.4, 0) / 0.6;
    return 1.17 * HALF_BEAM_M * (1 - 0.24 * aft * aft) * (1 - pow(fore, 2.6));
}

static double sheer_m(double station) {
    return 0.43 + 0.55 * (station - 0.3) * (station - 0.3);
}

// From the keel to the gunwale.
static void hull_side(double station, double girth, double at[3]) {
    const double fore = pow(station, 4);
    const double keel_m = -DRAUGHT_M * (1 - 0.7 * pow(station, 14)) * fmin(0.55 + 1.5 * station, 1);
    const double rise = (1 - fore) * (1 - cos(0.5 * PI * girth)) + fore * girth;
    at[0] = half_beam_m(station) * ((1 - fore) * pow(sin(0.5 * PI * girth), 0.8) + fore * girth);
    at[1] = keel_m + (sheer_m(station) - keel_m) * rise;
    at[2] = HALF_LENGTH_M * (0.92 - 1.9 * station) - 0.42 * fore * rise;
}

// The girth at which the side is so high.
static double girth_at(double station, double height_m) {
    double girth = 0.5;
    for (int halvings = 2; halvings < 30; halvings++) {
        double at[3];
        hull_side(station, girth, at);
        girth += ldexp(at[1] < height_m ? 1 : -1, -halvings);
    }
    return girth;
}

// The bottom's paint ends on a level line.
static void bottom(double station, double share, double at[3]) {
    hull_side(station, share * girth_at(station, BOOT_TOP_M), at);
}

// Each strake laps the one below it.
static void topside(double station, double share, double at[3]) {
    const double within = fmod(STRAKES * share, 1);
    hull_side(station, share + (1 - share) * girth_at(station, BOOT_TOP_M), at);
    at[0] += fmin(at[0], LAP_M) * fmin(within / 0.1, (1 - within) / 0.9);
}

static void transom(double across, double girth, double at[3]) {
    hull_side(0, girth, at);
    at[0] *= across;
}

// A round rail along the gunwale.
static void rail(double station, double round, double at[3]) {
    hull_side(station, 1, at);
    at[0] += 0.028 * sin(2 * PI * round) + 0.005;
    at[1] += 0.03 * cos(2 * PI * round);
}

static void deck(double station, double inward, double at[3]) {
    hull_side(station, 1, at);
    at[1] += 0.06 * at[0] * inward * (2 - inward);
    at[0] *= 1 - inward;
}

static void foredeck(double along, double inward, double at[3]) {
    deck(CABIN_END + (1 - CABIN_END) * along, inward, at);
}

static void afterdeck(double along, double inward, double at[3]) {
    deck(COCKPIT_START * along, inward, at);
}

static void side_deck(double along, double inward, double at[3]) {
    deck(CABIN_END * along, inward * SIDE_DECK_M / HALF_BEAM_M, at);
}

static void coaming(double along, double down, double at[3]) {
    side_deck(along, 1, at);
    at[1] += 0.05 - down * (at[1] + 0.05 - FLOOR_M);
}

static void floorboards(double along, double inward, double at[3]) {
    coaming(along, 1, at);
    at[0] *= 1 - inward;
}

// It stands on the foredeck, and comes down to it abreast of the cabin.
static void pulpit(double along, double round, double at[3]) {
    foredeck(0.15 + 0.845 * along, 0.08, at);
    at[0] += 0.011 * sin(2 * PI * round);
    at[1] += 0.24 * pow(fmin(4 * along, 1), 0.6) + 0.011 * cos(2 * PI * round);
}

// Three things on one sheet, with so many columns each. They shrink to a line at their ends, and the last column
// leads to the next.
static double one_of_three(double u, double columns, double *within) {
    const double which = fmin(floor(3 * u), 2);
    *within = fmin((3 * u - which) * columns / (columns - 1), 1);
    return which;
}

static void stanchions(double u, double round, double at[3]) {
    double up = 0;
    foredeck(0.4 + 0.25 * one_of_three(u, 4, &up), 0.08, at);
    const double radius_m = up > 0.01 && up < 0.99 ? 0.009 : 0;
    at[0] += radius_m * sin(2 * PI * round);
    at[1] += 0.24 * fmin(fmax(3 * up - 1, 0), 1);
    at[2] += radius_m * cos(2 * PI * round);
}

// Each hangs from the gunwale by its lanyard.
static void fenders(double u, double round, double at[3]) {
    double down = 0;
    hull_side(0.14 + 0.2 * one_of_three(u, 12, &down), 1, at);
    const double body = (down - 0.62) / 0.36;
    const double radius_m = down > 0.01 && down < 0.99 ? 0.005 + 0.045 * sqrt(fmax(1 - pow(body, 4), 0)) : 0;
    at[0] += 0.05 + radius_m * sin(2 * PI * round);
    at[1] += 0.02 - 0.36 * down;
    at[2] += radius_m * cos(2 * PI * round);
}

// On the cabin's roof.
static void lifebelt(double along, double round, double at[3]) {
    const double radius_m = 0.19 + 0.05 * sin(2 * PI * round);
    at[0] = radius_m * sin(PI * along);
    at[1] = 1.085 + 0.04 * cos(2 * PI * round);
    at[2] = -0.5 + radius_m * cos(PI * along);
}

static void ball(double round, double down, double at[3]) {
    at[0] = sin(PI * down) * sin(PI * round);
    at[1] = cos(PI * down);
    at[2] = sin(PI * down) * cos(PI * round);
}

static void staff(double round, double up, double at[3]) {
    at[0] = 0.07 * sin(PI * round);
    at[1] = 0.9 + 2.4 * up;
    at[2] = 0.07 * cos(PI * round);
}

static void topmark(double round, double down, double at[3]) {
    ball(round, down, at);
    at[0] *= 0.24;
    at[1] = 3.4 + 0.24 * at[1];
    at[2] *= 0.24;
}

static void stone(double round, double down, double at[3]) {
    ball(round, down, at);
    const double bulge = 1 + 0.1 * at[2] + 0.08 * at[1] * at[2] - 0.06 * at[0] * at[0] * at[1];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] *= bulge;
    }
}

// Each is of the starboard half.
static const sheet LAUNCH[] = {
    {bottom, 28, 6, 0, 1, &BOTTOM, {0}},         {topside, 28, 32, 0, 0.8, NULL, {0}},
    {topside, 28, 8, 0.8, 1, &STRAKE, {0}},      {transom, 1, 10, 0, 1, &VARNISH, {0}},
    {rail, 28, 8, 0, 1, &VARNISH, {0}},          {foredeck, 14, 4, 0, 1, &TEAK, {1, PLANKS}},
    {afterdeck, 2, 4, 0, 1, &TEAK, {1, PLANKS}}, {side_deck, 14, 1, 0, 1, &TEAK, {0}},
    {coaming, 14, 1, 0, 1, &VARNISH, {0}},       {floorboards, 14, 1, 0, 1, &TEAK, {1, 5}},
    {pulpit, 20, 5, 0, 1, &STEEL, {0}},          {stanchions, 12, 4, 0, 1, &STEEL, {0}},
    {fenders, 36, 8, 0, 1, &CANVAS, {0}},        {lifebelt, 10, 6, 0, 1, &LIFEBELT, {0}},
};

static const sheet BUOY[] = {
    {ball, 12, 4, 0.25, 0.46, NULL, {0}}, {ball, 12, 4, 0.46, 1, &WEED, {0}}, {ball, 12, 4, 0, 0.25, &WHITE, {0}},
    {staff, 4, 1, 0, 1, &IRON, {0}},      {topmark, 6, 6, 0, 1, NULL, {0}},
};

static const sheet PEBBLE[] = {{stone, 8, 8, 0, 1, NULL, {0}}};

typedef struct fitting {
    double center[3], half_extents[3], top[2];
    const paint *paint;
} fitting;

// The cabin with its windows and roof, two seats, the outboard motor, a bollard and a mast for the light.
static const fitting FITTINGS[] = {
    {{0, 0.48, -0.62}, {0.56, 0.24, 0.42}, {0.95, 0.95}, NULL},
    {{0, 0.86, -0.61}, {0.52, 0.14, 0.385}, {0.93, 0.8}, &GLASS},
    {{0, 0.86, -0.55}, {0.528, 0.14, 0.03}, {0.93, 1}, NULL},
    {{0, 0.86, -0.61}, {0.025, 0.14, 0.393}, {1, 0.8}, NULL},
    {{0.5, 0.86, -0.28}, {0.028, 0.14, 0.035}, {1, 1}, NULL},
    {{-0.5, 0.86, -0.28}, {0.028, 0.14, 0.035}, {1, 1}, NULL},
    {{0, 1.025, -0.56}, {0.55, 0.025, 0.44}, {0.92, 0.92}, NULL},
    {{0, 0.39, 0.55}, {0.64, 0.018, 0.14}, {1, 1}, &VARNISH},
    {{0, 0.34, 1.38}, {0.53, 0.1, 0.17}, {1, 1}, &STRAKE},
    {{0, 0.66, 1.93}, {0.12, 0.11, 0.17}, {0.75, 0.8}, &IRON},
    {{0, 0.15, 1.92}, {0.035, 0.42, 0.065}, {1, 1}, &IRON},
    {{0, 0.68, -1.8}, {0.025, 0.06, 0.025}, {1, 1}, &VARNISH},
    {{0, 1.27, -0.88}, {0.014, 0.23, 0.014}, {0.7, 0.7}, &STEEL},
    {{0, 1.52, -0.88}, {0.028, 0.035, 0.028}, {0.8, 0.8}, &WHITE},
};

static wlk_status add_fitting(geometry *shapes, const fitting *part, const paint *own) {
    const paint *coat = part->paint ? part->paint : own;
    const wlk_placed_box box = {.half_extents = {part->half_extents[0], part->half_extents[1], part->half_extents[2]},
                                .color = {coat->color[0], coat->color[1], coat->color[2]},
                                .roughness = coat->roughness,
                                .opacity = 1,
                                .porosity = 0.2,
                                .weathering = 1,
                                .top = {part->top[0], part->top[1]}};
    return geometry_add_box(shapes, &box, part->center);
}

#define SHEETS(table) (table), sizeof(table) / sizeof((table)[0])

wlk_status craft_add(geometry *shapes, const wlk_placed_contact *contact) {
    static const struct {
        const sheet *sheets;
        size_t sheet_count, fitting_count;
        double radii[3], roughness;
    } KINDS[] = {
        [WLK_CONTACT_BOAT] = {SHEETS(LAUNCH),
                              sizeof FITTINGS / sizeof FITTINGS[0],
                              {HALF_BEAM_M, DRAUGHT_M, HALF_LENGTH_M},
                              0.35},
        [WLK_CONTACT_FLOAT] = {SHEETS(BUOY), 0, {1, 1, 1}, 0.35},
        [WLK_CONTACT_PEBBLE] = {SHEETS(PEBBLE), 0, {1, 1, 1}, 0.7},
    };
    const paint own = {{contact->color[0], contact->color[1], contact->color[2]}, KINDS[contact->kind].roughness};
    const uint32_t first = shapes->count;
    wlk_status status = WLK_OK;
    for (size_t i = 0; i < KINDS[contact->kind].sheet_count && status == WLK_OK; i++) {
        status = sheet_add(shapes, &KINDS[contact->kind].sheets[i], &own);
    }
    for (size_t i = 0; i < KINDS[contact->kind].fitting_count && status == WLK_OK; i++) {
        status = add_fitting(shapes, &FITTINGS[i], &own);
    }
    for (vertex *made = shapes->vertices + first; made < shapes->vertices + shapes->count; made++) {
        // Stains are fixed to a craft, and thickest at its waterline.
        made->wear[0] = WEAR;
        made->wear[1] = 0.4f + 2.5f * made->position[1];
        made->wear[2] = 0;
        for (int axis = 0; axis < 3; axis++) {
            // A deeper draught leaves what is above the water as it was.
            const int scaled_as = axis == 1 && contact->kind == WLK_CONTACT_BOAT && made->position[1] > 0 ? 0 : axis;
            const float stretch = (float)(contact->radii[scaled_as] / KINDS[contact->kind].radii[scaled_as]);
            made->position[axis] *= stretch;
            made->normal[axis] /= stretch;
        }
    }
    return status;
}
