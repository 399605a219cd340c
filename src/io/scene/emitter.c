#include "io/scene/emitter.h"

#include "io/decimal.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <welkin/text.h>

enum {
    LINE_COLUMNS = 116
};

static int take_bytes(void *user, unsigned char *bytes, size_t count) {
    emitter *out = user;
    if (out->text.length + count >= out->capacity) {
        const size_t capacity = 2 * (out->text.length + count + 1);
        char *wider = wlk_allocate(out->allocator, capacity, 1);
        if (!wider) {
            out->status = WLK_OUT_OF_MEMORY;
            return 0;
        }
        if (out->text.bytes) {
            memcpy(wider, out->text.bytes, out->text.length);
        }
        wlk_release(out->allocator, out->text.bytes);
        out->text.bytes = wider;
        out->capacity = capacity;
    }
    memcpy(out->text.bytes + out->text.length, bytes, count);
    out->text.length += count;
    return 1;
}

static void emit(emitter *out, yaml_event_t *event, int is_made) {
    if (!is_made) {
        if (out->status == WLK_OK) {
            out->status = errno == ENOMEM ? wlk_fail(WLK_OUT_OF_MEMORY, "out of memory")
                                          : wlk_fail(WLK_INVALID, "a name is not UTF-8");
        }
    } else if (out->status != WLK_OK) {
        yaml_event_delete(event);
    } else if (!yaml_emitter_emit(&out->yaml, event) && out->status == WLK_OK) {
        out->status = wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
}

void wlk_io_emit_text(emitter *out, const char *text) {
    yaml_event_t event;
    errno = 0;
    emit(out, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text, -1, 1, 1, YAML_ANY_SCALAR_STYLE));
}

void wlk_io_emit_map(emitter *out, bool on_one_line) {
    yaml_event_t event;
    const yaml_mapping_style_t style = on_one_line ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
    emit(out, &event, yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, style));
}

void wlk_io_emit_map_end(emitter *out) {
    yaml_event_t event;
    emit(out, &event, yaml_mapping_end_event_initialize(&event));
}

void wlk_io_emit_list(emitter *out, bool on_one_line) {
    yaml_event_t event;
    const yaml_sequence_style_t style = on_one_line ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
    emit(out, &event, yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, style));
}

void wlk_io_emit_list_end(emitter *out) {
    yaml_event_t event;
    emit(out, &event, yaml_sequence_end_event_initialize(&event));
}

void wlk_io_emit_number(emitter *out, double value) {
    decimal number = {""};
    double read = (double)NAN;
    for (int digits = 15; digits <= 17 && read != value; digits++) {
        number = wlk_io_decimal(value, digits);
        (void)wlk_number_scan(number.text, strlen(number.text), &read);
    }
    wlk_io_emit_text(out, number.text);
}

void wlk_io_emit_start(emitter *out, const wlk_allocator *allocator, bool as_ascii) {
    *out = (emitter){.allocator = allocator};
    if (!yaml_emitter_initialize(&out->yaml)) {
        out->status = wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
        return;
    }
    yaml_event_t event;
    yaml_emitter_set_output(&out->yaml, take_bytes, out);
    yaml_emitter_set_width(&out->yaml, LINE_COLUMNS);
    yaml_emitter_set_unicode(&out->yaml, !as_ascii);
    emit(out, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(out, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
}

wlk_status wlk_io_emit_finish(emitter *out) {
    yaml_event_t event;
    emit(out, &event, yaml_document_end_event_initialize(&event, 1));
    emit(out, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&out->yaml);
    return out->status;
}
