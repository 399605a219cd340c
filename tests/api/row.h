// Makes a row of the table from a function's name and its arguments.
#ifndef TESTS_API_ROW_H
#define TESTS_API_ROW_H

#include "api/stage.h"

// Arguments are drawn from left to right, so that a seed means the same under every compiler.
#define DRAW(place, argument) __typeof__(argument) drawn_##place = (arguments_next(), argument);
#define DRAW_1(a) DRAW(1, a)
#define DRAW_2(a, b) DRAW_1(a) DRAW(2, b)
#define DRAW_3(a, b, c) DRAW_2(a, b) DRAW(3, c)
#define DRAW_4(a, b, c, d) DRAW_3(a, b, c) DRAW(4, d)
#define DRAW_5(a, b, c, d, e) DRAW_4(a, b, c, d) DRAW(5, e)
#define DRAW_6(a, b, c, d, e, f) DRAW_5(a, b, c, d, e) DRAW(6, f)
#define PASS_1 drawn_1
#define PASS_2 PASS_1, drawn_2
#define PASS_3 PASS_2, drawn_3
#define PASS_4 PASS_3, drawn_4
#define PASS_5 PASS_4, drawn_5
#define PASS_6 PASS_5, drawn_6
#define SEVENTH(a, b, c, d, e, f, chosen, ...) chosen
#define DRAW_ALL(...) SEVENTH(__VA_ARGS__, DRAW_6, DRAW_5, DRAW_4, DRAW_3, DRAW_2, DRAW_1, 0)(__VA_ARGS__)
#define PASS_ALL(...) SEVENTH(__VA_ARGS__, (PASS_6), (PASS_5), (PASS_4), (PASS_3), (PASS_2), (PASS_1), 0)

#define ROW(function, text, drawing, result)                                                                           \
    static wlk_status call_##function(void) {                                                                          \
        drawing stage_call_begins();                                                                                   \
        return result;                                                                                                 \
    }                                                                                                                  \
    __attribute__((constructor)) static void add_##function(void) {                                                    \
        add_row((row){#function, text, call_##function});                                                              \
    }                                                                                                                  \
    _Static_assert(true, "takes the row's semicolon")

#define CALL(function, ...) ROW(function, #__VA_ARGS__, DRAW_ALL(__VA_ARGS__), function PASS_ALL(__VA_ARGS__))

// For a function that gives no status, of whose result `judge` makes one.
#define PLAIN(judge, function, ...) ROW(function, "", DRAW_ALL(__VA_ARGS__), judge(function PASS_ALL(__VA_ARGS__)))
#define BARE(judge, function) ROW(function, "", , judge(function()))

#define ANYTHING(result) ((void)(result), WLK_OK)

static inline wlk_status a_number(double result) {
    require(isfinite(result) || !arguments_are_finite(), "the result is not finite");
    return WLK_OK;
}

static inline wlk_status a_name(const char *result) {
    require(!result || strlen(result) < WLK_SETTING_TEXT_BYTES, "the name is too long");
    return WLK_OK;
}

static inline wlk_status a_pose(wlk_pose pose) {
    return a_number((double)(pose.rotation[0] + pose.rotation[1] + pose.rotation[2] + pose.rotation[3]));
}

#define A_FLOAT(result) a_number((double)(result))

// The world to change, to read, and to ask a question that every sound world must answer quickly.
#define WORLD (stage.may_change = true, OR_NULL(stage.world))
#define SEEN OR_NULL((const wlk_world *)stage.world)
#define ASKED SEEN

static inline uint64_t id_of(thing which) {
    const uint64_t id = stage.ids[which];
    const uint64_t wrong[] = {0, stage.stale_ids[which], id + 1, id ^ (1ULL << 32), id | INT32_MAX, UINT64_MAX};
    const int way = spoiled(COUNT_OF(wrong));
    return way < 0 ? id : wrong[way];
}

static inline void keep_id(const void *id) {
    memcpy(&stage.ids[stage.adding], id, sizeof(uint64_t));
}

static inline uint64_t *new_id(thing which) {
    stage.adding = which;
    return answer(1, sizeof(uint64_t), "x", keep_id);
}

#define KEPT(type, keep) ((type *)answer(1, sizeof(type), "", keep))

#endif
