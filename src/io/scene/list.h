// A scene's lists of things. A table describes each list's items, and one reader serves them all.
#ifndef IO_SCENE_LIST_H
#define IO_SCENE_LIST_H

#include "io/scene/tree.h"

#include <welkin/scene.h>

enum {
    LIST_COUNT = WLK_SCENE_LIGHTS + 1
};

typedef enum field_kind {
    FIELD_NUMBERS, // doubles
    FIELD_PATH,    // a string that the scene owns
    FIELD_CHOICE,  // an enumeration that starts at 1
} field_kind;

// The variants of an item are the values of its FIELD_CHOICE, if it has one. These are sets of them.
#define VARIANT(choice) (1U << (choice))
#define ALL_VARIANTS UINT32_MAX

typedef struct list_field {
    const char *name;
    size_t offset;
    size_t count; // of numbers
    double lowest, highest;
    uint32_t needed_by;  // the variants that must have it
    uint32_t foreign_to; // and those that must not
    field_kind kind;
    const char *const *choices; // ends with null
} list_field;

typedef struct list_form {
    const char *name;      // "boxes"
    const char *item_name; // "box"
    const void *defaults;  // a whole item, which starts with its size
    const list_field *fields;
    size_t field_count;                 // at most 32
    wlk_status (*complete)(void *item); // optional: checks the fields against each other, and normalises them
} list_form;

typedef struct item_list {
    char *items;
    uint32_t count;
} item_list;

// Null past the last list.
const list_form *wlk_io_list_form(wlk_scene_list list);

// Names the line in any failure.
wlk_status wlk_io_list_read(const tree *document, const node *value, wlk_scene *scene, wlk_scene_list list);
void wlk_io_lists_release(wlk_scene *scene);

// Copies an item to the caller's struct, whose size stays.
wlk_status wlk_io_list_item(const wlk_scene *scene, wlk_scene_list list, uint32_t index, void *item);

// One number stands alone, and more make a list.
bool wlk_io_scan_numbers(const node *value, size_t count, double *numbers);

#endif
