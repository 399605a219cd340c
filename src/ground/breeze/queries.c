// Reads the wind field's snapshot, as wind.glsl reads its texture.
#include "ground/breeze/breeze.h"

#include "astro/clock.h"
#include "base/maths.h"
#include "base/sized.h"
#include "ground/breeze/flow.h"

#include <welkin/terrain.h>
#include <welkin/wind_field.h>

static const breeze_flow *flow_with_snapshot(const wlk_world *world) {
    const breeze_flow *flow = wlk_breeze_flow(world);
    return flow && flow->grid->snapshot->stamp.serial > 0 ? flow : NULL;
}

// `cells` is counted from the grid's corner, along x, z and the layers.
static vec3 added_at(const breeze_flow *flow, const double cells[3]) {
    const grid_shape shape = flow->grid->shape;
    const float *result = flow->grid->snapshot->words + ((size_t)flow->fields.result - flow->grid->first_shown);
    const int counts[3] = {shape.columns, shape.rows, shape.layers};
    int low[3];
    float shares[3][2];
    for (int axis = 0; axis < 3; axis++) {
        const double within = wlk_clamp(cells[axis] - 0.5, 0, counts[axis] - 1);
        low[axis] = (int)wlk_min(within, counts[axis] - 2);
        shares[axis][1] = (float)(within - low[axis]);
        shares[axis][0] = 1 - shares[axis][1];
    }
    vec3 sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        const int x = corner & 1;
        const int z = corner >> 1 & 1;
        const int layer = corner >> 2;
        const float share = shares[0][x] * shares[1][z] * shares[2][layer];
        const vec3 added =
            unpacked_result(floatBitsToUint(result[cell_index(shape, low[0] + x, low[1] + z, low[2] + layer)]));
        sum = (vec3){sum.x + share * added.x, sum.y + share * added.y, sum.z + share * added.z};
    }
    return sum;
}

wlk_breeze wlk_breeze_at(const wlk_world *world, wlk_point position, vec3 coarse_ms) {
    const breeze_flow *flow = flow_with_snapshot(world);
    if (!flow) {
        return (wlk_breeze){coarse_ms, 1};
    }
    const wlk_point corner = flow->grid->snapshot->stamp.corner;
    const double cell_m = flow->solids.cell_m;
    double ground_m = 0;
    (void)wlk_ground_height_at(world, position.x, position.z, &ground_m); // the caller has checked the position
    const double cells[3] = {(position.x - corner.x) / cell_m, (position.z - corner.z) / cell_m,
                             (position.y - ground_m) / cell_m};
    const vec3 added = added_at(flow, cells);
    const float along = 1 + added.x;
    const float stirred = wlk_minf(sqrtf(along * along + added.y * added.y + added.z * added.z), 1);
    const float speed_ms = sqrtf(coarse_ms.x * coarse_ms.x + coarse_ms.z * coarse_ms.z);
    return (wlk_breeze){{along * coarse_ms.x - added.z * coarse_ms.z, added.y * speed_ms + stirred * coarse_ms.y,
                         along * coarse_ms.z + added.z * coarse_ms.x},
                        stirred};
}

wlk_status wlk_world_wind_field(const wlk_world *world, wlk_wind_field *field) {
    if (!world) {
        return wlk_fail_null("world");
    }
    wlk_wind_field found = {.size = sizeof found,
                            .state = wlk_breeze_flow(world) ? WLK_WIND_FIELD_PENDING : WLK_WIND_FIELD_ASLEEP};
    const breeze_flow *flow = flow_with_snapshot(world);
    if (flow) {
        const wlk_stamp stamp = flow->grid->snapshot->stamp;
        const double width_m = flow->grid->shape.columns * flow->solids.cell_m;
        found.state = WLK_WIND_FIELD_READY;
        found.center = (wlk_point){stamp.corner.x + width_m / 2, stamp.corner.y, stamp.corner.z + width_m / 2};
        found.width_m = (float)width_m;
        found.depth_m = (float)(flow->grid->shape.layers * flow->solids.cell_m);
        found.age_s = (double)(wlk_clocks_of(world).ticks - stamp.tick) / WLK_TICKS_PER_SECOND;
        found.checksum = wlk_cell_grid_checksum(flow->grid);
    }
    return WLK_WRITE_SIZED(wlk_wind_field, field, &found);
}
