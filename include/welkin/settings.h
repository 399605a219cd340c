// Every tunable, in one table. Scenes, the command line and the setters below all go through it.
#ifndef WELKIN_SETTINGS_H
#define WELKIN_SETTINGS_H

#include <welkin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_setting_type {
    WLK_SETTING_NUMBER = 1,
    WLK_SETTING_INTEGER = 2,
    WLK_SETTING_FLAG = 3,   // true or false; as a number, 1 or 0
    WLK_SETTING_CHOICE = 4, // one of `choices`; as a number, its index
    WLK_SETTING_TEXT = 5,
} wlk_setting_type;

// A row of the table. Its strings last as long as the library.
typedef struct wlk_setting_info {
    uint32_t size;
    wlk_setting_type type;
    const char *name;          // such as "weather.cloud_cover"
    const char *unit;          // empty for none
    const char *default_value; // as text; "auto" where Welkin derives the value until it is set
    const char *choices;       // separated by '|'; empty unless a choice
    const char *help;          // one line
    double min, max;           // both included
} wlk_setting_info;

WLK_API uint32_t wlk_setting_count(void);

// WLK_NOT_FOUND past the last setting.
WLK_API wlk_status wlk_setting_info_get(uint32_t index, wlk_setting_info *info);

// A value for every setting, from which worlds are made.
typedef struct wlk_settings wlk_settings;

// Starts with the defaults. `allocator` may be null.
WLK_API wlk_status wlk_settings_create(const wlk_allocator *allocator, wlk_settings **settings);
WLK_API void wlk_settings_destroy(wlk_settings *settings);

// Sets a value from text, read the same under any locale. "auto" unsets a setting whose default it is.
// A misspelt name or choice fails with a message that offers the nearest right one.
WLK_API wlk_status wlk_settings_set(wlk_settings *settings, const char *name, const char *value);
WLK_API wlk_status wlk_settings_set_number(wlk_settings *settings, const char *name, double value);

#define WLK_SETTING_TEXT_BYTES 64

// A value as text that wlk_settings_set() reads back exactly.
WLK_API wlk_status wlk_settings_get(const wlk_settings *settings, const char *name, char value[WLK_SETTING_TEXT_BYTES]);

// A value as a number: NaN while it is "auto". Fails for a text.
WLK_API wlk_status wlk_settings_get_number(const wlk_settings *settings, const char *name, double *value);

#ifdef __cplusplus
}
#endif
#endif
