// ffmpeg as a child process that reads from a pipe. No shell sees its arguments.
#ifndef APP_ENCODER_H
#define APP_ENCODER_H

#include <stdio.h>
#include <welkin/base.h>

typedef struct encoder {
    long process; // 0 if there is none
    int input;
    FILE *complaints; // its standard error
} encoder;

// `words` ends with null. The child is deaf to the signals that stop the program, and ends when its input does.
wlk_status encoder_start(encoder *self, const char *const *words);

// After a failure the child has ended, and the message holds its complaint.
wlk_status encoder_feed(encoder *self, const void *bytes, size_t count);

// Ends its input, and waits for it. Does nothing if there is no child.
wlk_status encoder_finish(encoder *self);

#endif
