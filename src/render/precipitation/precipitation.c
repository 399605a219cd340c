// Rain, snow, hail, dust and leaves as particles. One dispatch places and lights them and lists them by tile, and one
// draws the tiles. A particle is a function of its number and the time, so none is kept between frames.
#include "base/maths.h"
#include "render/pass.h"
#include "render/precipitation/conditions.h"

GPU_SHADER(fall_draw_comp);
GPU_SHADER(fall_place_comp);

#define GROUP "precipitation"
#define DISTANT_M 1e7f

static const uint32_t PARTICLES[] = {
    [WLK_QUALITY_LOW] = 20000,    [WLK_QUALITY_MEDIUM] = 60000,     [WLK_QUALITY_HIGH] = 150000,
    [WLK_QUALITY_ULTRA] = 300000, [WLK_QUALITY_REFERENCE] = 300000,
};

enum {
    MOST_A_PIXEL = 2,     // particles: a tiny picture has fewer than its quality's
    LEAST_CAPACITY = 96,  // of a tile's list
    CROWDING = 8,         // a list holds so many times an even share of all particles
    LINGER_FRAMES = 600,  // for which a view keeps its memory after the last particle
    FASTEST_EYE_MS = 400, // one that seems faster has jumped
};

typedef struct fall_pass {
    gpu_pipeline *place, *draw;
} fall_pass;

typedef struct fall_view {
    wlk_point eye; // in the latest frame
    double seconds;
    uint32_t kept_frames; // that are left until the memory goes
    uint32_t turn;
    bool drew_ground; // in this frame
} fall_view;

static void create(void *state, gpu_scope *scope) {
    fall_pass *pass = state;
    pass->place = wlk_compute_pipeline(scope, &wlk_shader_fall_place_comp);
    pass->draw = wlk_compute_pipeline(scope, &wlk_shader_fall_draw_comp);
}

static uint32_t pieces(uint32_t length, uint32_t piece) {
    return (length + piece - 1) / piece;
}

static void keep_memory(const render_view *view, uint32_t sprites, size_t tile_words, bool whole) {
    wlk_gpu_buffer(view->scope, "fall_sprites", (size_t)sprites * FALL_SPRITE_BYTES);
    wlk_gpu_buffer(view->scope, "fall_daylight", FALL_DAYLIGHT_BYTES);
    wlk_gpu_buffer(view->scope, "fall_tiles", tile_words * sizeof(uint32_t));
    wlk_gpu_image(view->scope, &(gpu_image_desc){.name = "fall_marks",
                                                 .format = GPU_R32UI,
                                                 .width = whole ? pieces(view->largest_width, 2) : 1,
                                                 .height = whole ? pieces(view->largest_height, 2) : 1,
                                                 .usage = GPU_STORAGE});
}

// A view that has drawn no particle finds this one.
static void prepare(void *state, const render_frame *frame) {
    (void)state;
    wlk_gpu_image(frame->scope, &(gpu_image_desc){.name = "fall_marks", .format = GPU_R32UI, .width = 1, .height = 1});
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)state;
    fall_view *own = view_state;
    const struct fall_grid_block none = {0};
    wlk_gpu_block(view->scope, "fall_grid_block", &none, sizeof none);
    own->drew_ground = false;
    if (own->kept_frames > 0 && --own->kept_frames == 0) {
        keep_memory(view, 1, 1, false);
    }
}

static void note_ground(void *state, void *view_state, const render_view *view) {
    (void)state;
    (void)view;
    ((fall_view *)view_state)->drew_ground = true;
}

static vec3 follow_eye(fall_view *own, const render_view *view, double seconds) {
    const wlk_point moved = {view->eye.x - own->eye.x, view->eye.y - own->eye.y, view->eye.z - own->eye.z};
    const double passed_s = seconds - own->seconds;
    own->eye = view->eye;
    own->seconds = seconds;
    const double moved_m = sqrt(moved.x * moved.x + moved.y * moved.y + moved.z * moved.z);
    if (view->block.age == 0 || moved_m >= FASTEST_EYE_MS * passed_s) {
        return (vec3){0};
    }
    return (vec3){(float)(moved.x / passed_s), (float)(moved.y / passed_s), (float)(moved.z / passed_s)};
}

_Static_assert(FALL_MOST_LAMPS == FOG_MOST_LAMPS + MOST_DISTANT_LAMPS, "every lamp has a place");

static void describe_lamps(const render_view *view, struct fall_lamps_block *block) {
    const fog_lamp_list *list = &view->frame->lamps;
    for (const fog_lamp *lamp = list->lamps; lamp < list->lamps + list->count; lamp++) {
        block->lamps[block->count++] =
            (fall_lamp){.point = {(float)(lamp->position.x - view->eye.x), (float)(lamp->position.y - view->eye.y),
                                  (float)(lamp->position.z - view->eye.z)},
                        .radius_m = lamp->radius_m,
                        .candela = lamp->candela,
                        .inner_cosine = lamp->inner_cosine,
                        .axis = lamp->axis,
                        .outer_cosine = lamp->outer_cosine,
                        .falloff = lamp->falloff,
                        .per_range_m2 = 1 / (lamp->range_m * lamp->range_m)};
    }
    // A distant lamp is a far point with no falloff.
    for (const fog_lamp *lamp = list->distant; lamp < list->distant + list->distant_count; lamp++) {
        block->lamps[block->count++] =
            (fall_lamp){.point = {-DISTANT_M * lamp->axis.x, -DISTANT_M * lamp->axis.y, -DISTANT_M * lamp->axis.z},
                        .candela = lamp->candela,
                        .inner_cosine = -1,
                        .outer_cosine = -2};
    }
}

static void make_tiles(const render_view *view, uint32_t budget) {
    const uint32_t columns = pieces(view->largest_width, FALL_TILE_PX);
    const uint32_t tiles = columns * pieces(view->largest_height, FALL_TILE_PX);
    const uint32_t crowded = CROWDING * budget / tiles;
    const struct fall_grid_block grid = {columns, tiles, crowded > LEAST_CAPACITY ? crowded : LEAST_CAPACITY, 1};
    keep_memory(view, budget + FALL_GROUP * (FALL_SWARMS + 1), (size_t)tiles * (1 + grid.capacity), true);
    wlk_gpu_block(view->scope, "fall_grid_block", &grid, sizeof grid);
}

static void place(const fall_pass *pass, fall_view *own, const render_view *view, struct fall_block *block,
                  uint32_t invocations) {
    struct fall_lamps_block lamps = {0};
    describe_lamps(view, &lamps);
    block->turn = own->turn = 1 - own->turn;
    wlk_gpu_dispatch(
        view->scope,
        &(gpu_dispatch){.label = {"place particles", GROUP},
                        .pipeline = pass->place,
                        .threads = {FALL_GROUP + invocations},
                        .bindings = {{.name = "fall_block", .data = block, .bytes = sizeof *block},
                                     {.name = "fall_lamps_block", .data = &lamps, .bytes = sizeof lamps}}});
}

static void draw(void *state, void *view_state, const render_view *view) {
    const fall_pass *pass = state;
    fall_view *own = view_state;
    const render_frame *frame = view->frame;
    const wlk_fall_look look = wlk_fall_look_of(frame->world);
    const fall_conditions now = wlk_fall_conditions(view, &look);
    const vec3 eye_velocity_ms = follow_eye(own, view, now.seconds);
    const uint32_t most_particles = MOST_A_PIXEL * view->largest_width * view->largest_height;
    const uint32_t budget = PARTICLES[frame->quality] < most_particles ? PARTICLES[frame->quality] : most_particles;
    struct fall_block block;
    const uint32_t invocations = wlk_fall_plan(&now, &look, &view->block, budget, &block);
    if (invocations == 0) {
        return;
    }
    block.eye_velocity_ms = eye_velocity_ms;
    // A host's own ground may lie below the level land that stands for no terrain.
    block.solid_ground = own->drew_ground || frame->block.summit_m > frame->block.floor_m;
    make_tiles(view, budget);
    const bool has_daylight = own->kept_frames == LINGER_FRAMES - 1 && view->block.age > 0 && !frame->lost;
    if (!has_daylight) {
        place(pass, own, view, &block, 0);
    }
    place(pass, own, view, &block, invocations);
    own->kept_frames = LINGER_FRAMES;
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"draw particles", GROUP},
                                                  .pipeline = pass->draw,
                                                  .threads = {pieces(view->width, 2), pieces(view->height, 2)}});
}

const render_pass wlk_precipitation_pass = {
    .state_bytes = sizeof(fall_pass),
    .view_state_bytes = sizeof(fall_view),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_GROUND] = note_ground, [STAGE_PRECIPITATION] = draw},
};
