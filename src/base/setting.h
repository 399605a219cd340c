// One row of the settings table, and how its value is checked, stored and written.
//
// A system keeps its values in a struct of its own, with a field for each row:
// `double` for a number or an integer (NaN while "auto"), `bool` for a flag, `int` for a choice (its index), and
// `char[WLK_SETTING_TEXT_BYTES]` for a text.
#ifndef WLK_BASE_SETTING_H
#define WLK_BASE_SETTING_H

#include <welkin/settings.h>

#define WLK_AUTO "auto"

typedef struct wlk_setting {
    const char *name;
    uint32_t offset; // of its field
    wlk_setting_type type;
    const char *default_value;
    const char *help;
    const char *unit;                      // null for none
    double min, max;                       // of a number or an integer
    const char *choices;                   // of a choice, separated by '|'
    wlk_status (*check)(const char *text); // of a text; may be null
    bool takes_long;                       // to change: see wlk_command
} wlk_setting;

// Room for a value of any type.
typedef union wlk_setting_value {
    double number;
    bool flag;
    int choice;
    char text[WLK_SETTING_TEXT_BYTES];
} wlk_setting_value;

// A row of the whole table; or null, with a message that offers the nearest name.
const wlk_setting *wlk_setting_named(const char *name);

// These leave `value` alone on failure.
wlk_status wlk_setting_from_text(const wlk_setting *setting, const char *text, wlk_setting_value *value);
wlk_status wlk_setting_from_number(const wlk_setting *setting, double number, wlk_setting_value *value);

void wlk_setting_to_text(const wlk_setting *setting, const wlk_setting_value *value, char text[WLK_SETTING_TEXT_BYTES]);
wlk_status wlk_setting_to_number(const wlk_setting *setting, const wlk_setting_value *value, double *number);

// `fields` is the struct that holds the setting's field.
wlk_setting_value wlk_setting_load(const wlk_setting *setting, const void *fields);
void wlk_setting_store(const wlk_setting *setting, void *fields, const wlk_setting_value *value);

wlk_setting_info wlk_setting_describe(const wlk_setting *setting);

#endif
