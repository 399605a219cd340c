// The scene that both hosts draw: a few boxes, and an eye that circles them. It knows nothing of Welkin.
// Metres, with y up; matrices are column-major.
#ifndef EXAMPLES_SCENE_H
#define EXAMPLES_SCENE_H

#define SCENE_ZOOM 1.732f // 1 / tan(half the vertical field of view), for 60 degrees

// A flat rectangle of one colour. Its first four vectors are what the vertex shaders read.
typedef struct scene_face {
    float corner[4], edge_u[4], edge_v[4];
    float color[4]; // lit, as it is written to the colour image
    float normal[3], albedo[3];
} scene_face;

enum {
    SCENE_BOXES = 5,
    SCENE_BOX_FACES = 6 * SCENE_BOXES,
    SCENE_FACES = SCENE_BOX_FACES + 1, // the last is a lawn 8 km wide, for a host that has ground of its own
};

void scene_build(scene_face faces[SCENE_FACES]);

// Where the eye is at this time, and its view matrix.
void scene_look(double seconds, float eye[3], float view[16]);

// The matrix that faces are drawn with: the projection times the view, and then a shift in clip space.
void scene_clip_from_world(const float projection[16], const float view[16], float shift_x, float shift_y,
                           float clip_from_world[16]);

#endif
