// Readers of the fields that the world's lists have in common. The world checks their ranges.
#include "io/arguments.h"
#include "io/scene/list.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <welkin/text.h>

wlk_status wlk_io_read_float(const list_field *field, const node *value, void *target) {
    double number = 0;
    if (!wlk_io_scan_numbers(value, 1, &number) || fabs(number) > (double)FLT_MAX) {
        return wlk_fail(WLK_INVALID, "write %s as a number", field->name);
    }
    *(float *)target = (float)number;
    return WLK_OK;
}

wlk_status wlk_io_read_flag(const list_field *field, const node *value, void *target) {
    static const char *const SPELLINGS[] = {"false", "true", "False", "True", "FALSE", "TRUE"}; // YAML's
    for (uint32_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (strcmp(value->text, SPELLINGS[i]) == 0) {
            *(uint32_t *)target = i % 2;
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_INVALID, "write %s as true or false", field->name);
}

wlk_status wlk_io_read_name(const list_field *field, const node *value, void *target) {
    const size_t length = strlen(value->text);
    if (length == 0 || length >= WLK_SETTING_TEXT_BYTES) {
        return wlk_fail(WLK_INVALID, "%s takes one value, of 1 to %d bytes", field->name, WLK_SETTING_TEXT_BYTES - 1);
    }
    memset(target, 0, WLK_SETTING_TEXT_BYTES);
    memcpy(target, value->text, length);
    return WLK_OK;
}

wlk_status wlk_io_read_duration(const list_field *field, const node *value, void *target) {
    return name_file(wlk_duration_parse(value->text, target), field->name);
}

wlk_status wlk_io_read_node(const list_field *field, const node *value, void *target) {
    (void)field;
    *(const node **)target = value;
    return WLK_OK;
}
