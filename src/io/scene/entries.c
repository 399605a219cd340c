// The keys and values of a map.
#include "io/arguments.h"
#include "io/scene/tree.h"

#include <string.h>

enum {
    MOST_KEYS = 512 // in one map: over three times all the settings
};

static bool is_merge(const node *key) {
    return strcmp(key->text, "<<") == 0;
}

static wlk_status check_key(const node *map, const node *key) {
    if (key->kind != NODE_SCALAR) {
        return wlk_fail(WLK_BAD_FORMAT, "a key must be a name");
    }
    const node *value = key->next;
    if (key->text[0] && !key->text[strspn(key->text, "0123456789")] && value->count == 0 && !value->text[0]) {
        return wlk_fail(WLK_BAD_FORMAT, "\"%.32s\" stands alone; write numbers with a decimal point, and no commas",
                        key->text);
    }
    for (const node *earlier = map->first; earlier != key; earlier = earlier->next->next) {
        if (strcmp(earlier->text, key->text) == 0) {
            return wlk_fail(WLK_BAD_FORMAT, "\"%.100s\" was given on line %u already; join the two", key->text,
                            earlier->line);
        }
    }
    return WLK_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
wlk_status wlk_io_tree_visit(const tree *document, const node *map, entry_visitor *visit, void *context) {
    if (map->kind != NODE_MAP) {
        return wlk_io_tree_blame(document, map,
                                 wlk_fail(WLK_BAD_FORMAT, "expected keys and values, as in \"name: value\""));
    }
    if (map->count / 2 > MOST_KEYS) {
        return wlk_io_tree_blame(document, map,
                                 wlk_fail(WLK_TOO_LARGE, "a map has %u keys: keep to %d", map->count / 2, MOST_KEYS));
    }
    for (const node *key = map->first; key; key = key->next->next) {
        if (is_merge(key)) {
            TRY(wlk_io_tree_visit(document, key->next, visit, context));
        }
    }
    for (const node *key = map->first; key; key = key->next->next) {
        TRY(wlk_io_tree_blame(document, key, check_key(map, key)));
        if (!is_merge(key)) {
            TRY(visit(context, key, key->next));
        }
    }
    return WLK_OK;
}
