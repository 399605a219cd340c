// A scene's lists of things. A table describes each list's items, and one reader serves them all.
#ifndef IO_SCENE_LIST_H
#define IO_SCENE_LIST_H

#include "io/scene/tree.h"

#include <welkin/scene.h>

enum {
    LIST_COUNT = WLK_SCENE_TRACKS + 1,
    MOST_ITEMS = 65536,
};

typedef enum field_kind {
    FIELD_NUMBERS, // doubles
    FIELD_PATH,    // a string that the scene owns
    FIELD_CHOICE,  // an enumeration that starts at 1
    FIELD_OTHER,   // whatever its `read` makes of it
} field_kind;

// The variants of an item are the values of its FIELD_CHOICE, if it has one. These are sets of them.
#define VARIANT(choice) (1U << (choice))
#define ALL_VARIANTS UINT32_MAX

typedef struct list_field list_field;
typedef wlk_status field_reader(const list_field *field, const node *value, void *target);

struct list_field {
    const char *name;
    size_t offset;
    size_t count; // of numbers
    double lowest, highest;
    uint32_t needed_by;  // the variants that must have it
    uint32_t foreign_to; // and those that must not
    field_kind kind;
    const char *const *choices; // ends with null
    field_reader *read;
};

typedef struct list_form {
    const char *name;      // "boxes"
    const char *item_name; // "box"
    const void *defaults;  // of a placed thing: a whole item, which starts with its size
    const list_field *fields;
    size_t field_count;                 // at most 32
    wlk_status (*complete)(void *item); // optional: checks the fields against each other, and normalises them
    // Of a list that goes into the world: reads an item and gives it to the world. Names the line in any failure.
    wlk_status (*add)(const tree *document, const node *item, wlk_world *world);
    // Optional: as `add`, but cheaper, for a world that only checks the item.
    wlk_status (*try_out)(const tree *document, const node *item, wlk_world *world);
    bool single; // it is written as its one item, and not as a list
} list_form;

#define FORM_FIELDS(table) .fields = (table), .field_count = COUNT_OF(table)
#define OTHER(reader) .kind = FIELD_OTHER, .read = (reader)

extern const list_form wlk_io_mesh_form, wlk_io_box_form, wlk_io_light_form, wlk_io_preset_form, wlk_io_climate_form,
    wlk_io_biome_form, wlk_io_zone_form, wlk_io_paint_form, wlk_io_step_form, wlk_io_cloud_form, wlk_io_front_form,
    wlk_io_blocker_form, wlk_io_maps_form, wlk_io_path_form, wlk_io_water_source_form, wlk_io_contact_form,
    wlk_io_track_form;

typedef struct item_list {
    char *items;       // of placed things
    const node *first; // as written; the others are read anew from here for each world
    node *last;        // null until wlk_scene_add() has made the nodes its own
    uint32_t count, capacity;
} item_list;

// Null past the last list.
const list_form *wlk_io_list_form(wlk_scene_list list);

// Names the line in any failure.
wlk_status wlk_io_list_read(const tree *document, const node *value, wlk_scene *scene, wlk_scene_list list);
void wlk_io_list_release(wlk_scene *scene, wlk_scene_list list);

// Reads an item into a list of placed things, or after a failure leaves the list's items as they were.
wlk_status wlk_io_list_append(wlk_scene *scene, const list_form *form, item_list *kept, const node *map);

// Fails if a list cannot have so many items.
wlk_status wlk_io_list_check_count(const char *name, uint32_t count);

// Gives the world the items of the lists from `first` to `last`.
wlk_status wlk_io_lists_add(const wlk_scene *scene, wlk_scene_list first, wlk_scene_list last, wlk_world *world);

// Reads a map over what `item` holds. The form has no FIELD_PATH. Names the line in any failure.
wlk_status wlk_io_item_read(const tree *document, const node *map, const list_form *form, void *item);

// To a float; to 0 or 1 in a uint32_t; to WLK_SETTING_TEXT_BYTES of text; to seconds in a double; and to a pointer to
// the node itself.
field_reader wlk_io_read_float, wlk_io_read_flag, wlk_io_read_name, wlk_io_read_duration, wlk_io_read_node;

// Copies an item to the caller's struct, whose size stays.
wlk_status wlk_io_list_item(const wlk_scene *scene, wlk_scene_list list, uint32_t index, void *item);

// One number stands alone, and more make a list.
bool wlk_io_scan_numbers(const node *value, size_t count, double *numbers);

#endif
