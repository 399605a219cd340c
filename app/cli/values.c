#include "cli/values.h"

#include "cli/nearest.h"
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

wlk_status value_blame(option_id id, wlk_status status) {
    return status == WLK_OK ? WLK_OK : wlk_fail(status, "%s: %s", option_at(id)->name, wlk_error_message());
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

wlk_status value_check(const value_part *part, double number) {
    if (number < part->min || number > part->max || (part->whole && number != floor(number))) {
        return wlk_fail(WLK_INVALID, "%s must be %sfrom %.10g to %.10g", part->name,
                        part->whole ? "a whole number " : "", part->min, part->max);
    }
    return WLK_OK;
}

wlk_status value_numbers(const arguments *args, option_id id, char separator, const value_part *parts, size_t count,
                         double *numbers) {
    const option *row = option_at(id);
    const char *text = args->values[id];
    const char *at = text;
    for (size_t i = 0; text && i < count; i++) {
        at = skip_spaces(at);
        size_t length = wlk_number_scan(at, strlen(at), &numbers[i]);
        at = skip_spaces(at + length);
        if (length == 0 || *at != (i + 1 < count ? separator : '\0')) {
            return wlk_fail(WLK_INVALID, "%s %s: write it as %s %s, in numbers", row->name, text, row->name,
                            row->value);
        }
        if (value_check(&parts[i], numbers[i]) != WLK_OK) {
            return wlk_fail(WLK_INVALID, "%s %s: %s", row->name, text, wlk_error_message());
        }
        at++;
    }
    return WLK_OK;
}

wlk_status value_number(const arguments *args, option_id id, double min, double max, double *number) {
    return value_numbers(args, id, '\0', &(value_part){"it", min, max, false}, 1, number);
}

wlk_status value_whole(const arguments *args, option_id id, uint32_t min, uint32_t max, uint32_t *number) {
    double value = *number;
    wlk_status status = value_numbers(args, id, '\0', &(value_part){"it", min, max, true}, 1, &value);
    if (status == WLK_OK) {
        *number = (uint32_t)value;
    }
    return status;
}

wlk_status value_duration(const arguments *args, option_id id, double *seconds) {
    return args->values[id] ? value_blame(id, wlk_duration_parse(args->values[id], seconds)) : WLK_OK;
}

wlk_status value_choice(const arguments *args, option_id id, uint32_t *index) {
    const char *text = args->values[id];
    if (!text) {
        return WLK_OK;
    }
    nearest search = nearest_to(text);
    const char *const *names = option_at(id)->choices;
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            *index = i;
            return WLK_OK;
        }
        nearest_offer(&search, names[i]);
    }
    return wlk_fail(WLK_NOT_FOUND, "%s cannot be '%s'; the nearest choice is %s", option_at(id)->name, text,
                    search.best);
}

static bool can_write(const char *path) {
    struct stat found;
    if (stat(path, &found) == 0 && S_ISFIFO(found.st_mode)) { // whose reader would take a trial's end for the file's
        return access(path, W_OK) == 0;
    }
    FILE *file = fopen(path, "wbx");
    const bool is_new = file != NULL;
    file = is_new ? file : fopen(path, "ab");
    return file && fclose(file) == 0 && (!is_new || remove(path) == 0);
}

wlk_status value_output(option_id id, const char *path, const char *extension) {
    if (!path) {
        return WLK_OK;
    }
    const char *given = strrchr(path, '.');
    if (extension && (!given || wlk_name_distance(given, extension) != 0)) {
        return wlk_fail(WLK_INVALID, "%s %s: the file's name must end with %s", option_at(id)->name, path, extension);
    }
    if (!can_write(path)) {
        return wlk_fail(WLK_IO_ERROR, "%s %s: cannot be written: %s", option_at(id)->name, path, strerror(errno));
    }
    return WLK_OK;
}
