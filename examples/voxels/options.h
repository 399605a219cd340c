// The command line.
#ifndef EXAMPLES_VOXELS_OPTIONS_H
#define EXAMPLES_VOXELS_OPTIONS_H

typedef struct voxel_options {
    const char *picture;
    double size[2], frames;
    double detail;  // 1 for voxels of 20 cm in the hill and 4 cm in the walls
    double hours;   // of snowfall
    double eye[3];  // metres east of the tunnel's mouth, above its floor, and south of it
    double look[3]; // heading, pitch and vertical field of view, in degrees
    double exposure_ev;
    const char *weather; // the preset under which the picture is taken
} voxel_options;

voxel_options read_voxel_options(int count, char **arguments);

#endif
