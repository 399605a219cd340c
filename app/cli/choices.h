// The words that options and the viewer's panel choose among. Each list ends with a null.
#ifndef APP_CHOICES_H
#define APP_CHOICES_H

#include <welkin/render.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BACKEND_COUNT = 2,
    LAYER_COUNT = WLK_LAYER_SNOW + 1,
    QUALITY_COUNT = WLK_QUALITY_REFERENCE + 1,
    MODE_CHOICE_COUNT = 4,
};

extern const char *const BACKEND_CHOICES[BACKEND_COUNT + 1];
extern const char *const EXECUTOR_CHOICES[];                  // the CPU, and then the GPU
extern const char *const LAYER_CHOICES[LAYER_COUNT + 1];      // by wlk_layer, after colour
extern const char *const QUALITY_CHOICES[QUALITY_COUNT + 1];  // by wlk_quality, after the viewer's own choice
extern const char *const MODE_CHOICES[MODE_CHOICE_COUNT + 1]; // by viewer_mode

#ifdef __cplusplus
}
#endif
#endif
