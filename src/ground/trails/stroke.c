#include "ground/trails/stroke.h"

static const float STILL_TEXELS = 0.01f;

// How far the sole reaches in a direction.
static float support(const stroke *path, float u, float v) {
    const float across = fabsf(u) * path->a;
    const float along = fabsf(v) * path->b;
    return is_box(path) ? across + along : sqrtf(across * across + along * along);
}

outline wlk_outline_of(const stroke *path) {
    outline made = {*path, in_own_axes(path, path->run), .ahead = {0, 1}};
    const float length = sqrtf(made.run.x * made.run.x + made.run.y * made.run.y);
    if (length > STILL_TEXELS) {
        const vec2 scaled = {made.run.x / (path->a * path->a), made.run.y / (path->b * path->b)};
        const float square = scaled.x * made.run.x + scaled.y * made.run.y;
        made.nearest = (vec2){scaled.x / square, scaled.y / square};
        made.ahead = (vec2){made.run.x / length, made.run.y / length};
        made.length = length;
    }
    made.breadth = support(path, made.ahead.y, made.ahead.x);
    made.reach = support(path, made.ahead.x, made.ahead.y);
    return made;
}

float wlk_rim_width(const outline *shape, float heaped) {
    const float narrowest = most(2.5f, 1.6f * least(shape->path.a, shape->path.b));
    const float half_track = shape->length > 0 ? shape->breadth : least(shape->path.a, shape->path.b);
    return most(narrowest, 2 * sqrtf(half_track * heaped));
}

static float not_zero(float x) {
    const float tiny = 1e-5f;
    return fabsf(x) < tiny ? tiny : x;
}

slabs wlk_slabs_round(const outline *shape, float ahead, float aside) {
    const vec2 toe = shape->path.toe;
    const float east = not_zero(shape->ahead.y * toe.x - shape->ahead.x * toe.y);
    const float south = not_zero(shape->ahead.y * toe.y + shape->ahead.x * toe.x);
    const float along = 0.5f * shape->length + ahead;
    return (slabs){{0.5f * shape->path.run.x, 0.5f * shape->path.run.y},
                   {-south / east, east / south},
                   {along / fabsf(east), aside / fabsf(south)},
                   along * fabsf(south) + aside * fabsf(east)};
}

slabs wlk_slabs_over(const outline *shape, float margin) {
    const vec2 way = {fabsf(shape->ahead.x), fabsf(shape->ahead.y)};
    const float a = shape->path.a + margin;
    const float b = shape->path.b + margin;
    return wlk_slabs_round(shape, way.x * a + way.y * b, way.y * a + way.x * b);
}

static int64_t tile_at(double texels) {
    const int64_t whole = (int64_t)texels;
    return tile_of_texel(whole - ((double)whole > texels));
}

lattice_box wlk_stroke_tiles(const stroke *path, float margin) {
    const float spread = margin * (fabsf(path->toe.x) + fabsf(path->toe.y));
    const float wide = fabsf(path->toe.y) * path->a + fabsf(path->toe.x) * path->b + spread;
    const float tall = fabsf(path->toe.x) * path->a + fabsf(path->toe.y) * path->b + spread;
    return (lattice_box){tile_at(path->x + (double)(least(path->run.x, 0) - wide)),
                         tile_at(path->z + (double)(least(path->run.y, 0) - tall)),
                         tile_at(path->x + (double)(most(path->run.x, 0) + wide)),
                         tile_at(path->z + (double)(most(path->run.y, 0) + tall))};
}

patch wlk_patch_of(const stroke *path, const slabs *bounds, const trail_tile *tile) {
    const vec2 corner = {(float)((double)(tile->column * TRAIL_TILE_SIDE) - path->x + 0.5),
                         (float)((double)(tile->row * TRAIL_TILE_SIDE) - path->z + 0.5)};
    const float north = clamped(bounds->middle.y - corner.y - bounds->tall, 0, TRAIL_TILE_SIDE);
    const float south = clamped(bounds->middle.y - corner.y + bounds->tall, -1, TRAIL_TILE_SIDE - 1);
    return (patch){TRAIL_TILE_SIDE - (int)(TRAIL_TILE_SIDE - north), (int)(south + 1) - 1, corner};
}
