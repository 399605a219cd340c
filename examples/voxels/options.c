#include "options.h"

#include <stdlib.h>
#include <string.h>

#include "run.h"

static const char USAGE[] = "usage: voxels PICTURE.ppm [size=960x540] [frames=16] [detail=1] [hours=8] [eye=X,Y,Z] "
                            "[look=HEADING,PITCH,FOV] [exposure=STOPS] [weather=PRESET]";

// False if the argument is another option.
static bool read_numbers(const char *argument, const char *name, double *numbers, int count, double least,
                         double most) {
    if (strncmp(argument, name, strlen(name)) != 0) {
        return false;
    }
    const char *text = argument + strlen(name);
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        const bool ends_well = i + 1 < count ? *end == ',' || *end == 'x' : *end == '\0';
        require(end > text && ends_well && numbers[i] >= least && numbers[i] <= most, USAGE);
        text = end + 1;
    }
    return true;
}

voxel_options read_voxel_options(int count, char **arguments) {
    require(count > 1 && arguments[1][0] != '-', USAGE);
    voxel_options options = {arguments[1], {960, 540}, 16, 1, 8, {4.4, 2.4, 19}, {342, 3.5, 39}, 0, "fair"};
    for (int i = 2; i < count; i++) {
        const char *text = arguments[i];
        if (strncmp(text, "weather=", strlen("weather=")) == 0) {
            options.weather = text + strlen("weather=");
            continue;
        }
        require(read_numbers(text, "size=", options.size, 2, 1, 8192) ||
                    read_numbers(text, "frames=", &options.frames, 1, 1, 1024) ||
                    read_numbers(text, "detail=", &options.detail, 1, 0.1, 2) ||
                    read_numbers(text, "hours=", &options.hours, 1, 0, 48) ||
                    read_numbers(text, "exposure=", &options.exposure_ev, 1, -16, 16) ||
                    read_numbers(text, "eye=", options.eye, 3, -1000, 1000) ||
                    read_numbers(text, "look=", options.look, 3, -360, 360),
                USAGE);
    }
    return options;
}
