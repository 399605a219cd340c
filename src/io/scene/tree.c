#include "io/scene/tree.h"

#include "io/arguments.h"

#include <string.h>
#include <yaml.h>

enum {
    DEEPEST = 32,
    MOST_NODES = 1000000,
    MOST_ANCHORS = 256,
    ANCHOR_BYTES = 64,
};

typedef struct anchor {
    char name[ANCHOR_BYTES];
    const node *target;
} anchor;

typedef struct open_node {
    node *parent, *last_child;
} open_node;

typedef struct builder {
    tree *document;
    open_node stack[DEEPEST];
    uint32_t depth;
    uint32_t weight; // of the whole document so far
    anchor anchors[MOST_ANCHORS];
    uint32_t anchor_count;
} builder;

static wlk_status make_node(tree *document, node_kind kind, const char *text, node **made) {
    const size_t bytes = strlen(text) + 1;
    *made = wlk_allocate(document->allocator, 1, sizeof(node) + bytes);
    if (!*made) {
        return WLK_OUT_OF_MEMORY;
    }
    **made = (node){.kind = kind, .weight = 1, .text = memcpy(*made + 1, text, bytes), .older = document->newest};
    document->newest = *made;
    return WLK_OK;
}

static wlk_status check_bounds(const builder *build, uint32_t height) {
    if (build->depth + height >= DEEPEST) {
        return wlk_fail(WLK_TOO_LARGE, "the scene nests more than %d deep", DEEPEST - 1);
    }
    if (build->weight > MOST_NODES) {
        return wlk_fail(WLK_TOO_LARGE, "the scene has over %d values, counting those that aliases repeat", MOST_NODES);
    }
    return WLK_OK;
}

// Gives a finished node to its parent.
static wlk_status attach(builder *build, node *child) {
    if (build->depth == 0) {
        if (build->document->root) {
            return wlk_fail(WLK_BAD_FORMAT, "a second document ends here; a scene is one");
        }
        build->document->root = child;
        return WLK_OK;
    }
    open_node *open = &build->stack[build->depth - 1];
    *(open->last_child ? &open->last_child->next : &open->parent->first) = child;
    open->last_child = child;
    open->parent->count++;
    open->parent->weight += child->weight;
    open->parent->height = child->height >= open->parent->height ? child->height + 1 : open->parent->height;
    return WLK_OK;
}

static wlk_status name_node(builder *build, const yaml_char_t *name, const node *target) {
    if (!name) {
        return WLK_OK;
    }
    if (build->anchor_count == MOST_ANCHORS || strlen((const char *)name) >= ANCHOR_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "a scene may have %d anchors, of up to %d letters", MOST_ANCHORS,
                        ANCHOR_BYTES - 1);
    }
    anchor *added = &build->anchors[build->anchor_count++];
    (void)snprintf(added->name, sizeof added->name, "%s", (const char *)name);
    added->target = target;
    return WLK_OK;
}

static const node *find_anchor(const builder *build, const char *name) {
    for (uint32_t i = build->anchor_count; i-- > 0;) {
        if (strcmp(build->anchors[i].name, name) == 0) {
            return build->anchors[i].target;
        }
    }
    return NULL;
}

static bool is_open(const builder *build, const node *target) {
    for (uint32_t i = 0; i < build->depth; i++) {
        if (build->stack[i].parent == target) {
            return true;
        }
    }
    return false;
}

static wlk_status attach_twin(builder *build, const node *target) {
    node *copy = NULL;
    TRY(make_node(build->document, target->kind, "", &copy));
    node *older = copy->older;
    *copy = *target;
    copy->next = NULL;
    copy->older = older;
    return attach(build, copy);
}

static wlk_status add_alias(builder *build, const char *name) {
    const node *target = find_anchor(build, name);
    if (!target || is_open(build, target)) {
        return wlk_fail(WLK_BAD_FORMAT, "*%s must come after the whole of its anchor, &%s", name, name);
    }
    build->weight += target->weight;
    TRY(check_bounds(build, target->height));
    return attach_twin(build, target);
}

static wlk_status add_node(builder *build, node_kind kind, const yaml_event_t *event, const yaml_char_t *name) {
    build->weight++;
    TRY(check_bounds(build, 0));
    node *made = NULL;
    TRY(make_node(build->document, kind, kind == NODE_SCALAR ? (const char *)event->data.scalar.value : "", &made));
    made->line = (uint32_t)event->start_mark.line + 1;
    TRY(name_node(build, name, made));
    if (kind == NODE_SCALAR) {
        return attach(build, made);
    }
    build->stack[build->depth++] = (open_node){.parent = made};
    return WLK_OK;
}

static wlk_status take_event(builder *build, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_node(build, NODE_SCALAR, event, event->data.scalar.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return add_node(build, NODE_LIST, event, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return add_node(build, NODE_MAP, event, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return build->depth > 0 ? attach(build, build->stack[--build->depth].parent) : WLK_OK;
    case YAML_ALIAS_EVENT:
        return add_alias(build, (const char *)event->data.alias.anchor);
    default:
        return WLK_OK;
    }
}

static wlk_status blame_line(const tree *document, size_t line, wlk_status status) {
    if (status != WLK_OK && line > 0) {
        wlk_fail(status, "%s:%zu: %s", document->path, line, wlk_error_message());
    }
    return status;
}

static wlk_status fail_syntax(const yaml_parser_t *parser, const buffer *text) {
    if (parser->error == YAML_MEMORY_ERROR) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
    const char *mend = strstr(text->bytes, "\n\t") ? "; indent with spaces, not tabs" : "";
    if (parser->context) {
        return wlk_fail(WLK_BAD_FORMAT, "bad YAML: %s, %s from line %zu%s", parser->problem, parser->context,
                        parser->context_mark.line + 1, mend);
    }
    return wlk_fail(WLK_BAD_FORMAT, "bad YAML: %s%s", parser->problem, mend);
}

static wlk_status build_tree(yaml_parser_t *parser, const buffer *text, builder *build) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return blame_line(build->document, parser->problem_mark.line + 1, fail_syntax(parser, text));
        }
        const wlk_status status = blame_line(build->document, event.start_mark.line + 1, take_event(build, &event));
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        TRY(status);
    }
    return WLK_OK;
}

wlk_status wlk_io_tree_parse(tree *document, const buffer *text) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->bytes, text->length);
    builder build = {.document = document};
    const wlk_status status = build_tree(&parser, text, &build);
    yaml_parser_delete(&parser);
    return status;
}

void wlk_io_tree_forget_lines(tree *document) {
    for (node *each = document->newest; each; each = each->older) {
        each->line = 0;
    }
}

// Its nodes join the document's even after a failure.
static wlk_status parse_aside(tree *document, const char *text, const node **root) {
    tree aside = {.path = "the item", .allocator = document->allocator};
    const wlk_status status = wlk_io_tree_parse(&aside, &(buffer){(char *)text, strlen(text)});
    wlk_io_tree_forget_lines(&aside);
    while (aside.newest) {
        node *moved = aside.newest;
        aside.newest = moved->older;
        moved->older = document->newest;
        document->newest = moved;
    }
    *root = aside.root;
    return status == WLK_OK && !aside.root ? wlk_fail(WLK_INVALID, "the item is empty") : status;
}

wlk_status wlk_io_tree_extend(tree *document, const node *first, uint32_t count, const char *text, const node **list) {
    const node *added = NULL;
    node *made = NULL;
    TRY(parse_aside(document, text, &added));
    TRY(make_node(document, NODE_LIST, "", &made));
    builder build = {.document = document, .stack = {{.parent = made}}, .depth = 1};
    for (uint32_t i = 0; i < count; i++, first = first->next) {
        TRY(attach_twin(&build, first));
    }
    *list = made;
    return added ? attach_twin(&build, added) : WLK_OK;
}

void wlk_io_tree_release(tree *document) {
    while (document->newest) {
        node *older = document->newest->older;
        wlk_release(document->allocator, document->newest);
        document->newest = older;
    }
    document->root = NULL;
}

wlk_status wlk_io_tree_blame(const tree *document, const node *at, wlk_status status) {
    return blame_line(document, at->line, status);
}

static bool is_merge(const node *key) {
    return strcmp(key->text, "<<") == 0;
}

static wlk_status check_key(const node *map, const node *key) {
    if (key->kind != NODE_SCALAR) {
        return wlk_fail(WLK_BAD_FORMAT, "a key must be a name");
    }
    for (const node *earlier = map->first; earlier != key; earlier = earlier->next->next) {
        if (strcmp(earlier->text, key->text) == 0) {
            return wlk_fail(WLK_BAD_FORMAT, "\"%s\" was given on line %u already; join the two", key->text,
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
