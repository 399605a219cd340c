#include "base/setting.h"

#include "base/maths.h"
#include "base/names.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

// In pairs of false and true.
static const char *const FLAG_WORDS[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};

static bool may_be_auto(const wlk_setting *setting) {
    return strcmp(setting->default_value, WLK_AUTO) == 0;
}

// Copies choice `index` to `word`. False past the last.
static bool choice_at(const wlk_setting *setting, int index, char word[WLK_SETTING_TEXT_BYTES]) {
    const char *start = setting->choices;
    for (int i = 0; i < index; i++) {
        start = strchr(start, '|');
        if (!start) {
            return false;
        }
        start++;
    }
    (void)snprintf(word, WLK_SETTING_TEXT_BYTES, "%.*s", (int)strcspn(start, "|"), start);
    return true;
}

wlk_setting_info wlk_setting_describe(const wlk_setting *setting) {
    wlk_setting_info info = {
        .size = sizeof info,
        .type = setting->type,
        .name = setting->name,
        .unit = setting->unit ? setting->unit : "",
        .default_value = setting->default_value,
        .choices = setting->choices ? setting->choices : "",
        .help = setting->help,
        .min = setting->min,
        .max = setting->type == WLK_SETTING_FLAG ? 1.0 : setting->max,
    };
    for (const char *c = info.choices; *c; c++) {
        info.max += *c == '|' ? 1.0 : 0.0;
    }
    return info;
}

static wlk_status refuse_number(const wlk_setting *setting, const char *given) {
    const wlk_setting_info info = wlk_setting_describe(setting);
    return wlk_fail(WLK_INVALID, "%s cannot be \"%.100s\": give a %snumber from %s to %s%s%s%s", info.name, given,
                    info.type == WLK_SETTING_NUMBER ? "" : "whole ", wlk_format_number(info.min).text,
                    wlk_format_number(info.max).text, *info.unit ? " " : "", info.unit,
                    may_be_auto(setting) ? ", or auto" : "");
}

static bool allows_number(const wlk_setting *setting, double number) {
    const wlk_setting_info info = wlk_setting_describe(setting);
    return number >= info.min && number <= info.max && (info.type == WLK_SETTING_NUMBER || number == floor(number));
}

static wlk_status refuse_text_as_number(const wlk_setting *setting) {
    return wlk_fail(WLK_INVALID, "%s is a text, such as \"%s\", and not a number", setting->name,
                    setting->default_value);
}

wlk_status wlk_setting_from_number(const wlk_setting *setting, double number, wlk_setting_value *value) {
    if (setting->type == WLK_SETTING_TEXT) {
        return refuse_text_as_number(setting);
    }
    if (!allows_number(setting, number)) {
        return refuse_number(setting, wlk_format_number(number).text);
    }
    if (setting->type == WLK_SETTING_FLAG) {
        value->flag = number != 0.0;
    } else if (setting->type == WLK_SETTING_CHOICE) {
        value->choice = (int)number;
    } else {
        value->number = number + 0.0; // which turns -0 into 0
    }
    return WLK_OK;
}

static wlk_status parse_number(const wlk_setting *setting, const char *text, wlk_setting_value *value) {
    if (may_be_auto(setting) && strcmp(text, WLK_AUTO) == 0) {
        value->number = (double)NAN;
        return WLK_OK;
    }
    const size_t length = strlen(text);
    double number = 0.0;
    if (length == 0 || wlk_number_scan(text, length, &number) != length || !allows_number(setting, number)) {
        return refuse_number(setting, text);
    }
    return wlk_setting_from_number(setting, number, value);
}

static wlk_status parse_flag(const wlk_setting *setting, const char *text, wlk_setting_value *value) {
    for (size_t i = 0; i < WLK_COUNT_OF(FLAG_WORDS); i++) {
        if (wlk_name_distance(text, FLAG_WORDS[i]) == 0) {
            value->flag = i % 2 == 1;
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_INVALID, "%s cannot be \"%.100s\": give true or false", setting->name, text);
}

static wlk_status parse_choice(const wlk_setting *setting, const char *text, wlk_setting_value *value) {
    wlk_nearest nearest = {.given = text};
    char word[WLK_SETTING_TEXT_BYTES];
    for (int i = 0; choice_at(setting, i, word); i++) {
        if (strcmp(word, text) == 0) {
            value->choice = i;
            return WLK_OK;
        }
        wlk_nearest_offer(&nearest, word);
    }
    return wlk_fail(WLK_INVALID, "%s cannot be \"%.100s\": did you mean \"%s\"? The choices are %s", setting->name,
                    text, nearest.name, setting->choices);
}

static wlk_status parse_text(const wlk_setting *setting, const char *text, wlk_setting_value *value) {
    if (strlen(text) >= sizeof value->text) {
        return wlk_fail(WLK_INVALID, "%s cannot be \"%.100s\": give at most %d bytes", setting->name, text,
                        WLK_SETTING_TEXT_BYTES - 1);
    }
    const wlk_status status = setting->check ? setting->check(text) : WLK_OK;
    if (status != WLK_OK) {
        return wlk_fail(status, "%s: %s", setting->name, wlk_error_message());
    }
    memset(value->text, 0, sizeof value->text);
    memcpy(value->text, text, strlen(text) + 1);
    return WLK_OK;
}

static const struct {
    size_t field_bytes;
    wlk_status (*parse)(const wlk_setting *setting, const char *text, wlk_setting_value *value);
} TYPES[] = {
    [WLK_SETTING_NUMBER] = {sizeof(double), parse_number},     [WLK_SETTING_INTEGER] = {sizeof(double), parse_number},
    [WLK_SETTING_FLAG] = {sizeof(bool), parse_flag},           [WLK_SETTING_CHOICE] = {sizeof(int), parse_choice},
    [WLK_SETTING_TEXT] = {WLK_SETTING_TEXT_BYTES, parse_text},
};

wlk_status wlk_setting_from_text(const wlk_setting *setting, const char *text, wlk_setting_value *value) {
    return TYPES[setting->type].parse(setting, text, value);
}

void wlk_setting_to_text(const wlk_setting *setting, const wlk_setting_value *value,
                         char text[WLK_SETTING_TEXT_BYTES]) {
    if (setting->type == WLK_SETTING_CHOICE) {
        choice_at(setting, value->choice, text);
    } else if (setting->type == WLK_SETTING_FLAG) {
        (void)snprintf(text, WLK_SETTING_TEXT_BYTES, "%s", FLAG_WORDS[value->flag]);
    } else if (setting->type == WLK_SETTING_TEXT) {
        memcpy(text, value->text, WLK_SETTING_TEXT_BYTES);
    } else {
        const wlk_number_text number = wlk_format_number(value->number);
        (void)snprintf(text, WLK_SETTING_TEXT_BYTES, "%s", isnan(value->number) ? WLK_AUTO : number.text);
    }
}

wlk_status wlk_setting_to_number(const wlk_setting *setting, const wlk_setting_value *value, double *number) {
    if (setting->type == WLK_SETTING_TEXT) {
        return refuse_text_as_number(setting);
    }
    if (setting->type == WLK_SETTING_CHOICE) {
        *number = value->choice;
    } else if (setting->type == WLK_SETTING_FLAG) {
        *number = value->flag ? 1.0 : 0.0;
    } else {
        *number = value->number;
    }
    return WLK_OK;
}

wlk_setting_value wlk_setting_load(const wlk_setting *setting, const void *fields) {
    wlk_setting_value value = {.text = ""};
    memcpy(&value, (const char *)fields + setting->offset, TYPES[setting->type].field_bytes);
    return value;
}

void wlk_setting_store(const wlk_setting *setting, void *fields, const wlk_setting_value *value) {
    memcpy((char *)fields + setting->offset, value, TYPES[setting->type].field_bytes);
}
