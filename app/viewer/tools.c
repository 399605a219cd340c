#include "viewer/tools.h"

#include "picture/angle.h"
#include <math.h>
#include <stdio.h>
#include <welkin/clouds.h>
#include <welkin/lightning.h>

#define REACH_M 1e5
#define SKY_STRIKE_M 4000.0 // how far off it falls, for a click on the sky
#define SHORTEST_POUR_S 4.0 // the water takes in its sources once a round, which may last so long
#define PEBBLE_MS 2.5
#define PEBBLE_S 0.6
#define PEBBLE_REACH_M 200.0
#define CLOUD_BLOBS 6U
#define CLOUD_TEXT_BYTES 1024

// Infinity for the sky.
static double distance_to_ground_m(const wlk_world *world, const ray *aimed) {
    double distance_m = HUGE_VAL;
    return wlk_ground_ray(world, aimed->from, aimed->direction, REACH_M, &distance_m) == WLK_OK ? distance_m : HUGE_VAL;
}

// The stream is as wide on the screen wherever it falls, and always covers several cells.
static wlk_status pour(toolbox *self, const ray *aimed, wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    if (wlk_world_terrain(world, &terrain) != WLK_OK || terrain.width == 0) {
        return wlk_fail(WLK_INVALID,
                        "water needs a terrain to run on: choose terrain.kind, or drop an elevation model");
    }
    const double distance_m = distance_to_ground_m(world, aimed);
    if (isinf(distance_m)) {
        return wlk_fail(WLK_INVALID, "that is the sky: click on the ground to pour water");
    }
    const wlk_point at = ray_at(aimed, distance_m);
    const double radius_m = fmax(0.04 * distance_m, 2 * terrain.cell_x_m);
    const double rise_ms = 0.1 * sqrt(radius_m);
    const wlk_water_source tap = {sizeof tap, WLK_WATER_SOURCE, at.x,
                                  at.z,       (float)radius_m,  (float)fmin(PI * radius_m * radius_m * rise_ms, 1e6)};
    self->poured = tap;
    return self->tap ? wlk_water_source_change(world, self->tap, &tap) : wlk_water_source_add(world, &tap, &self->tap);
}

static wlk_status strike(const ray *aimed, wlk_world *world) {
    const double distance_m = distance_to_ground_m(world, aimed);
    const wlk_point at = ray_at(aimed, isinf(distance_m) ? SKY_STRIKE_M : distance_m);
    return wlk_world_strike(world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, {at.x, at.z}, 1});
}

static wlk_pose pose_of(const pebble *stone) {
    const wlk_point at = {stone->at.x, stone->at.y + stone->radius_m - PEBBLE_MS * stone->age_s, stone->at.z};
    return wlk_pose_turned(at, 0, 0, 0);
}

// The ray meets the bed behind the place where it meets the water.
static wlk_status drop_pebble(toolbox *self, const ray *aimed, wlk_world *world) {
    const double bed_m = distance_to_ground_m(world, aimed);
    const wlk_point bed = ray_at(aimed, fmin(bed_m, REACH_M));
    wlk_water water = {.size = sizeof water};
    if (wlk_water_at(world, bed.x, bed.z, &water) != WLK_OK || water.depth_m <= 0 || aimed->direction.y >= 0) {
        return wlk_fail(WLK_INVALID, "there is no water there: click on a lake or a pool to drop a pebble");
    }
    const double distance_m = fmax((water.surface_m - aimed->from.y) / aimed->direction.y, 0);
    if (distance_m > PEBBLE_REACH_M) {
        return wlk_fail(WLK_INVALID, "that water is %.0f m away: a pebble's rings show within %.0f m", distance_m,
                        PEBBLE_REACH_M);
    }
    for (pebble *stone = self->pebbles; stone < self->pebbles + MOST_PEBBLES; stone++) {
        if (!stone->id) {
            *stone = (pebble){.at = ray_at(aimed, distance_m), .radius_m = fmax(0.06, 0.01 * distance_m)};
            const float radius_m = (float)stone->radius_m;
            const wlk_contact contact = {sizeof contact, {radius_m, radius_m, radius_m}, pose_of(stone)};
            return wlk_contact_add(world, &contact, &stone->id);
        }
    }
    return WLK_OK;
}

// A wide floor, and ever smaller heaps that climb round its middle.
static wlk_cloud_blob blob_of(uint32_t cloud, uint32_t index, double size_m) {
    const double turn = 2.4 * (index + 3.7 * cloud);
    const double rise = (double)index / CLOUD_BLOBS;
    const double aside_m = index > 0 ? size_m * 0.75 * (1 - rise) : 0;
    const float radius_m = roundf((float)(size_m * (index > 0 ? 0.55 - 0.2 * rise : 1)));
    return (wlk_cloud_blob){{roundf((float)(aside_m * cos(turn))), roundf((float)(size_m * (0.08 + 0.85 * rise))),
                             roundf((float)(aside_m * sin(turn)))},
                            {radius_m, index > 0 ? radius_m : roundf(0.36f * radius_m), radius_m}};
}

static wlk_status write_cloud(const wlk_cloud *cloud, double height_m, wlk_scene *scene) {
    char text[CLOUD_TEXT_BYTES];
    int length = snprintf(text, sizeof text, "{shape: blobs, position: [%.0f, %.0f, %.0f], blobs: [", cloud->position.x,
                          height_m, cloud->position.z);
    for (const wlk_cloud_blob *blob = cloud->blobs; blob < cloud->blobs + CLOUD_BLOBS; blob++) {
        length +=
            snprintf(text + length, sizeof text - (size_t)length, "{center: [%d, %d, %d], radii_m: [%d, %d, %d]}%s",
                     (int)blob->center_m[0], (int)blob->center_m[1], (int)blob->center_m[2], (int)blob->radii_m[0],
                     (int)blob->radii_m[1], (int)blob->radii_m[2], blob + 1 < cloud->blobs + CLOUD_BLOBS ? ", " : "]}");
    }
    return wlk_scene_add(scene, WLK_SCENE_CLOUDS, text);
}

// Where the pointer meets the level of the clouds' bases; or over the ground that it points at, if that is nearer.
static wlk_status place_cloud(toolbox *self, const ray *aimed, wlk_world *world, wlk_scene *scene) {
    wlk_weather weather = {.size = sizeof weather};
    wlk_place place = {.size = sizeof place};
    wlk_status status = wlk_world_weather(world, &weather);
    status = status ? status : wlk_world_place(world, &place);
    const double base_m = place.elevation_m + fmin(fmax((double)weather.cloud_base_m, 1000), 2500);
    const double level_m = (base_m - aimed->from.y) / aimed->direction.y;
    const double ground_m = distance_to_ground_m(world, aimed);
    const double distance_m = fmin(ground_m, level_m > 0 ? fmin(level_m, 20000) : 5000);
    wlk_cloud_blob blobs[CLOUD_BLOBS];
    for (uint32_t i = 0; i < CLOUD_BLOBS; i++) {
        blobs[i] = blob_of(self->clouds, i, fmax(0.13 * distance_m, 350));
    }
    wlk_cloud cloud = {sizeof cloud,      WLK_CLOUD_BLOBS, ray_at(aimed, distance_m),
                       .transition_s = 1, .blobs = blobs,  .blob_count = CLOUD_BLOBS};
    double under_m = 0;
    status = status ? status : wlk_ground_height_at(world, cloud.position.x, cloud.position.z, &under_m);
    cloud.position.y = distance_m < ground_m ? cloud.position.y : fmax(base_m, under_m + 200);
    status = status ? status : wlk_cloud_add(world, &cloud, NULL);
    self->clouds++;
    return status ? status : write_cloud(&cloud, cloud.position.y - under_m, scene);
}

wlk_status tools_click(toolbox *self, viewer_tool tool, const ray *aimed, wlk_world *world, wlk_scene *scene) {
    switch (tool) {
    case TOOL_WATER:
        self->poured_s = 0;
        return pour(self, aimed, world);
    case TOOL_LIGHTNING:
        return strike(aimed, world);
    case TOOL_PEBBLE:
        return drop_pebble(self, aimed, world);
    case TOOL_CLOUD:
        return place_cloud(self, aimed, world, scene);
    default:
        return WLK_OK;
    }
}

// A new terrain has taken the source away already.
static void close_tap(toolbox *self, wlk_world *world) {
    (void)wlk_water_source_remove(world, self->tap);
    self->tap = 0;
}

wlk_status tools_advance(toolbox *self, const ray *held, wlk_world *world, double seconds) {
    if (self->is_paused && !self->tap) {
        (void)wlk_water_source_add(world, &self->poured, &self->tap);
    }
    self->is_paused = false;
    if (self->tap && held) {
        (void)pour(self, held, world); // off the ground, it stays where it was
    } else if (self->tap && self->poured_s >= SHORTEST_POUR_S) {
        close_tap(self, world);
    }
    self->poured_s += seconds;
    wlk_status status = WLK_OK;
    for (pebble *stone = self->pebbles; stone < self->pebbles + MOST_PEBBLES && status == WLK_OK; stone++) {
        if (stone->id && stone->age_s >= PEBBLE_S) {
            status = wlk_contact_remove(world, stone->id);
            stone->id = 0;
        } else if (stone->id) {
            stone->age_s += seconds;
            const wlk_pose pose = pose_of(stone);
            status = wlk_contact_move(world, stone->id, &pose);
        }
    }
    return status;
}

void tools_pause(toolbox *self, wlk_world *world) {
    self->is_paused = self->is_paused || self->tap;
    if (self->tap) {
        close_tap(self, world);
    }
}
