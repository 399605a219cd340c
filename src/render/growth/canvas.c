#include "render/growth/canvas.h"

#include "base/dialect.h"

#include <math.h>

float wlk_canvas_random(canvas *sheet, float low, float high) {
    return blend(low, high, unit_of_bits(hash_bits(++sheet->draws)));
}

static void lay(daub *under, vec3 ink, float cover, float nearness) {
    if (nearness < under->nearness) {
        cover *= 1 - under->cover;
        under->ink = (vec3){under->ink.x + cover * ink.x, under->ink.y + cover * ink.y, under->ink.z + cover * ink.z};
        under->cover += cover;
        return;
    }
    under->ink =
        (vec3){blend(under->ink.x, ink.x, cover), blend(under->ink.y, ink.y, cover), blend(under->ink.z, ink.z, cover)};
    under->cover = blend(under->cover, 1, cover);
    under->nearness = cover > 0.5f ? nearness : under->nearness;
}

void wlk_canvas_stroke(canvas *sheet, vec3 from, vec3 to, float radius, vec3 ink) {
    const float reach = radius + 0.5f;
    const vec2 run = {to.x - from.x, to.y - from.y};
    const float per_square = 1 / (run.x * run.x + run.y * run.y + 1e-6f);
    const int left = floor_to_int(least(from.x, to.x) - reach) + 1;
    const int right = floor_to_int(most(from.x, to.x) + reach);
    const int last = floor_to_int(most(from.y, to.y) + reach);
    for (int y = floor_to_int(least(from.y, to.y) - reach) + 1; y <= last; y++) {
        const int row = (y & (sheet->height - 1)) * sheet->width;
        for (int x = left; x <= right; x++) {
            const vec2 offset = {(float)x - from.x, (float)y - from.y};
            const float along = saturated((offset.x * run.x + offset.y * run.y) * per_square);
            const vec2 aside = {offset.x - along * run.x, offset.y - along * run.y};
            const float square = aside.x * aside.x + aside.y * aside.y;
            if (square < reach * reach) {
                lay(&sheet->daubs[row + (x & (sheet->width - 1))], ink, least(reach - sqrtf(square), 1),
                    blend(from.z, to.z, along));
            }
        }
    }
}
