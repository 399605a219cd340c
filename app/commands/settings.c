// welkin settings: the settings table, for a terminal or as the reference page.
#include "cli/nearest.h"
#include "commands/command.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <welkin/settings.h>
#include <welkin/weather.h>

static bool contains(const char *text, const char *word) {
    size_t length = strlen(word);
    for (; *text; text++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)text[same]) == tolower((unsigned char)word[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

static bool mentions(const wlk_setting_info *info, const char *word) {
    return contains(info->name, word) || contains(info->help, word);
}

static void print_choices(const char *choices) {
    for (const char *at = choices; *at; at++) {
        if (*at == '|') {
            printf(", ");
        } else {
            printf("%c", *at);
        }
    }
}

static void print_range(const wlk_setting_info *info) {
    if (strcmp(info->name, "weather.preset") == 0) {
        for (uint32_t i = 0; wlk_preset_name(NULL, i); i++) {
            printf("%s%s", i ? ", " : "", wlk_preset_name(NULL, i));
        }
    } else if (info->type == WLK_SETTING_CHOICE) {
        print_choices(info->choices);
    } else if (info->type == WLK_SETTING_FLAG) {
        printf("true, false");
    } else if (info->type == WLK_SETTING_TEXT) {
        printf("text");
    } else {
        printf("%.16g to %.16g", info->min, info->max);
    }
}

static void print_plain(const wlk_setting_info *info) {
    printf("%s = %s  (", info->name, info->default_value);
    print_range(info);
    printf("%s%s)\n    %s\n", *info->unit ? " " : "", info->unit, info->help);
}

static void print_markdown(const wlk_setting_info *info) {
    printf("| `%s` | %s | ", info->name, info->unit);
    print_range(info);
    printf(" | `%s` | %s |\n", info->default_value, info->help);
}

static void print_markdown_head(void) {
    printf("# Settings\n\n"
           "Give a setting with `--set KEY=VALUE`, in a scene, or through `wlk_settings_set()`. Where the default is\n"
           "`auto`, Welkin derives the value until one is given. `welkin settings --markdown` prints this page.\n\n"
           "| Setting | Unit | Range | Default | Meaning |\n"
           "|---|---|---|---|---|\n");
}

// A word that no setting mentions is most likely a misspelling of a whole name, or of the part after its section.
static wlk_status check_word(const char *word) {
    wlk_setting_info info = {.size = sizeof info};
    nearest search = nearest_to(word);
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        if (mentions(&info, word)) {
            return WLK_OK;
        }
        const char *dot = strrchr(info.name, '.');
        nearest_offer(&search, info.name);
        nearest_offer(&search, dot ? dot + 1 : info.name);
    }
    return wlk_fail(WLK_NOT_FOUND, "no setting mentions '%s'; the nearest name is %s", word, search.best);
}

static wlk_status run(const arguments *args) {
    const char *word = args->operand ? args->operand : "";
    wlk_status status = check_word(word);
    if (status != WLK_OK) {
        return status;
    }
    bool markdown = args->values[OPTION_MARKDOWN] != NULL;
    if (markdown) {
        print_markdown_head();
    }
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        if (mentions(&info, word)) {
            (markdown ? print_markdown : print_plain)(&info);
        }
    }
    return WLK_OK;
}

const command settings_command = {
    .name = "settings",
    .usage = "[WORD]",
    .summary = "Lists the settings, or those that mention a word",
    .groups = GROUP_SETTINGS,
    .examples = {"cloud", "--markdown > docs/settings.md"},
    .run = run,
};
