// What the camera's C and its shaders share.
#ifndef WLK_RENDER_CAMERA_BLOCKS_H
#define WLK_RENDER_CAMERA_BLOCKS_H

#include "render/block.h"

// A pixel's quarters come in reading order, and so do the nine pixels round it.
BLOCK(film) {
    vec4 quarter_weights[9]; // each of those pixels' share in each quarter
    vec4 quarter_totals;     // how much of a sample each quarter gets in all: 1 on average
    vec4 centre_weights[3];  // a row each: their shares in the pixel as a whole
    vec2 texel;              // of the history, in its own width and height
    uint frames;             // that the history holds
    float least_share;       // of a pixel that is this frame's
    float highlight;         // the luma in the host's picture from which a sample weighs less
    float exposure;
    vec2 unused;
}
AS(film);

#endif
