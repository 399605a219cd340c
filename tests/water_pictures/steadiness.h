// The tests of steadiness.c.
#ifndef TESTS_STEADINESS_H
#define TESTS_STEADINESS_H

void a_rivers_pattern_goes_downstream_and_does_not_pulse(void **state);
void a_far_origin_gives_the_same_picture(void **state);
void two_views_in_shared_images_equal_each_alone(void **state);
void ripples_move_evenly_between_ticks_after_a_month(void **state);

#endif
