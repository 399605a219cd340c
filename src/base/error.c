#include <welkin/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

#define TEXT_OF(x) #x
#define TEXT(x) TEXT_OF(x)

enum {
    MESSAGE_BYTES = 1024
};

static THREAD_LOCAL char message[MESSAGE_BYTES];

const char *wlk_version(void) {
    return TEXT(WLK_VERSION_MAJOR) "." TEXT(WLK_VERSION_MINOR) "." TEXT(WLK_VERSION_PATCH);
}

const char *wlk_error_message(void) {
    return message;
}

wlk_status wlk_fail(wlk_status status, const char *format, ...) {
    char line[MESSAGE_BYTES] = ""; // apart from `message`, which may be one of the arguments
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++) { // quoted input must not break the line, or drive a terminal
        if ((unsigned char)*c < ' ') {
            *c = ' ';
        }
    }
    memcpy(message, line, sizeof message);
    return status;
}
