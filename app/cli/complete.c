#include "cli/complete.h"

#include "commands/command.h"
#include "rows/columns.h"
#include <stdio.h>
#include <string.h>
#include <welkin/biome.h>
#include <welkin/climate.h>
#include <welkin/scene.h>
#include <welkin/weather.h>

// The word that is being typed. What lies before `rest` is settled, as "--set=weather.preset=" would be.
typedef struct stem {
    const char *word, *rest;
} stem;

static void offer(stem typed, const char *name, size_t length, const char *ending, const char *help) {
    const size_t given = strlen(typed.rest);
    if (given <= length && strncmp(name, typed.rest, given) == 0) {
        printf("%.*s%.*s%s%s%s\n", (int)(typed.rest - typed.word), typed.word, (int)length, name, ending,
               *help ? "\t" : "", help);
    }
}

static void offer_word(stem typed, const char *name, const char *help) {
    offer(typed, name, strlen(name), "", help);
}

static void offer_choices(stem typed, const char *choices) {
    for (const char *at = choices; at && *at;) {
        const size_t length = strcspn(at, "|");
        offer(typed, at, length, "", "");
        at += length + (at[length] == '|');
    }
}

static void offer_files(void) {
    printf(":files\n");
}

static bool is_named(const char *name, const char *text, size_t length) {
    return name && strlen(name) == length && strncmp(name, text, length) == 0;
}

static void offer_setting_values(stem typed, const char *key, size_t length) {
    static const struct {
        const char *key;
        const char *(*name_at)(const wlk_world *world, uint32_t index);
    } lists[] = {
        {"weather.preset", wlk_preset_name}, {"weather.climate", wlk_climate_name}, {"weather.biome", wlk_biome_name}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t j = 0; is_named(lists[i].key, key, length) && lists[i].name_at(NULL, j); j++) {
            offer_word(typed, lists[i].name_at(NULL, j), "");
        }
    }
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        if (is_named(info.name, key, length)) {
            offer_choices(typed, info.type == WLK_SETTING_FLAG ? "true|false" : info.choices);
        }
    }
}

static void offer_settings(stem typed, const char *ending) {
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        offer(typed, info.name, strlen(info.name), ending, info.help);
    }
}

static void offer_assignment(stem typed) {
    const char *sign = strchr(typed.rest, '=');
    const size_t length = sign ? (size_t)(sign - typed.rest) : 0;
    if (sign) {
        offer_setting_values((stem){typed.word, sign + 1}, typed.rest, length);
    } else {
        offer_settings(typed, "=");
    }
    for (uint32_t i = 0; wlk_scene_key_name(i); i++) {
        if (!sign) {
            offer(typed, wlk_scene_key_name(i), strlen(wlk_scene_key_name(i)), "=", "");
        } else if (is_named(wlk_scene_key_name(i), typed.rest, length)) {
            offer_files();
        }
    }
}

static void offer_columns(stem typed) {
    const char *comma = strrchr(typed.rest, ',');
    if (comma) {
        typed.rest = comma + 1;
    } else {
        offer_word(typed, "all", "");
    }
    for (size_t i = 0; columns_name_at(i); i++) {
        offer_word(typed, columns_name_at(i), "");
    }
}

static void offer_values(stem typed, option_id id) {
    const option *row = option_at(id);
    for (const char *const *choice = row->choices; choice && *choice; choice++) {
        offer_word(typed, *choice, "");
    }
    if (row->setting) {
        offer_setting_values(typed, row->setting, strlen(row->setting));
    }
    if (id == OPTION_SET) {
        offer_assignment(typed);
    } else if (id == OPTION_COLUMNS) {
        offer_columns(typed);
    }
    if (row->or_file || strstr(row->value, "FILE")) {
        offer_files();
    }
}

// OPTION_NONE unless the command has one of that name, and it takes a value.
static option_id valued_option(const command *chosen, const char *name, size_t length) {
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        const option *row = option_at(id);
        if ((row->group & chosen->groups) && row->value &&
            (is_named(row->name, name, length) || is_named(row->alias, name, length))) {
            return id;
        }
    }
    return OPTION_NONE;
}

static void offer_options(stem typed, const command *chosen) {
    for (option_id id = OPTION_NONE + 1; id < OPTION_IDS; id++) {
        if (option_at(id)->group & chosen->groups) {
            offer_word(typed, option_at(id)->name, option_at(id)->help);
        }
    }
    offer_word(typed, "--help", "Lists the options, with examples");
}

static void offer_operands(stem typed, const command *chosen) {
    if (chosen->choices) {
        offer_choices(typed, chosen->choices);
    } else if (chosen == &settings_command) {
        offer_settings(typed, "");
    } else if (*chosen->usage) {
        offer_files();
    } else {
        offer_options(typed, chosen);
    }
}

static void complete_argument(const command *chosen, const char *before, const char *word) {
    const size_t name_length = strcspn(word, "=");
    const option_id awaited = valued_option(chosen, before, strlen(before));
    const option_id joined = word[name_length] ? valued_option(chosen, word, name_length) : OPTION_NONE;
    if (awaited) {
        offer_values((stem){word, word}, awaited);
    } else if (joined) {
        offer_values((stem){word, word + name_length + 1}, joined);
    } else {
        (word[0] == '-' ? offer_options : offer_operands)((stem){word, word}, chosen);
    }
}

void complete_words(const char *const *words, int count) {
    const char *word = count > 0 ? words[count - 1] : "";
    const bool wants_command = count <= 1 || (count == 2 && strcmp(words[0], "help") == 0);
    for (size_t i = 0; command_at(i); i++) {
        if (wants_command) {
            offer_word((stem){word, word}, command_at(i)->name, command_at(i)->summary);
        } else if (strcmp(words[0], command_at(i)->name) == 0) {
            complete_argument(command_at(i), words[count - 2], word);
        }
    }
    if (count <= 1) {
        offer_choices((stem){word, word}, word[0] == '-' ? "--help|--version" : "help");
    }
}
