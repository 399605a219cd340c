// What any fragment of C in the docs may use without declaring it.
#ifndef TESTS_GIVEN_H
#define TESTS_GIVEN_H

#include <math.h>
#include <stdio.h>
#include <welkin/ground_maps.h>
#include <welkin/io.h>
#include <welkin/light.h>
#include <welkin/render.h>
#include <welkin/shelter_map.h>
#include <welkin/simulate.h>
#include <welkin/surfaces.h>
#include <welkin/welkin.h>

extern wlk_world *world;
extern wlk_renderer *renderer;
extern wlk_view *view;
extern wlk_frame frame;
extern wlk_commands commands;
extern wlk_image color, depth;
extern wlk_point player;
extern wlk_pose pose;
extern double x, y, z, frame_s, seconds;
extern uint64_t id;

#endif
